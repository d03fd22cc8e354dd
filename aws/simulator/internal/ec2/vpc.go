package ec2

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

type vpc struct {
	ID          string            `xml:"vpcId"`
	OwnerID     string            `xml:"ownerId"`
	State       string            `xml:"state"`
	CIDR        string            `xml:"cidrBlock"`
	IPv4        []ipv4Association `xml:"cidrBlockAssociationSet>item"`
	IPv6        []ipv6Association `xml:"ipv6CidrBlockAssociationSet>item"`
	DHCPOptions string            `xml:"dhcpOptionsId"`
	Tenancy     string            `xml:"instanceTenancy"`
	IsDefault   bool              `xml:"isDefault"`
	Tags        []tag             `xml:"tagSet>item"`

	dnsSupport, dnsHostnames, usageMetrics bool
	ipv4PoolID                             string
}

type ipv4Association struct {
	ID    string `xml:"associationId"`
	CIDR  string `xml:"cidrBlock"`
	State string `xml:"cidrBlockState>state"`
}

func (v vpc) facets() facets {
	return facets{
		"vpc-id": {v.ID}, "owner-id": {v.OwnerID}, "state": {v.State}, "dhcp-options-id": {v.DHCPOptions},
		"cidr": {v.CIDR}, "cidr-block": {v.CIDR}, "cidr-block-association.cidr-block": {v.CIDR},
		"ipv6-cidr-block-association.ipv6-cidr-block": blocksOf(v.IPv6),
		"ipv6-cidr-block-association.association-id":  associationIDs(v.IPv6),
		"is-default": yesNo(v.IsDefault), "isDefault": yesNo(v.IsDefault),
	}.withTags(v.Tags)
}

func associationIDs(associations []ipv6Association) (ids []string) {
	for _, a := range associations {
		ids = append(ids, a.ID)
	}
	return ids
}

func (s *Service) newVPC(id string, block netip.Prefix) vpc {
	return vpc{
		ID: id, OwnerID: s.region.Account, State: "available", CIDR: block.String(), DHCPOptions: "dopt-00000000", Tenancy: "default",
		IPv4: []ipv4Association{{s.newID("vpc-cidr-assoc"), block.String(), "associated"}}, dnsSupport: true,
	}
}

func (s *Service) saveVPC(v vpc) {
	s.vpcs.save(v.ID, v)
	s.region.Network.VPCs[v.ID] = &cloud.VPC{ID: v.ID, CIDR: v.CIDR}
}

type vpcID struct {
	VpcID string `required:"true"`
}

type vpcIPv6Request struct {
	AmazonProvidedIPv6CidrBlock                                    bool
	IPv6CidrBlock, IPv6CidrBlockNetworkBorderGroup, IPv6IpamPoolID string
	IPv6NetmaskLength                                              int
}

func (s *Service) grantVPCIPv6(in vpcIPv6Request) (ipv6Association, error) {
	rules := blockRules{ipv6: true, shortest: 44, longest: 60, rangeCode: "InvalidVpc.Range", source: poolIPv6}
	for _, v := range s.vpcs.live {
		rules.taken = append(rules.taken, blocksOf(v.IPv6)...)
	}
	request := blockRequest{in.IPv6CidrBlock, in.IPv6IpamPoolID, in.IPv6NetmaskLength}
	group := in.IPv6CidrBlockNetworkBorderGroup
	groupFits := in.AmazonProvidedIPv6CidrBlock && group == s.region.Name
	switch {
	case group != "" && !groupFits:
		return ipv6Association{}, invalid("The network border group '%s' cannot be used here", group)
	case in.AmazonProvidedIPv6CidrBlock && request == (blockRequest{}):
		block, err := firstFree(amazonIPv6, 56, rules.taken)
		return s.newAssociation("vpc", block, amazonPool), err
	case in.AmazonProvidedIPv6CidrBlock || request.pool == "":
		return ipv6Association{}, badCombination("Ask either for an Amazon-provided IPv6 block or for one from a pool")
	}
	block, err := rules.grant(request)
	association := s.newAssociation("vpc", block, ipamPool)
	association.poolID = request.pool
	return association, err
}

