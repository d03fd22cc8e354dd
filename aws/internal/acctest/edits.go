package acctest

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

// This file holds an apply to the promise that no edit is ignored. An empty plan does not show that, since a plan
// that drops an edit is empty too. So the configuration is compared with what an import reads.

// idleValue is a configured value that a plan has said to have no effect. It need not say so again while that
// value and the one in AWS stay as they are.
type idleValue struct{ address, argument, configured, live string }

// noEffect matches the ways in which a plan says so.
var noEffect = regexp.MustCompile(`ha(s|ve) no effect|(left|stays?) as (it is|they are)|no node moves|those that it has stay|` +
	leftToDrift.String())

// leftToDrift matches the ways for a change outside Terraform that cannot be undone in place.
var leftToDrift = regexp.MustCompile(`is left as it is|this plan leaves it|stays the primary`)

// checkEditsHeeded takes the plan that followed the apply for the configuration, which is wholly known by then.
// It returns the instances that were changed outside Terraform and are left so. Their configuration is not the
// matching one, of which an import promises an empty plan.
func (tf *Terraform) checkEditsHeeded(applied, again *Result, imported *Terraform, e expectations) (diverged []string) {
	tf.t.Helper()
	for address, object := range imported.core.State {
		in := instance{
			config:  again.Changes[address].Config,
			earlier: applied.earlier[address],
			stored:  tf.core.State[address].Value,
			live:    object.Value,
		}
		for _, s := range specsOf(object.Type) {
			if slices.Contains(e.importDiffers[address], s.Name) && in.hasAsWritten(s) {
				tf.t.Fatalf("%s: want an import to differ in %s, but it shows the configured value", address, s.Name)
			}
			if !in.asksFor(s) || in.has(s) || slices.Contains(e.importMayDiffer[address], s.Name) {
				continue
			}
			idle := idleValue{address, s.Name, core.Format(attribute(in.config, s.Name)), core.Format(attribute(in.live, s.Name))}
			tf.idle[idle] = cmp.Or(sentenceOnIdle(applied.Warnings, address, s.Name), tf.idle[idle])
			if tf.idle[idle] == "" {
				tf.t.Fatalf("an edit is ignored: %s: %s is configured as %s, but is %s in AWS, and the plan did not say so:\n%s",
					address, s.Name, idle.configured, idle.live, applied.Warnings)
			}
			if leftToDrift.MatchString(tf.idle[idle]) {
				diverged = append(diverged, address)
			}
		}
	}
	return diverged
}

// sentenceOnIdle finds the sentence that says that an argument has no effect, or gives "".
func sentenceOnIdle(warnings core.Diagnostics, address, argument string) string {
	for _, warning := range warnings {
		for _, sentence := range warning.Sentences() {
			if warning.Address == address && Names(sentence, argument) && noEffect.MatchString(sentence) {
				return sentence
			}
		}
	}
	return ""
}

// instance is one resource instance after an apply.
type instance struct {
	// earlier is the configuration of the apply before, if there was one.
	config, earlier cty.Value
	// stored is what the apply put in state, and live what an import reads.
	stored, live cty.Value
}

func (in instance) isEdited(s resource.Spec) bool {
	return core.Format(attribute(in.config, s.Name)) != core.Format(attribute(in.earlier, s.Name))
}

// asksFor tells whether the configuration gives a value that AWS must show. To remove an argument that AWS does
// not fill in is to ask for none.
func (in instance) asksFor(s resource.Spec) bool {
	switch {
	case s.Use == resource.ReadOnly || !IsShown(s):
		return false
	case IsInherited(s, in.live) && !in.isEdited(s):
		return false
	case IsInherited(s, in.live) && !IsInherited(s, in.stored): // it got its owner later in this same apply
		return false
	case isConfigured(s, in.config):
		return true
	}
	return s.Use != resource.Filled && isConfigured(s, in.earlier)
}

func (in instance) hasAsWritten(s resource.Spec) bool {
	return holds(s, attribute(in.config, s.Name), attribute(in.live, s.Name))
}

func (in instance) has(s resource.Spec) bool {
	if in.hasAsWritten(s) {
		return true
	}
	isMet, hasMeaning := meanings[s.Name]
	return hasMeaning && isMet(in, s)
}

// holds tells whether a live value is the configured one. What a block leaves to AWS is not compared.
func holds(s resource.Spec, configured, live cty.Value) bool {
	isLeftOut := configured.IsNull() || configured.RawEquals(cty.StringVal(""))
	if isLeftOut && s.Default != nil {
		configured = defaultOf(s)
	}
	if Same(s, configured, live) {
		return true
	}
	wanted := elementsOfBlocks(s, configured)
	return len(wanted) > 0 && len(wanted) == len(elementsOf(live)) && holdsBlocks(s, configured, live)
}

func elementsOfBlocks(s resource.Spec, value cty.Value) []cty.Value {
	if len(s.Fields) == 0 {
		return nil
	}
	return elementsOf(value)
}

// holdsBlocks tells whether each configured block is among the live ones.
func holdsBlocks(s resource.Spec, configured, live cty.Value) bool {
	for _, wanted := range elementsOf(configured) {
		if !slices.ContainsFunc(elementsOf(live), func(block cty.Value) bool { return holdsFields(s, wanted, block) }) {
			return false
		}
	}
	return true
}

func holdsFields(s resource.Spec, configured, live cty.Value) bool {
	for _, field := range resource.Arguments(s.Fields).Specs() {
		isLeftToAWS := field.Use == resource.Filled && !isConfigured(field, configured)
		isCompared := IsShown(field) && field.Use != resource.ReadOnly && !isLeftToAWS
		if isCompared && !holds(field, configured.GetAttr(field.Name), live.GetAttr(field.Name)) {
			return false
		}
	}
	return true
}

func defaultOf(s resource.Spec) cty.Value {
	switch value := s.Default.(type) {
	case bool:
		return cty.BoolVal(value)
	case int:
		return cty.NumberIntVal(int64(value))
	}
	return cty.StringVal(s.Default.(string))
}
