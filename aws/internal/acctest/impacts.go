package acctest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws/arn"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/simulator"
)

// This file holds change_impacts to the warnings of its plan, and to what the simulator saw happen.

const changeSteps, changeImpacts = "change_steps", "change_impacts"

// impactLine matches the line of a warning that explains a step. It captures the step and its impacts.
var impactLine = regexp.MustCompile(`^((?:Now|At the maintenance window): .*?) \(([a-z, -]+)\)\.`)

// explainsImpact tells whether a sentence only explains what the plan of an instance shows as data.
func explainsImpact(sentence string, planned cty.Value) bool {
	match := impactLine.FindStringSubmatch(sentence)
	if match == nil || attribute(planned, changeImpacts).IsNull() {
		return false
	}
	lists := func(name string, texts ...string) bool {
		list := attribute(planned, name)
		return !list.IsKnown() || !slices.ContainsFunc(texts, func(text string) bool { return !slices.Contains(textsOf(list), text) })
	}
	return lists(changeSteps, match[1]) && lists(changeImpacts, strings.Split(match[2], ", ")...)
}

func textsOf(collection cty.Value) (texts []string) {
	for _, element := range elementsOf(collection) {
		texts = append(texts, element.AsString())
	}
	return texts
}

// checkImpactsExplained wants each planned impact in a warning whose summary names the object and its region.
func (tf *Terraform) checkImpactsExplained(result *Result) {
	tf.t.Helper()
	for address, change := range result.Changes {
		impacts := attribute(change.After, changeImpacts)
		if change.Action != Update || !impacts.IsKnown() {
			continue
		}
		for _, word := range textsOf(impacts) {
			explains := func(d core.Diagnostic) bool {
				summary, detail, _ := strings.Cut(d.Text, "\n")
				namesObject := strings.Contains(summary, `"`+textOf(change.Before, "id")+`" in `+textOf(change.Before, "region"))
				return d.Address == address && strings.HasPrefix(summary, "Impact ") && namesObject && strings.Contains(detail, word)
			}
			if !slices.ContainsFunc(result.Warnings, explains) {
				tf.t.Fatalf("%s: no warning explains the impact %s:\n%s", address, word, result.Warnings)
			}
		}
	}
}

// Impacts returns the change_impacts of an update: those of its plan, or those of the apply if the plan left them open.
func (tf *Terraform) Impacts(result *Result, address string) []string {
	impacts := attribute(result.Changes[address].After, changeImpacts)
	if !impacts.IsKnown() {
		impacts = attribute(tf.core.State[address].Value, changeImpacts)
	}
	return textsOf(impacts)
}

// Happened returns what the simulator saw writes do to a stored instance, since the last apply began.
func (tf *Terraform) Happened(address string) simulator.Happenings {
	stored := tf.core.State[address].Value
	name, err := arn.Parse(textOf(stored, "arn"))
	if err != nil {
		return nil
	}
	kind, id, _ := strings.Cut(name.Resource, ":")
	happened, _ := tf.Sim.Happened(textOf(stored, "region"), kind, id) // nothing happens to an object that is gone
	return happened
}

// CheckImpacts fails the test if an update did something to clients that its change_impacts lack. Every Apply runs
// it. Run it again once the maintenance window has applied what the update queued.
func (tf *Terraform) CheckImpacts(applied *Result) {
	tf.t.Helper()
	for address, change := range applied.Changes {
		// The simulator cannot tell a group's own writes from those of another resource to its members.
		if change.Action != Update || attribute(change.After, changeImpacts).IsNull() || tf.hasChangedReplica(address, applied) {
			continue
		}
		if applied.Failed() && !attribute(change.After, changeImpacts).IsKnown() {
			continue // neither the plan nor the state says what they turned out to be
		}
		if wasResizing(change.Before) {
			continue // the simulator compares with a size that the plan never saw
		}
		planned := tf.Impacts(applied, address)
		for _, happening := range tf.Happened(address) {
			if !slices.Contains(planned, happening.Impact) {
				tf.t.Fatalf("%s: %s happened (%s), but change_impacts is %q; the steps were %s",
					address, happening.Impact, happening.Reason, planned, core.Format(attribute(change.After, changeSteps)))
			}
		}
	}
}

func (tf *Terraform) hasChangedReplica(address string, applied *Result) bool {
	id := textOf(applied.Changes[address].Before, "id")
	isInGroup := func(cluster cty.Value) bool { return textOf(cluster, groupKey) == id }
	return typeOf(address) == groupType && slices.ContainsFunc(tf.changedObjects(clusterType, applied), isInGroup)
}

// wasResizing reports a group with a member that has no place in a shard yet.
func wasResizing(stored cty.Value) bool {
	return len(elementsOf(attribute(stored, "member_clusters"))) != len(elementsOf(attribute(stored, "members")))
}