func (s *Service) createVPC(in *struct {
	vpcIPv6Request
	tagged
	CidrBlock, IPv4IpamPoolID, InstanceTenancy string
	IPv4NetmaskLength                          int
}) (any, error) {
	rules := blockRules{shortest: 16, longest: 28, rangeCode: "InvalidVpc.Range", source: poolIPv4}
	for _, v := range s.vpcs.live {
		rules.taken = append(rules.taken, v.CIDR)
	}
	block, err := rules.grant(blockRequest{in.CidrBlock, in.IPv4IpamPoolID, in.IPv4NetmaskLength})
	if err != nil {
		return nil, err
	}
	v := s.newVPC(s.newID("vpc"), block)
	v.ipv4PoolID = in.IPv4IpamPoolID
	if v.Tenancy = cmp.Or(in.InstanceTenancy, v.Tenancy); v.Tenancy != "default" && v.Tenancy != "dedicated" {
		return nil, invalid("Value (%s) for parameter instanceTenancy is invalid.", v.Tenancy)
	}
	if v.Tags, err = in.tags(s.region, "vpc"); err != nil {
		return nil, err
	}
	if in.vpcIPv6Request != (vpcIPv6Request{}) {
		association, err := s.grantVPCIPv6(in.vpcIPv6Request)
		if err != nil {
			return nil, err
		}
		v.IPv6 = []ipv6Association{association}
	}
	s.saveVPC(v)
	s.addGroup(v, group{ID: s.newID("sg"), Name: defaultGroupName, Description: defaultGroupDescription})
	v.State, v.IPv6 = "pending", stillAssociating(v.IPv6)
	s.vpcs.showPassing(v.ID, v)
	return struct {
		VPC vpc `xml:"vpc"`
	}{v}, nil
}

func (s *Service) describeVPCs(in *struct {
	search
	IDs []string `name:"VpcId" item:"-"`
}) (any, error) {
	found, next, err := s.vpcs.describe(in.IDs, in.search, vpc.facets)
	return struct {
		VPCs      []vpc  `xml:"vpcSet>item"`
		NextToken string `xml:"nextToken,omitempty"`
	}{found, next}, err
}

func (s *Service) describeVPCAttribute(in *struct {
	vpcID
	Attribute string `required:"true"`
}) (any, error) {
	v, ok := s.vpcs.shown[in.VpcID]
	if !ok {
		return nil, s.vpcs.absent(in.VpcID)
	}
	out := struct {
		ID        string       `xml:"vpcId"`
		Support   *switchValue `xml:"enableDnsSupport"`
		Hostnames *switchValue `xml:"enableDnsHostnames"`
		Metrics   *switchValue `xml:"enableNetworkAddressUsageMetrics"`
	}{ID: v.ID}
	switch in.Attribute {
	case "enableDnsSupport":
		out.Support = &switchValue{v.dnsSupport}
	case "enableDnsHostnames":
		out.Hostnames = &switchValue{v.dnsHostnames}
	case "enableNetworkAddressUsageMetrics":
		out.Metrics = &switchValue{v.usageMetrics}
	default:
		return nil, invalid("Value (%s) for parameter attribute is invalid.", in.Attribute)
	}
	return out, nil
}

// setSwitches sets each field whose request is present, and counts those.
func setSwitches(requests map[*bool]*switchValue) (count int) {
	for field, request := range requests {
		if request != nil {
			*field = request.Value
			count++
		}
	}
	return count
}

func (s *Service) modifyVPCAttribute(in *struct {
	vpcID
	Support   *switchValue `name:"EnableDnsSupport"`
	Hostnames *switchValue `name:"EnableDnsHostnames"`
	Metrics   *switchValue `name:"EnableNetworkAddressUsageMetrics"`
}) (any, error) {
	v, err := s.vpcs.get(in.VpcID)
	if err != nil {
		return nil, err
	}
	if setSwitches(map[*bool]*switchValue{&v.dnsSupport: in.Support, &v.dnsHostnames: in.Hostnames, &v.usageMetrics: in.Metrics}) != 1 {
		return nil, badCombination("Exactly one attribute can be modified at a time")
	}
	s.saveVPC(v)
	return done, nil
}

func (s *Service) modifyVPCTenancy(in *struct {
	vpcID
	InstanceTenancy string
}) (any, error) {
	v, err := s.vpcs.get(in.VpcID)
	if err != nil {
		return nil, err
	}
	if v.Tenancy = in.InstanceTenancy; v.Tenancy != "default" {
		return nil, invalid("The tenancy value %s is not supported.", v.Tenancy)
	}
	s.saveVPC(v)
	return done, nil
}

