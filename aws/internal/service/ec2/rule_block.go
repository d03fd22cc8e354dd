package ec2

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
)

// An inline rule and an aws_security_group_rule are written alike: some traffic, a description and any
// number of peers. This file declares what they share, and converts it to and from rules. Changes is
// for the resource, and means nothing in a block.

const identifiesRule = "is part of what identifies the rule"

var (
	ruleProtocol = &resource.String{
		Name:     "protocol",
		Doc:      "`tcp`, `udp`, `icmp`, `icmpv6`, a protocol number, or `-1` for all traffic.",
		Use:      resource.Required,
		Check:    checkProtocol,
		Standard: canonicalProtocol,
		Changes:  resource.Replacement,
		Because:  identifiesRule,
	}
	fromPort = &resource.Int{
		Name:    "from_port",
		Doc:     "The first port, or the ICMP type. 0 for all traffic.",
		Use:     resource.Required,
		Changes: resource.Replacement,
		Because: identifiesRule,
	}
	toPort = &resource.Int{
		Name:    "to_port",
		Doc:     "The last port, or the ICMP code. 0 for all traffic.",
		Use:     resource.Required,
		Changes: resource.Replacement,
		Because: identifiesRule,
	}
	ipv4Peers = &resource.Strings{
		Name:     "cidr_blocks",
		Doc:      "IPv4 blocks at the other end.",
		Ordered:  true,
		AnyOrder: true,
		Check:    anyIPv4.check,
		Standard: canonicalCIDR,
		Changes:  resource.Replacement,
		Because:  identifiesRule,
	}
	ipv6Peers = &resource.Strings{
		Name:     "ipv6_cidr_blocks",
		Doc:      "IPv6 blocks at the other end.",
		Ordered:  true,
		AnyOrder: true,
		Check:    anyIPv6.check,
		Standard: canonicalCIDR,
		Changes:  resource.Replacement,
		Because:  identifiesRule,
	}
	prefixListPeers = &resource.Strings{
		Name:     "prefix_list_ids",
		Doc:      "Prefix lists at the other end.",
		Ordered:  true,
		AnyOrder: true,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Because:  identifiesRule,
	}
	selfPeer = &resource.Bool{
		Name:    "self",
		Doc:     "Whether the group's own members are at the other end.",
		Use:     resource.Defaulted,
		Changes: resource.Replacement,
		Because: identifiesRule,
	}
	ruleDescription = &resource.String{
		Name:    "description",
		Doc:     "What the rule is for.",
		Check:   checkDescription,
		Changes: resource.Now,
	}

	trafficArguments = resource.Arguments{ruleProtocol, fromPort, toPort}
	peerArguments    = resource.Arguments{ipv4Peers, ipv6Peers, prefixListPeers, selfPeer}
	blockArguments   = slices.Concat(trafficArguments, peerArguments, resource.Arguments{ruleDescription})
)

// Each of the two names other groups in its own way.
var (
	groupPeers = &resource.Strings{
		Name:     "security_groups",
		Doc:      "Security groups at the other end, as `GROUP` or `ACCOUNT/GROUP`.",
		Standard: resource.AnyCase,
	}
	sourceGroup = &resource.String{
		Name:           "source_security_group_id",
		Doc:            "The security group at the other end, as `GROUP` or `ACCOUNT/GROUP`.",
		Use:            resource.Filled,
		Check:          checkGroupPeer,
		Standard:       resource.AnyCase,
		Changes:        resource.Replacement,
		Because:        identifiesRule,
		Refers:         groupType,
		MayBeElsewhere: true,
	}
)

func trafficOfBlock(block resource.Values) traffic {
	return newTraffic(ruleProtocol.In(block), int64(fromPort.In(block)), int64(toPort.In(block)))
}

// checkBlockPorts passes what is not known yet.
func checkBlockPorts(block resource.Values) error {
	if !block.Known(trafficArguments...) {
		return nil
	}
	return checkPorts(ruleProtocol.In(block), fromPort.In(block), toPort.In(block))
}

// expandBlock leaves out the peers that are not known yet.
func expandBlock(block resource.Values, groupID string) ruleSet {
	rules, t, description := ruleSet{}, trafficOfBlock(block), ruleDescription.In(block)
	rules.add(t, description, ipv4Peer, ipv4Peers.In(block)...)
	rules.add(t, description, ipv6Peer, ipv6Peers.In(block)...)
	rules.add(t, description, prefixListPeer, prefixListPeers.In(block)...)
	rules.add(t, description, groupPeer, groupPeers.In(block)...)
	rules.add(t, description, groupPeer, sourceGroup.In(block))
	if selfPeer.In(block) {
		rules.add(t, description, groupPeer, groupID)
	}
	return rules
}

func flattenTraffic(t traffic) []resource.Field {
	from, to := t.shownPorts()
	return []resource.Field{ruleProtocol.Is(t.protocol), fromPort.Is(from), toPort.Is(to)}
}

// flattenPeers takes rules that share their traffic. The other groups come apart.
func flattenPeers(rules ruleSet, groupID string) (fields []resource.Field, otherGroups []string) {
	others := rules.where(func(r rule, _ detail) bool { return r.peer != groupID })
	return []resource.Field{
		ipv4Peers.Is(others.peers(ipv4Peer)),
		ipv6Peers.Is(others.peers(ipv6Peer)),
		prefixListPeers.Is(others.peers(prefixListPeer)),
		selfPeer.Is(len(others) < len(rules)),
	}, others.peers(groupPeer)
}
