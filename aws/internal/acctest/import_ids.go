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

func importID(id, region string) string {
	if region == "" || region == Region {
		return id
	}
	return id + "@" + region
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
	return importID(importIDOfObject(object), textOf(value, "region"))
}

func importIDOfObject(object core.Object) string {
	text := func(key string) string { return strings.Trim(core.Format(attribute(object.Value, key)), `"`) }
	if object.Type != ruleType {
		return textOf(object.Value, "id")
	}
	peers := []string{textOf(object.Value, "source_security_group_id")}
	for _, key := range []string{"cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids"} {
		if list := attribute(object.Value, key); !list.IsNull() {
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
	id := strings.Join(append(parts, slices.DeleteFunc(peers, func(peer string) bool { return peer == "" })...), "_")
	return strings.ReplaceAll(id, " ", "") // state keeps the configuration's spelling
}
