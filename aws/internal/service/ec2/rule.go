package ec2

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

// direction is "ingress" or "egress".
type direction string

const (
	ingress direction = "ingress"
	egress  direction = "egress"
)

type peerKind int

const (
	ipv4Peer peerKind = iota
	ipv6Peer
	prefixListPeer
	groupPeer
)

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

var descriptionPattern = regexp.MustCompile(`^[A-Za-z0-9 ._\-:/()#,@\[\]+=&;{}!$*]*$`)

func checkDescription(text string) error {
	if len(text) > 255 || !descriptionPattern.MatchString(text) {
		return fmt.Errorf("%q must be at most 255 letters, digits, spaces and ._-:/()#,@[]+=&;{}!$*", text)
	}
	return nil
}

// checkGroupPeer refuses a text that add would take for no peer.
func checkGroupPeer(text string) error {
	if strings.TrimSpace(text[strings.Index(text, "/")+1:]) == "" {
		return fmt.Errorf("%q names no security group; write GROUP or ACCOUNT/GROUP", text)
	}
	return nil
}

// add adds a rule for each peer. A group may be written ACCOUNT/GROUP.
func (s ruleSet) add(t traffic, description string, kind peerKind, peers ...string) {
	for _, peer := range peers {
		d := detail{description: description}
		peer = resource.AnyCase(peer)
		switch kind {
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
		return cmp.Or(
			cmp.Compare(a.protocol, b.protocol),
			cmp.Compare(a.from, b.from),
			cmp.Compare(a.to, b.to),
			cmp.Compare(a.kind, b.kind),
			cmp.Compare(a.peer, b.peer),
		)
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

// among returns the rules that other has too.
func (s ruleSet) among(other ruleSet) ruleSet {
	return s.where(func(r rule, _ detail) bool { return other.has(r) })
}

// allowsSameAs takes no heed of descriptions.
func (s ruleSet) allowsSameAs(other ruleSet) bool { return slices.Equal(s.sorted(), other.sorted()) }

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
