package ec2

import (
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// rulesPerDirection is the default quota, which IPv4 and IPv6 rules each have.
const rulesPerDirection = 60

// reach is what a rule allows; no two rules of a group may have the same.
type reach struct {
	GroupID    string `xml:"groupId"`
	Egress     bool   `xml:"isEgress"`
	Protocol   string `xml:"ipProtocol"`
	FromPort   int    `xml:"fromPort"`
	ToPort     int    `xml:"toPort"`
	IPv4       string `xml:"cidrIpv4,omitempty"`
	IPv6       string `xml:"cidrIpv6,omitempty"`
	PrefixList string `xml:"prefixListId,omitempty"`

	peerGroup, peerAccount string
}

type rule struct {
	reach
	ID          string     `xml:"securityGroupRuleId"`
	ARN         string     `xml:"securityGroupRuleArn"`
	OwnerID     string     `xml:"groupOwnerId"`
	Description string     `xml:"description,omitempty"`
	Peer        *groupPeer `xml:"referencedGroupInfo"`
	Tags        []tag      `xml:"tagSet>item"`
}

func (r rule) facets() facets {
	return facets{"group-id": {r.GroupID}, "security-group-rule-id": {r.ID}}.withTags(r.Tags)
}

func (s *Service) addRule(r rule) rule {
	r.ID = s.newID("sgr")
	return s.saveRule(r)
}

func (s *Service) saveRule(r rule) rule {
	r = s.completeRule(r)
	s.rules.save(r.ID, r)
	return r
}

// completeRule fills in what a reply shows besides a rule's own values.
func (s *Service) completeRule(r rule) rule {
	r.OwnerID, r.ARN = s.region.Account, s.region.ARN("ec2", "security-group-rule/"+r.ID)
	if r.peerGroup != "" {
		r.Peer = &groupPeer{GroupID: r.peerGroup, UserID: r.peerAccount}
	}
	return r
}

// checkNewRule refuses a rule beside the others of its group. A group of another account is taken to exist.
func (s *Service) checkNewRule(r rule, others []rule) error {
	if r.peerAccount == s.region.Account {
		peer, err := s.groups.get(r.peerGroup)
		if err != nil {
			return err
		}
		if peer.VpcID != s.groups.live[r.GroupID].VpcID {
			return api.Refuse("InvalidGroup.NotFound", "You have specified two resources that belong to different networks.")
		}
	}
	count := 1
	for _, other := range others {
		if other.reach == r.reach {
			return api.Refuse("InvalidPermission.Duplicate", "the specified rule \"peer: %s, %s, from port: %d, to port: %d, ALLOW\" already exists",
				r.IPv4+r.IPv6+r.PrefixList+r.peerGroup, r.Protocol, r.FromPort, r.ToPort)
		}
		if other.Egress == r.Egress && (other.IPv6 == "") == (r.IPv6 == "") {
			count++
		}
	}
	if count > rulesPerDirection {
		return api.Refuse("RulesPerSecurityGroupLimitExceeded", "The maximum number of rules per security group has been reached.")
	}
	return nil
}

// direction serves the calls that come in an ingress and an egress form. Each does all that it is asked, or nothing.
type direction struct {
	*Service
	egress bool
}

type permissionsInput struct {
	groupID
	Permissions []permission `name:"IpPermissions" item:"-"`
}

// read returns the rules that a call names, and those that its group has.
func (d direction) read(in permissionsInput) (named, held []rule, err error) {
	if _, err := d.groups.get(in.GroupID); err != nil {
		return nil, nil, err
	}
	named, err = d.unbundle(in.GroupID, d.egress, in.Permissions...)
	return named, d.rules.where(func(r rule) bool { return r.GroupID == in.GroupID && r.Egress == d.egress }), err
}

type rulesResult struct {
	Return    bool   `xml:"return,omitempty"`
	Rules     []rule `xml:"securityGroupRuleSet>item"`
	NextToken string `xml:"nextToken,omitempty"`
}

func (d direction) authorize(in *struct {
	permissionsInput
	tagged
}) (any, error) {
	named, held, err := d.read(in.permissionsInput)
	if err != nil {
		return nil, err
	}
	if len(in.Permissions) == 0 {
		return nil, missing("IpPermissions")
	}
	tags, err := in.tags(d.region, "security-group-rule")
	if err != nil {
		return nil, err
	}
	for i, r := range named {
		if slices.ContainsFunc(named[:i], func(earlier rule) bool { return earlier.reach == r.reach }) {
			return nil, invalid("The same permission must not appear multiple times")
		}
		if err := d.checkNewRule(r, slices.Concat(held, named[:i])); err != nil {
			return nil, err
		}
	}
	for i, r := range named {
		r.Tags = tags
		named[i] = d.addRule(r)
	}
	return rulesResult{Return: true, Rules: named}, nil
}

var errNoSuchRule = api.Refuse("InvalidPermission.NotFound", "The specified rule does not exist in this security group.")

// matching returns the held rules that a call names, with the descriptions that it gave, and whether that is all of them.
func (d direction) matching(in permissionsInput) (found []rule, all bool, err error) {
	named, held, err := d.read(in)
	for _, r := range named {
		if at := slices.IndexFunc(held, func(other rule) bool { return other.reach == r.reach }); at >= 0 {
			held[at].Description = r.Description
			found = append(found, held[at])
		}
	}
	return found, len(found) == len(named), err
}

func (d direction) revoke(in *struct {
	permissionsInput
	IDs []string `name:"SecurityGroupRuleId" item:"-"`
}) (any, error) {
	doomed, all, err := d.matching(in.permissionsInput)
	if err != nil {
		return nil, err
	}
	if !all && d.region.Holds(doubt.AbsentRuleRefused) {
		return nil, errNoSuchRule
	}
	if (len(in.IDs) == 0) == (len(in.Permissions) == 0) {
		return nil, missing("IpPermissions or SecurityGroupRuleIds, but not both")
	}
	for _, id := range in.IDs {
		r, err := d.rules.get(id)
		if err != nil || r.GroupID != in.GroupID || r.Egress != d.egress {
			return nil, d.rules.absent(id)
		}
		doomed = append(doomed, r)
	}
	for _, r := range doomed {
		d.rules.remove(r.ID)
	}
	return done, nil
}

func (d direction) updateDescriptions(in *permissionsInput) (any, error) {
	rules, all, err := d.matching(*in)
	if !all {
		return nil, errNoSuchRule
	}
	for _, r := range rules {
		d.saveRule(r)
	}
	return done, err
}

func (s *Service) describeRules(in *struct {
	search
	IDs []string `name:"SecurityGroupRuleId" item:"-"`
}) (any, error) {
	found, next, err := s.rules.describe(in.IDs, in.search, rule.facets)
	return rulesResult{Rules: found, NextToken: next}, err
}

type ruleUpdate struct {
	IPProtocol                                          string `required:"true"`
	FromPort, ToPort                                    *int
	CidrIPv4, CidrIPv6, PrefixListID, ReferencedGroupID string
	Description                                         *string
}

// description gives the rule's new description. What leaving it out does is in doubt only if there is one to lose.
func (u ruleUpdate) description(s *Service, old rule) string {
	if u.Description != nil {
		return *u.Description
	}
	if old.Description != "" && s.region.Holds(doubt.DescriptionKept) {
		return old.Description
	}
	return ""
}

// apply gives a rule its new values, keeping its kind of peer.
func (u ruleUpdate) apply(s *Service, old rule) (rule, error) {
	description := u.description(s, old)
	p := permission{IPProtocol: u.IPProtocol, FromPort: u.FromPort, ToPort: u.ToPort}
	switch all := u.CidrIPv4 + u.CidrIPv6 + u.PrefixListID + u.ReferencedGroupID; {
	case all == "":
		return old, missing("CidrIpv4, CidrIpv6, PrefixListId or ReferencedGroupId")
	case old.IPv4 != "" && all == u.CidrIPv4:
		p.IPRanges = []ipv4Peer{{all, description}}
	case old.IPv6 != "" && all == u.CidrIPv6:
		p.IPv6Ranges = []ipv6Peer{{all, description}}
	case old.PrefixList != "" && all == u.PrefixListID:
		p.PrefixListIDs = []prefixListPeer{{all, description}}
	case old.peerGroup == all:
		p.Groups = []groupPeer{{all, old.peerAccount, description}}
	case old.peerGroup != "" && all == u.ReferencedGroupID:
		p.Groups = []groupPeer{{all, "", description}}
	default:
		return old, invalid("You may not change the type of peer of an existing rule.")
	}
	rules, err := s.unbundle(old.GroupID, old.Egress, p)
	if err != nil {
		return old, err
	}
	old.reach, old.Description = rules[0].reach, description
	return old, s.checkNewRule(old, s.rules.where(func(r rule) bool { return r.GroupID == old.GroupID && r.ID != old.ID }))
}

func (s *Service) modifyRules(in *struct {
	groupID
	Updates []struct {
		SecurityGroupRuleID string
		SecurityGroupRule   ruleUpdate `required:"true"`
	} `name:"SecurityGroupRule" item:"-" required:"true"`
}) (any, error) {
	if _, err := s.groups.get(in.GroupID); err != nil {
		return nil, err
	}
	var updated []rule
	for _, u := range in.Updates {
		r, err := s.rules.get(u.SecurityGroupRuleID)
		if err != nil || r.GroupID != in.GroupID {
			return nil, s.rules.absent(u.SecurityGroupRuleID)
		}
		if r, err = u.SecurityGroupRule.apply(s, r); err != nil {
			return nil, err
		}
		updated = append(updated, r)
	}
	for _, r := range updated {
		s.saveRule(r)
	}
	return done, nil
}
