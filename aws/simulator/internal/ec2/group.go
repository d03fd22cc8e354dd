package ec2

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

const (
	defaultGroupName        = "default"
	defaultGroupDescription = "default VPC security group"
)

var plainText = regexp.MustCompile(`^[a-zA-Z0-9. _\-:/()#,@\[\]+=&;{}!$*]*$`)

func checkText(what, text string) error {
	if len(text) > 255 || !plainText.MatchString(text) {
		return invalid("Invalid %s. Valid values are strings less than 256 characters from the following set: a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*", what)
	}
	return nil
}

type group struct {
	ID          string `xml:"groupId"`
	ARN         string `xml:"securityGroupArn"`
	Name        string `xml:"groupName"`
	Description string `xml:"groupDescription"`
	OwnerID     string `xml:"ownerId"`
	VpcID       string `xml:"vpcId"`
	Tags        []tag  `xml:"tagSet>item"`
	// These two are filled in for a reply.
	Ingress []permission `xml:"ipPermissions>item"`
	Egress  []permission `xml:"ipPermissionsEgress>item"`
}

// addGroup stores a group with the rules that EC2 starts it with.
func (s *Service) addGroup(v vpc, g group) {
	g.VpcID, g.OwnerID, g.ARN = v.ID, s.region.Account, s.region.ARN("ec2", "security-group/"+g.ID)
	s.groups.save(g.ID, g)
	s.region.Network.SecurityGroups[g.ID] = &cloud.SecurityGroup{ID: g.ID, VPC: v.ID, Name: g.Name}

	all := func(egress bool) reach {
		return reach{GroupID: g.ID, Egress: egress, Protocol: "-1", FromPort: -1, ToPort: -1}
	}
	anyIPv4, anyIPv6, members := all(true), all(true), all(false)
	anyIPv4.IPv4, anyIPv6.IPv6, members.peerGroup, members.peerAccount = "0.0.0.0/0", "::/0", g.ID, g.OwnerID
	open := []reach{anyIPv4}
	if len(blocksOf(v.IPv6)) > 0 {
		open = append(open, anyIPv6)
	}
	for _, egress := range open {
		if g.Name != defaultGroupName && s.region.Holds(doubt.EgressLate) {
			late := s.completeRule(rule{reach: egress, ID: s.newID("sgr")})
			s.rules.saveSlowly(late.ID, late)
		} else {
			s.addRule(rule{reach: egress})
		}
	}
	if g.Name == defaultGroupName {
		s.addRule(rule{reach: members})
	}
}

func (s *Service) removeGroup(id string) {
	for _, r := range s.rules.where(func(r rule) bool { return r.GroupID == id }) {
		s.rules.remove(r.ID)
	}
	s.groups.remove(id)
	delete(s.region.Network.SecurityGroups, id)
}

func (s *Service) createGroup(in *struct {
	tagged
	GroupName        string `required:"true"`
	GroupDescription string `required:"true"`
	VpcID            string
}) (any, error) {
	v, err := s.vpcs.get(cmp.Or(in.VpcID, s.region.Network.DefaultVPC))
	tags, tagErr := in.tags(s.region, "security-group")
	if err := cmp.Or(err, tagErr, checkText("security group name", in.GroupName), checkText("security group description", in.GroupDescription)); err != nil {
		return nil, err
	}
	switch {
	case strings.HasPrefix(in.GroupName, "sg-") || strings.EqualFold(in.GroupName, defaultGroupName):
		return nil, invalid("Cannot use reserved security group name: %s", in.GroupName)
	case len(s.groups.where(func(g group) bool { return g.VpcID == v.ID && strings.EqualFold(g.Name, in.GroupName) })) > 0:
		return nil, api.Refuse("InvalidGroup.Duplicate", "The security group '%s' already exists for VPC '%s'", in.GroupName, v.ID)
	}
	id := s.newID("sg")
	s.addGroup(v, group{ID: id, Name: in.GroupName, Description: in.GroupDescription, Tags: tags})
	return struct {
		ID   string `xml:"groupId"`
		Tags []tag  `xml:"tagSet>item"`
	}{id, tags}, nil
}

func (s *Service) describeGroups(in *struct {
	search
	IDs []string `name:"GroupId" item:"-"`
}) (any, error) {
	rulesOf := map[string][]rule{}
	for _, r := range inOrder(s.rules.shown) {
		rulesOf[r.GroupID] = append(rulesOf[r.GroupID], r)
	}
	found, next, err := s.groups.describe(in.IDs, in.search, func(g group) facets {
		const inbound, outbound = "ip-permission.group-id", "egress.ip-permission.group-id"
		f := facets{
			"group-id":    {g.ID},
			"group-name":  {g.Name},
			"description": {g.Description},
			"vpc-id":      {g.VpcID},
			"owner-id":    {g.OwnerID},
			inbound:       nil,
			outbound:      nil,
		}
		for _, r := range rulesOf[g.ID] {
			name := inbound
			if r.Egress {
				name = outbound
			}
			f[name] = append(f[name], r.peerGroup)
		}
		return f.withTags(g.Tags)
	})
	for i, g := range found {
		found[i].Ingress, found[i].Egress = permissionsOf(rulesOf[g.ID], false), permissionsOf(rulesOf[g.ID], true)
	}
	return struct {
		Groups    []group `xml:"securityGroupInfo>item"`
		NextToken string  `xml:"nextToken,omitempty"`
	}{found, next}, err
}

// permissionsOf bundles rules by protocol and ports. The newest come first, so that no client relies on its own order.
func permissionsOf(rules []rule, egress bool) (list []permission) {
	index := map[reach]int{}
	for _, r := range slices.Backward(rules) {
		if r.Egress != egress {
			continue
		}
		traffic := reach{Protocol: r.Protocol, FromPort: r.FromPort, ToPort: r.ToPort}
		if _, seen := index[traffic]; !seen {
			p := permission{IPProtocol: r.Protocol}
			if hasPorts(r.Protocol) {
				p.FromPort, p.ToPort = &r.FromPort, &r.ToPort
			}
			index[traffic], list = len(list), append(list, p)
		}
		switch p := &list[index[traffic]]; {
		case r.IPv4 != "":
			p.IPRanges = append(p.IPRanges, ipv4Peer{r.IPv4, r.Description})
		case r.IPv6 != "":
			p.IPv6Ranges = append(p.IPv6Ranges, ipv6Peer{r.IPv6, r.Description})
		case r.PrefixList != "":
			p.PrefixListIDs = append(p.PrefixListIDs, prefixListPeer{r.PrefixList, r.Description})
		default:
			p.Groups = append(p.Groups, groupPeer{r.peerGroup, r.peerAccount, r.Description})
		}
	}
	return list
}

type groupID struct {
	GroupID string `required:"true"`
}

func (s *Service) deleteGroup(in *groupID) (any, error) {
	g, err := s.groups.get(in.GroupID)
	switch {
	case err != nil:
		return nil, err
	case g.Name == defaultGroupName:
		return nil, api.Refuse("CannotDelete", "the specified group: %q name: \"default\" cannot be deleted by a user", g.ID)
	case s.holdsInterfaces(g.ID) || s.isNamedByAnother(g.ID):
		return nil, api.Refuse("DependencyViolation", "resource %s has a dependent object", g.ID)
	}
	s.removeGroup(g.ID)
	return done, nil
}

func (s *Service) isNamedByAnother(groupID string) bool {
	return len(s.rules.where(func(r rule) bool { return r.peerGroup == groupID && r.GroupID != groupID })) > 0
}