type vpcBlockResult struct {
	ID          string          `xml:"vpcId"`
	Association ipv6Association `xml:"ipv6CidrBlockAssociation"`
}

func (s *Service) associateVPCBlock(in *struct {
	vpcID
	vpcIPv6Request
}) (any, error) {
	v, err := s.vpcs.get(in.VpcID)
	if err != nil {
		return nil, err
	}
	association, err := s.grantVPCIPv6(in.vpcIPv6Request)
	if err != nil {
		return nil, err
	}
	v.IPv6 = append(slices.Clip(v.IPv6), association)
	s.saveVPC(v)
	v.IPv6 = stillAssociating(v.IPv6)
	s.vpcs.showPassing(v.ID, v)
	return vpcBlockResult{v.ID, v.IPv6[len(v.IPv6)-1]}, nil
}

type associationID struct {
	AssociationID string `required:"true"`
}

func (s *Service) disassociateVPCBlock(in *associationID) (any, error) {
	for _, v := range s.vpcs.live {
		rest, association := s.end(v.IPv6, in.AssociationID)
		if association == nil {
			continue
		}
		block := netip.MustParsePrefix(association.CIDR)
		if len(s.subnets.where(func(n subnet) bool { return n.VpcID == v.ID && overlaps(block, blocksOf(n.IPv6)...) })) > 0 {
			return nil, api.Refuse("InvalidCidrBlock.InUse", "The vpc %s currently has a subnet within CIDR block %s", v.ID, block)
		}
		v.IPv6 = rest
		s.released[association.ID] = true
		s.saveVPC(v)
		return vpcBlockResult{v.ID, *association}, nil
	}
	return nil, s.noSuchAssociation("InvalidVpcCidrBlockAssociationID.NotFound", in.AssociationID)
}

func (s *Service) deleteVPC(in *vpcID) (any, error) {
	if _, err := s.vpcs.get(in.VpcID); err != nil {
		return nil, err
	}
	groups := s.groups.where(func(g group) bool { return g.VpcID == in.VpcID })
	if len(groups) > 1 || s.holdsInterfaces(groups[0].ID) || len(s.subnets.where(func(n subnet) bool { return n.VpcID == in.VpcID })) > 0 {
		return nil, api.Refuse("DependencyViolation", "The vpc '%s' has dependencies and cannot be deleted.", in.VpcID)
	}
	s.removeGroup(groups[0].ID)
	s.vpcs.remove(in.VpcID)
	delete(s.region.Network.VPCs, in.VpcID)
	return done, nil
}

// Each VPC has its main route table and its default network ACL, and no others. Their ids follow from its own.

func (s *Service) describeRouteTables(in *search) (any, error) {
	type routeTable struct {
		ID    string `xml:"routeTableId"`
		VpcID string `xml:"vpcId"`
		Main  bool   `xml:"associationSet>item>main"`
	}
	var out struct {
		Tables    []routeTable `xml:"routeTableSet>item"`
		NextToken string       `xml:"nextToken,omitempty"`
	}
	found, next, err := s.vpcs.describe(nil, *in, func(v vpc) facets { return facets{"vpc-id": {v.ID}, "association.main": yesNo(true)} })
	for _, v := range found {
		out.Tables = append(out.Tables, routeTable{strings.Replace(v.ID, "vpc", "rtb", 1), v.ID, true})
	}
	out.NextToken = next
	return out, err
}

func (s *Service) describeNetworkACLs(in *search) (any, error) {
	type networkACL struct {
		ID      string `xml:"networkAclId"`
		VpcID   string `xml:"vpcId"`
		Default bool   `xml:"default"`
	}
	var out struct {
		ACLs      []networkACL `xml:"networkAclSet>item"`
		NextToken string       `xml:"nextToken,omitempty"`
	}
	found, next, err := s.vpcs.describe(nil, *in, func(v vpc) facets { return facets{"vpc-id": {v.ID}, "default": yesNo(true)} })
	for _, v := range found {
		out.ACLs = append(out.ACLs, networkACL{strings.Replace(v.ID, "vpc", "acl", 1), v.ID, true})
	}
	out.NextToken = next
	return out, err
}
