package acctest

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

// This file holds the meanings of a security group's rules.

// isOfAllPorts is for the full range of a protocol that has no ports, for which EC2 shows none.
func isOfAllPorts(in instance, s resource.Spec) bool {
	return !hasPorts(in.live) && slices.Contains([]string{"null", "-1", "0", "65535"}, core.Format(attribute(in.config, s.Name)))
}

// hasPorts takes a rule as AWS shows it.
func hasPorts(rule cty.Value) bool {
	return slices.Contains([]string{"tcp", "udp", "icmp", "icmpv6", "58"}, textOf(rule, "protocol")+textOf(rule, "ip_protocol"))
}

// allowsSame compares inline rules peer by peer, however they are spread over blocks.
func allowsSame(in instance, s resource.Spec) bool {
	id := textOf(in.live, resource.ID.Name)
	return slices.Equal(rulesIn(attribute(in.config, s.Name), s, id), rulesIn(attribute(in.live, s.Name), s, id))
}

func rulesIn(blocks cty.Value, s resource.Spec, groupID string) (rules []string) {
	for _, block := range elementsOf(blocks) {
		block = inStandardSpelling(block, s)
		traffic := textOf(block, "protocol") + " " + textOf(block, "description")
		if hasPorts(block) {
			traffic += fmt.Sprint(" ", core.Format(block.GetAttr("from_port")), " ", core.Format(block.GetAttr("to_port")))
		}
		for _, value := range block.AsValueMap() {
			if value.Type().IsCollectionType() {
				for _, peer := range elementsOf(value) {
					rules = append(rules, traffic+" "+peer.AsString())
				}
			}
		}
		if block.GetAttr("self").RawEquals(cty.True) {
			rules = append(rules, traffic+" "+groupID)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func inStandardSpelling(block cty.Value, s resource.Spec) cty.Value {
	values := block.AsValueMap()
	for _, field := range resource.Arguments(s.Fields).Specs() {
		if field.Standard != nil {
			values[field.Name] = Respell(values[field.Name], field.Standard)
		}
	}
	return cty.ObjectVal(values)
}
