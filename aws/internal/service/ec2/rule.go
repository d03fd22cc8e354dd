package ec2

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/attr"
)

// direction is "ingress" or "egress".
type direction string

const (
	ingress direction = "ingress"
	egress  direction = "egress"

	allProtocols = "-1"
	allPorts     = -1
)

type peerKind int

const (
	ipv4Peer peerKind = iota
	ipv6Peer
	prefixListPeer
	groupPeer
)

// traffic is a protocol and its ports, in the one spelling that EC2 returns.
type traffic struct {
	protocol string
	from, to int64
}

// rule is the unit in which EC2 stores permissions: some traffic and one peer.
// Three resource types, and many spellings, describe the same rules; all of them
// are compared and changed in this form.
type rule struct {
	traffic
	kind peerKind
	peer string
}

// detail is the part of a rule that does not identify it.
type detail struct {
	description string
	// account owns a peer group, if it is not the group's own account.
	account string
}

type ruleSet map[rule]detail

var protocolNames = map[string]string{"all": allProtocols, "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

func canonicalProtocol(text string) string {
	return cmp.Or(protocolNames[attr.Fold(text)], attr.Fold(text))
}

func newTraffic(protocol string, from, to int64) traffic {
	t := traffic{canonicalProtocol(protocol), from, to}
	if !t.hasPorts() {
		t.from, t.to = allPorts, allPorts
	}
	return t
}

// hasPorts is false for the protocols whose ports EC2 ignores.
func (t traffic) hasPorts() bool {
	return slices.Contains([]string{"tcp", "udp", "icmp", "icmpv6"}, t.protocol)
}

// shownPorts is how the older two resource types show the ports.
func (t traffic) shownPorts() (from, to int64) {
	if !t.hasPorts() {
		return 0, 0
	}
	return t.from, t.to
}

func (t traffic) check() error {
	switch {
	case (t.protocol == "tcp" || t.protocol == "udp") && (t.from < 0 || t.from > t.to || t.to > 65535):
		return fmt.Errorf("from_port %d and to_port %d are not a range within 0 to 65535", t.from, t.to)
	case strings.HasPrefix(t.protocol, "icmp") && (min(t.from, t.to) < -1 || max(t.from, t.to) > 255 || t.from == -1 && t.to != -1):
		return fmt.Errorf("from_port %d and to_port %d are not an ICMP type and code: each is 0 to 255, or -1 for all", t.from, t.to)
	}
	return nil
}

func checkProtocol(text string) error {
	t := newTraffic(text, 0, 0)
	if number, err := strconv.Atoi(t.protocol); !t.hasPorts() && (err != nil || number < -1 || number > 255) {
		return fmt.Errorf("%q is not tcp, udp, icmp, icmpv6, all, -1 or a protocol number up to 255", text)
	}
	return nil
}

var descriptionPattern = regexp.MustCompile(`^[A-Za-z0-9 ._\-:/()#,@\[\]+=&;{}!$*]*$`)

func checkDescription(text string) error {
	if len(text) > 255 || !descriptionPattern.MatchString(text) {
		return fmt.Errorf("%q must be at most 255 letters, digits, spaces and ._-:/()#,@[]+=&;{}!$*", text)
	}
	return nil
}

// add adds a rule for each peer. A group may be written ACCOUNT/GROUP.
func (s ruleSet) add(t traffic, description string, kind peerKind, peers ...string) {
	for _, peer := range peers {
		d := detail{description: description}
		switch peer = attr.Fold(peer); kind {
		case ipv4Peer, ipv6Peer:
			peer = canonicalCIDR(peer)
		case groupPeer:
			if account, group, qualified := strings.Cut(peer, "/"); qualified {
				d.account, peer = account, group
			}
		}
		if peer != "" {
			s[rule{t, kind, peer}] = d
		}
	}
}

func (s ruleSet) sorted() []rule {
	return slices.SortedFunc(maps.Keys(s), func(a, b rule) int {
		return cmp.Or(cmp.Compare(a.protocol, b.protocol), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to),
			cmp.Compare(a.kind, b.kind), cmp.Compare(a.peer, b.peer))
	})
}

func (s ruleSet) where(keep func(rule, detail) bool) ruleSet {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(r rule, d detail) bool { return !keep(r, d) })
	return kept
}

func (s ruleSet) has(r rule) bool {
	_, ok := s[r]
	return ok
}

