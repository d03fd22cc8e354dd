package ec2

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// permission is the bundled form of rules, in requests and replies.
type permission struct {
	IPProtocol    string           `xml:"ipProtocol"`
	FromPort      *int             `xml:"fromPort"`
	ToPort        *int             `xml:"toPort"`
	IPRanges      []ipv4Peer       `xml:"ipRanges>item" item:"-"`
	IPv6Ranges    []ipv6Peer       `xml:"ipv6Ranges>item" item:"-"`
	PrefixListIDs []prefixListPeer `xml:"prefixListIds>item" item:"-"`
	Groups        []groupPeer      `xml:"groups>item" item:"-"`
}

type (
	ipv4Peer struct {
		CidrIP      string `xml:"cidrIp" required:"true"`
		Description string `xml:"description,omitempty"`
	}
	ipv6Peer struct {
		CidrIPv6    string `xml:"cidrIpv6" required:"true"`
		Description string `xml:"description,omitempty"`
	}
	prefixListPeer struct {
		PrefixListID string `xml:"prefixListId" required:"true"`
		Description  string `xml:"description,omitempty"`
	}
	groupPeer struct {
		GroupID     string `xml:"groupId" required:"true"`
		UserID      string `xml:"userId"`
		Description string `xml:"description,omitempty"`
	}
)

func hasPorts(protocol string) bool {
	return slices.Contains([]string{"tcp", "udp", "icmp", "icmpv6"}, protocol)
}

// unbundle checks permissions, and gives one rule for each peer, in the spelling that EC2 stores.
func (s *Service) unbundle(groupID string, egress bool, permissions ...permission) (rules []rule, err error) {
	for _, p := range permissions {
		base, err := p.traffic()
		if err != nil {
			return nil, err
		}
		base.GroupID, base.Egress = groupID, egress
		add := func(description string, setPeer func(*reach) error) {
			r := rule{reach: base, Description: description}
			err = cmp.Or(err, setPeer(&r.reach), checkText("rule description", description))
			rules = append(rules, r)
		}
		for _, peer := range p.IPRanges {
			add(peer.Description, func(r *reach) error { return parseBlock(&r.IPv4, peer.CidrIP, false) })
		}
		for _, peer := range p.IPv6Ranges {
			add(peer.Description, func(r *reach) error { return parseBlock(&r.IPv6, peer.CidrIPv6, true) })
		}
		for _, peer := range p.PrefixListIDs {
			add(peer.Description, func(r *reach) error {
				if r.PrefixList = peer.PrefixListID; !strings.HasPrefix(r.PrefixList, "pl-") { // any such id is taken to exist
					return api.Refuse("InvalidPrefixListId.Malformed", "Invalid id: %q", r.PrefixList)
				}
				return nil
			})
		}
		for _, peer := range p.Groups {
			add(peer.Description, func(r *reach) error {
				r.peerGroup, r.peerAccount = peer.GroupID, cmp.Or(peer.UserID, s.region.Account)
				return nil
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return rules, nil
}

func parseBlock(target *string, text string, ipv6 bool) error {
	block, err := netip.ParsePrefix(text)
	if err != nil || block.Addr().Is6() != ipv6 {
		return invalid("CIDR block %s is malformed", text)
	}
	*target = block.Masked().String()
	return nil
}

func (p permission) traffic() (reach, error) {
	name := strings.ToLower(p.IPProtocol)
	r := reach{Protocol: cmp.Or(map[string]string{"1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}[name], name), FromPort: -1, ToPort: -1}
	if !hasPorts(r.Protocol) {
		if number, err := strconv.Atoi(name); err != nil || number < -1 || number > 255 {
			return r, invalid("Invalid value '%s' for IP protocol. Unknown protocol.", p.IPProtocol)
		}
		return r, nil
	}
	if p.FromPort == nil || p.ToPort == nil {
		if r.Protocol == "icmpv6" {
			return r, nil
		}
		return r, invalid("Invalid value for portRange. Must specify both from and to ports with TCP/UDP/ICMP.")
	}
	r.FromPort, r.ToPort = *p.FromPort, *p.ToPort
	valid := 0 <= r.FromPort && r.FromPort <= r.ToPort && r.ToPort <= 65535
	if strings.HasPrefix(r.Protocol, "icmp") {
		hasCodeWithoutType := r.FromPort == -1 && r.ToPort != -1
		valid = min(r.FromPort, r.ToPort) >= -1 && max(r.FromPort, r.ToPort) <= 255 && !hasCodeWithoutType
	}
	if !valid {
		return r, invalid("Invalid %s port range (%d:%d)", r.Protocol, r.FromPort, r.ToPort)
	}
	return r, nil
}
