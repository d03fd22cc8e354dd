package acctest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
)

const (
	securityGroupType = "aws_security_group"
	ruleType          = "aws_security_group_rule"
)

// isRuleList names the attributes of a security group that rule resources change after Terraform has stored the
// group. The next refresh finds that, as it does under hashicorp/aws. Rules that are configured inline are still
// checked, since a difference in them makes a plan.
func isRuleList(name string) bool { return name == "ingress" || name == "egress" }

func excuseRuleLists(again *Result) {
	maps.DeleteFunc(again.Drift, func(address string, drift core.Change) bool {
		changed := drift.Changed()
		return strings.HasPrefix(address, securityGroupType+".") && len(changed) > 0 && len(slices.DeleteFunc(changed, isRuleList)) == 0
	})
}

func withoutRuleLists(values any) map[string]any {
	object, _ := values.(map[string]any)
	object = maps.Clone(object)
	maps.DeleteFunc(object, func(name string, _ any) bool { return isRuleList(name) })
	return object
}

var rulePeer = regexp.MustCompile(`^((ipv6_)?cidr_blocks\.\d+|prefix_list_ids\.\d+|source_security_group_id)$`)

// ImportIDOf gives the import id of an instance in a CLI test's state.
func ImportIDOf(stored *terraform.ResourceState) string {
	attributes := stored.Primary.Attributes
	if stored.Type != ruleType {
		return stored.Primary.ID
	}
	var peers []string
	for _, key := range slices.Sorted(maps.Keys(attributes)) {
		if rulePeer.MatchString(key) {
			peers = append(peers, attributes[key])
		}
	}
	return ruleImportID(func(key string) string { return attributes[key] }, peers)
}

// ImportIDFor returns the id that imports an object, in whichever region it is.
func ImportIDFor(typeName string, value cty.Value) string {
	object := core.Object{Type: typeName, Value: value}
	return importID(importIDOfObject(object), stringOf(attribute(object, "region")))
}

func importIDOfObject(object core.Object) string {
	text := func(key string) string { return strings.Trim(core.Format(attribute(object, key)), `"`) }
	if object.Type != ruleType {
		return stringOf(attribute(object, "id"))
	}
	peers := []string{stringOf(attribute(object, "source_security_group_id"))}
	for _, key := range []string{"cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids"} {
		if list := attribute(object, key); !list.IsNull() {
			list.ForEachElement(func(_, peer cty.Value) bool {
				peers = append(peers, peer.AsString())
				return false
			})
		}
	}
	return ruleImportID(text, peers)
}

// ruleImportID spells out an aws_security_group_rule, whose id is only a checksum.
func ruleImportID(attribute func(string) string, peers []string) string {
	parts := []string{attribute("security_group_id"), attribute("type"), attribute("protocol"), attribute("from_port"), attribute("to_port")}
	if attribute("self") == "true" {
		peers = append(peers, "self")
	}
	return strings.Join(append(parts, slices.DeleteFunc(peers, func(peer string) bool { return peer == "" })...), "_")
}