func (s ruleSet) without(other ruleSet) ruleSet {
	return s.where(func(r rule, _ detail) bool { return !other.has(r) })
}

// redescribed returns the rules that other has too, under another description.
func (s ruleSet) redescribed(other ruleSet) ruleSet {
	return s.where(func(r rule, d detail) bool { return other.has(r) && other[r].description != d.description })
}

// within reports whether other has all of the rules, with their descriptions.
func (s ruleSet) within(other ruleSet) bool {
	return len(s.without(other))+len(s.redescribed(other)) == 0
}

// peers lists the peers of one kind as a user writes them.
func (s ruleSet) peers(kind peerKind) []string {
	var peers []string
	for _, r := range s.sorted() {
		if r.kind == kind {
			peers = append(peers, strings.TrimPrefix(s[r].account+"/"+r.peer, "/"))
		}
	}
	return peers
}

// permissions is the set as a request takes it: one permission for all the peers of the same traffic.
func (s ruleSet) permissions() []*ec2.IpPermission {
	var list []*ec2.IpPermission
	byTraffic := map[traffic]*ec2.IpPermission{}
	for _, r := range s.sorted() {
		p := byTraffic[r.traffic]
		if p == nil {
			p = &ec2.IpPermission{IpProtocol: &r.protocol}
			byTraffic[r.traffic] = p
			list = append(list, p)
		}
		if r.hasPorts() {
			p.FromPort, p.ToPort = &r.from, &r.to
		}
		switch description := attr.OrNil(s[r].description); r.kind {
		case ipv4Peer:
			p.IpRanges = append(p.IpRanges, &ec2.IpRange{CidrIp: &r.peer, Description: description})
		case ipv6Peer:
			p.Ipv6Ranges = append(p.Ipv6Ranges, &ec2.Ipv6Range{CidrIpv6: &r.peer, Description: description})
		case prefixListPeer:
			p.PrefixListIds = append(p.PrefixListIds, &ec2.PrefixListId{PrefixListId: &r.peer, Description: description})
		case groupPeer:
			p.UserIdGroupPairs = append(p.UserIdGroupPairs, &ec2.UserIdGroupPair{
				GroupId:     &r.peer,
				UserId:      attr.OrNil(s[r].account),
				Description: description,
			})
		}
	}
	return list
}

// rulesOfGroup returns a group's live rules in one direction.
func rulesOfGroup(group *ec2.SecurityGroup, dir direction) ruleSet {
	permissions := group.IpPermissions
	if dir == egress {
		permissions = group.IpPermissionsEgress
	}
	text, s := aws.StringValue, ruleSet{}
	for _, p := range permissions {
		t := newTraffic(text(p.IpProtocol), aws.Int64Value(p.FromPort), aws.Int64Value(p.ToPort))
		for _, peer := range p.IpRanges {
			s.add(t, text(peer.Description), ipv4Peer, text(peer.CidrIp))
		}
		for _, peer := range p.Ipv6Ranges {
			s.add(t, text(peer.Description), ipv6Peer, text(peer.CidrIpv6))
		}
		for _, peer := range p.PrefixListIds {
			s.add(t, text(peer.Description), prefixListPeer, text(peer.PrefixListId))
		}
		for _, peer := range p.UserIdGroupPairs {
			s.add(t, text(peer.Description), groupPeer, qualifiedGroup(peer.GroupId, peer.UserId, group.OwnerId))
		}
	}
	return s
}

// ruleOf returns the set of one that a numbered rule stands for.
func ruleOf(live *ec2.SecurityGroupRule) ruleSet {
	text, s := aws.StringValue, ruleSet{}
	t, description := newTraffic(text(live.IpProtocol), aws.Int64Value(live.FromPort), aws.Int64Value(live.ToPort)), text(live.Description)
	s.add(t, description, ipv4Peer, text(live.CidrIpv4))
	s.add(t, description, ipv6Peer, text(live.CidrIpv6))
	s.add(t, description, prefixListPeer, text(live.PrefixListId))
	if peer := live.ReferencedGroupInfo; peer != nil {
		s.add(t, description, groupPeer, qualifiedGroup(peer.GroupId, peer.UserId, live.GroupOwnerId))
	}
	return s
}

func qualifiedGroup(id, account, ownAccount *string) string {
	if aws.StringValue(account) == "" || *account == aws.StringValue(ownAccount) {
		return aws.StringValue(id)
	}
	return *account + "/" + aws.StringValue(id)
}
