package ec2

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

// bundleID is a checksum of the rules, formed as hashicorp/aws forms it.
func bundleID(s side, rules ruleSet) string {
	parts := []string{s.groupID}
	for i, r := range rules.sorted() {
		if i == 0 {
			parts = append(parts, trafficInID(r.traffic)...)
			parts = append(parts, string(s.direction))
		}
		parts = append(parts, r.peer)
		if r.kind == groupPeer {
			parts = append(parts, "")
		}
	}
	return fmt.Sprintf("sgrule-%d", crc32.ChecksumIEEE([]byte(strings.Join(parts, "-")+"-")))
}

func trafficInID(t traffic) (parts []string) {
	for _, port := range []int64{t.from, t.to} {
		if port > 0 {
			parts = append(parts, strconv.FormatInt(port, 10))
		}
	}
	return append(parts, t.protocol)
}

// importBundle takes an id that spells out the rules, since a checksum cannot be looked up.
func importBundle(_ context.Context, d *resource.Data) error {
	s, rules, err := parseImportID(d.ID())
	if err != nil {
		return fmt.Errorf("%w. The id is GROUP_TYPE_PROTOCOL_FROM_TO_PEER[_PEER...], as in sg-0123abcd_ingress_tcp_6379_6379_10.0.0.0/16", err)
	}
	d.SetID(bundleID(s, rules))
	d.Store(holderGroup.Is(s.groupID), bundleDirection.Is(string(s.direction)))
	d.Store(flattenTraffic(rules.sorted()[0].traffic)...)
	storeBundlePeers(d, rules, s.groupID)
	return nil
}

func parseImportID(id string) (side, ruleSet, error) {
	parts := strings.Split(resource.AnyCase(id), "_")
	if len(parts) < 6 || !strings.HasPrefix(parts[0], "sg-") {
		return side{}, nil, errors.New("it does not hold a security group and five more parts")
	}
	s := side{groupID: parts[0], direction: direction(parts[1])}
	if !slices.Contains(bundleDirection.OneOf, parts[1]) {
		return s, nil, fmt.Errorf("%q is not ingress or egress", parts[1])
	}
	t, err := parseTraffic(parts[2], parts[3], parts[4])
	if err != nil {
		return s, nil, err
	}
	rules := ruleSet{}
	for _, peer := range parts[5:] {
		if peer == "self" {
			peer = s.groupID
		}
		kind, err := kindOfPeer(peer)
		if err != nil {
			return s, nil, err
		}
		rules.add(t, "", kind, peer)
	}
	if _, otherGroups := flattenPeers(rules, s.groupID); len(otherGroups) > 1 || len(rules) == 0 {
		return s, nil, errors.New("it must name a peer, and at most one source security group")
	}
	return s, rules, nil
}

func parseTraffic(protocol, fromText, toText string) (traffic, error) {
	from, fromErr := strconv.ParseInt(fromText, 10, 32)
	to, toErr := strconv.ParseInt(toText, 10, 32)
	if fromErr != nil || toErr != nil {
		return traffic{}, fmt.Errorf("the ports %q and %q are not both numbers", fromText, toText)
	}
	return newTraffic(protocol, from, to), checkProtocol(protocol)
}

func kindOfPeer(peer string) (peerKind, error) {
	switch {
	case strings.Contains(peer, "sg-"):
		return groupPeer, nil
	case strings.HasPrefix(peer, "pl-"):
		return prefixListPeer, nil
	case anyIPv4.check(peer) == nil:
		return ipv4Peer, nil
	case anyIPv6.check(peer) == nil:
		return ipv6Peer, nil
	}
	return 0, fmt.Errorf("%q is not a CIDR block, a prefix list, a security group or self", peer)
}
