package ec2

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// ruleFields are the arguments that an inline rule and aws_security_group_rule share.
func ruleFields() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"protocol":         attr.Checked(attr.Required(schema.TypeString, "`tcp`, `udp`, `icmp`, `icmpv6`, a protocol number, or `-1` for all traffic."), checkProtocol),
		"from_port":        attr.Required(schema.TypeInt, "The first port, or the ICMP type. 0 for all traffic."),
		"to_port":          attr.Required(schema.TypeInt, "The last port, or the ICMP code. 0 for all traffic."),
		"cidr_blocks":      attr.Checked(attr.Optional(schema.TypeList, "IPv4 blocks at the other end."), anyIPv4.check),
		"ipv6_cidr_blocks": attr.Checked(attr.Optional(schema.TypeList, "IPv6 blocks at the other end."), anyIPv6.check),
		"prefix_list_ids":  attr.Optional(schema.TypeList, "Prefix lists at the other end."),
		"self":             withDefault(attr.Optional(schema.TypeBool, "Whether the group's own members are at the other end."), false),
		"description":      attr.Checked(attr.Optional(schema.TypeString, "What the rule is for."), checkDescription),
	}
}

func inlineRulesSchema(description string) *schema.Schema {
	fields := ruleFields()
	fields["security_groups"] = attr.Optional(schema.TypeSet, "Security groups at the other end, as `GROUP` or `ACCOUNT/GROUP`.")
	s := attr.ComputedObjects(schema.TypeSet, description+
		" When set, these are all of the group's rules in that direction, and `[]` removes them all. Leave it out where rule resources manage them.", fields)
	s.Optional, s.ConfigMode = true, schema.SchemaConfigModeAttr
	return s
}

func trafficOfBlock(block attr.Object) traffic {
	return newTraffic(block.String("protocol"), block.Int64("from_port"), block.Int64("to_port"))
}

// expandBlock reads an inline rule or an aws_security_group_rule.
func expandBlock(block attr.Object, groupID string) ruleSet {
	s, t, description := ruleSet{}, trafficOfBlock(block), block.String("description")
	s.add(t, description, ipv4Peer, block.Strings("cidr_blocks")...)
	s.add(t, description, ipv6Peer, block.Strings("ipv6_cidr_blocks")...)
	s.add(t, description, prefixListPeer, block.Strings("prefix_list_ids")...)
	s.add(t, description, groupPeer, block.Strings("security_groups")...)
	s.add(t, description, groupPeer, block.String(sourceGroupKey))
	if block.Bool("self") {
		s.add(t, description, groupPeer, groupID)
	}
	return s
}

func expandInline(group attr.Object, dir direction, groupID string) ruleSet {
	s := ruleSet{}
	for _, block := range group.Blocks(string(dir)) {
		maps.Copy(s, expandBlock(block, groupID))
	}
	return s
}

// flattenInline writes live rules as blocks. Each earlier block that still holds
// is kept as it was written; the other rules are grouped by traffic and description.
func flattenInline(live ruleSet, earlier []attr.Object, groupID string) []any {
	blocks, rest := []any{}, live
	for _, block := range earlier {
		if rules := expandBlock(block, groupID); rules.within(live) {
			rest = rest.without(rules)
			blocks = append(blocks, attr.Values{
				"protocol": block.String("protocol"), "from_port": block.Int("from_port"), "to_port": block.Int("to_port"),
				"cidr_blocks": block.Strings("cidr_blocks"), "ipv6_cidr_blocks": block.Strings("ipv6_cidr_blocks"),
				"prefix_list_ids": block.Strings("prefix_list_ids"), "security_groups": stringSet(block.Strings("security_groups")),
				"self": block.Bool("self"), "description": block.String("description"),
			})
		}
	}
	for len(rest) > 0 {
		first := rest.sorted()[0]
		alike := rest.where(func(r rule, d detail) bool {
			return r.traffic == first.traffic && d.description == rest[first].description
		})
		block, otherGroups := flattenBlock(alike, groupID)
		block["security_groups"] = stringSet(otherGroups)
		blocks, rest = append(blocks, block), rest.without(alike)
	}
	return blocks
}

// flattenBlock writes rules that share their traffic and description. The two
// resource types name the other groups differently, so those come apart.
func flattenBlock(rules ruleSet, groupID string) (block attr.Values, otherGroups []string) {
	first := rules.sorted()[0]
	self := rule{first.traffic, groupPeer, groupID}
	from, to := first.shownPorts()
	return attr.Values{
		"protocol": first.protocol, "from_port": int(from), "to_port": int(to),
		"cidr_blocks": rules.peers(ipv4Peer), "ipv6_cidr_blocks": rules.peers(ipv6Peer), "prefix_list_ids": rules.peers(prefixListPeer),
		"self": rules.has(self), "description": rules[first].description,
	}, rules.without(ruleSet{self: {}}).peers(groupPeer)
}

// stringSet is needed inside a set, where the SDK takes no slice for a set.
func stringSet(texts []string) *schema.Set {
	set := schema.NewSet(schema.HashSchema(&schema.Schema{Type: schema.TypeString}), nil)
	for _, text := range texts {
		set.Add(text)
	}
	return set
}

// planInlineRules plans no change when blocks only spell or group the same rules differently.
func planInlineRules(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	for _, dir := range []direction{ingress, egress} {
		key := string(dir)
		if change.Config.Value(key).IsNull() {
			continue
		}
		old, wanted := expandInline(change.Old, dir, d.Id()), expandInline(change.Config, dir, d.Id())
		if !change.Creating() && change.Config.Known(key) && old.within(wanted) && wanted.within(old) {
			protocol.Pin(ctx, key, change.Old.Value(key))
			continue
		}
		planned := change.Config.Value(key)
		if !planned.IsWhollyKnown() && wanted.within(old) && mayRespell(change.Config.Blocks(key), change.Old.Blocks(key)) {
			// The apply may find the same rules and keep the stored blocks, which must fit this plan.
			planned = cty.UnknownVal(planned.Type())
		}
		protocol.Pin(ctx, key, planned)
		for _, block := range change.Config.Blocks(key) {
			if err := checkInlineBlock(block, expandBlock(block, d.Id()), wanted, change.Config.Known(key)); err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
		}
	}
	return nil
}

// mayRespell reports whether blocks that are partly unknown could turn out to be
// the stored rules, written another way.
func mayRespell(blocks, stored []attr.Object) bool {
	respelled := len(blocks) != len(stored)
	for _, block := range blocks {
		sameTraffic := func(other attr.Object) bool { return trafficOfBlock(other) == trafficOfBlock(block) }
		if block.Known("protocol", "from_port", "to_port") && !slices.ContainsFunc(stored, sameTraffic) {
			return false
		}
		respelled = respelled || !slices.ContainsFunc(stored, func(other attr.Object) bool { return writtenAlike(block, other) })
	}
	return respelled
}

// writtenAlike compares the fields that are wholly known, telling null from empty.
func writtenAlike(block, stored attr.Object) bool {
	for _, key := range append(slices.Collect(maps.Keys(ruleFields())), "security_groups") {
		if block.Known(key) && !block.Value(key).RawEquals(stored.Value(key)) {
			return false
		}
	}
	return true
}

func checkInlineBlock(block attr.Object, own, all ruleSet, allKnown bool) error {
	if !block.Known("protocol", "from_port", "to_port") {
		return nil
	}
	t := trafficOfBlock(block)
	if t.protocol == allProtocols && (block.Int("from_port") > 0 || block.Int("to_port") > 0) {
		return errors.New("protocol -1 opens every port, so from_port and to_port must be 0; name tcp or udp to open only some")
	}
	if clash := own.redescribed(all).sorted(); allKnown && len(clash) > 0 {
		return fmt.Errorf("two blocks allow the same traffic for %s under different descriptions, and EC2 keeps only one", clash[0].peer)
	}
	return t.check()
}
