package ec2

import (
	"cmp"
	"net/netip"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// reservedAddresses is how many of a subnet's addresses AWS keeps.
const reservedAddresses = 5

type subnet struct {
	ID             string            `xml:"subnetId"`
	ARN            string            `xml:"subnetArn"`
	OwnerID        string            `xml:"ownerId"`
	State          string            `xml:"state"`
	VpcID          string            `xml:"vpcId"`
	Zone           string            `xml:"availabilityZone"`
	ZoneID         string            `xml:"availabilityZoneId"`
	OutpostARN     string            `xml:"outpostArn,omitempty"`
	CIDR           string            `xml:"cidrBlock,omitempty"`
	FreeAddresses  int               `xml:"availableIpAddressCount"`
	IPv6           []ipv6Association `xml:"ipv6CidrBlockAssociationSet>item"`
	IPv6Native     bool              `xml:"ipv6Native"`
	DefaultForZone bool              `xml:"defaultForAz"`
	AssignIPv6     bool              `xml:"assignIpv6AddressOnCreation"`
	DNS64          bool              `xml:"enableDns64"`
	PublicIP       bool              `xml:"mapPublicIpOnLaunch"`
	CustomerIP     bool              `xml:"mapCustomerOwnedIpOnLaunch"`
	CustomerPool   string            `xml:"customerOwnedIpv4Pool,omitempty"`
	LocalInterface int               `xml:"enableLniAtDeviceIndex,omitempty"`
	HostnameType   string            `xml:"privateDnsNameOptionsOnLaunch>hostnameType"`
	ARecord        bool              `xml:"privateDnsNameOptionsOnLaunch>enableResourceNameDnsARecord"`
	AAAARecord     bool              `xml:"privateDnsNameOptionsOnLaunch>enableResourceNameDnsAAAARecord"`
	Tags           []tag             `xml:"tagSet>item"`

	mustAssignIPv6 bool
}

func (n subnet) facets() facets {
	return facets{
		"subnet-id": {n.ID}, "subnet-arn": {n.ARN}, "vpc-id": {n.VpcID}, "owner-id": {n.OwnerID}, "state": {n.State}, "outpost-arn": {n.OutpostARN},
		"availability-zone": {n.Zone}, "availabilityZone": {n.Zone}, "availability-zone-id": {n.ZoneID}, "availabilityZoneId": {n.ZoneID},
		"cidr-block": {n.CIDR}, "cidrBlock": {n.CIDR}, "cidr": {n.CIDR},
		"ipv6-cidr-block-association.ipv6-cidr-block": blocksOf(n.IPv6),
		"ipv6-cidr-block-association.association-id":  associationIDs(n.IPv6),
		"default-for-az": yesNo(n.DefaultForZone), "defaultForAz": yesNo(n.DefaultForZone),
		"map-public-ip-on-launch": yesNo(n.PublicIP), "ipv6-native": yesNo(n.IPv6Native),
	}.withTags(n.Tags)
}

// check refuses settings that the subnet's addresses cannot bear.
func (n subnet) check() error {
	usesIPv6 := n.AssignIPv6 || n.AAAARecord || n.IPv6Native
	usesIPv4 := n.ARecord || n.PublicIP || n.HostnameType != "resource-name"
	usesOutpost := n.CustomerIP || n.LocalInterface != 0
	switch hasIPv6 := len(blocksOf(n.IPv6)) > 0; {
	case !hasIPv6 && usesIPv6:
		return invalid("Subnet %s needs an IPv6 CIDR block for its IPv6 settings", n.ID)
	case n.mustAssignIPv6 && !n.AssignIPv6:
		return invalid("The IPv6-only subnet %s must assign IPv6 addresses", n.ID)
	case n.IPv6Native && usesIPv4:
		return invalid("The IPv6-only subnet %s cannot have IPv4 settings", n.ID)
	case n.OutpostARN == "" && usesOutpost:
		return invalid("Subnet %s is not on an Outpost", n.ID)
	case n.CustomerIP != (n.CustomerPool != ""):
		return badCombination("MapCustomerOwnedIpOnLaunch and CustomerOwnedIpv4Pool go together")
	case n.HostnameType != "ip-name" && n.HostnameType != "resource-name":
		return invalid("Value (%s) for parameter privateDnsHostnameTypeOnLaunch is invalid.", n.HostnameType)
	}
	return nil
}

func (s *Service) newSubnet(id, vpcID, zone string) subnet {
	return subnet{
		ID: id, ARN: s.region.ARN("ec2", "subnet/"+id), OwnerID: s.region.Account, State: "available", VpcID: vpcID,
		Zone: zone, ZoneID: s.zoneID(zone), HostnameType: "ip-name",
	}
}

func (s *Service) saveSubnet(n subnet) {
	if block, err := netip.ParsePrefix(n.CIDR); err == nil {
		n.FreeAddresses = 1<<(32-block.Bits()) - reservedAddresses
	}
	s.subnets.save(n.ID, n)
	s.region.Network.Subnets[n.ID] = &cloud.Subnet{
		ID: n.ID, VPC: n.VpcID, Zone: n.Zone, CIDR: n.CIDR, IPv6CIDR: cmp.Or(blocksOf(n.IPv6)...), OutpostARN: n.OutpostARN,
	}
}

// grantSubnetBlock gives a block that lies in the VPC and in none of its subnets.
func (s *Service) grantSubnetBlock(v vpc, ipv6 bool, request blockRequest) (netip.Prefix, error) {
	rules, parents := blockRules{shortest: 16, longest: 28, rangeCode: "InvalidSubnet.Range"}, []string{v.CIDR}
	if ipv6 {
		rules.ipv6, rules.shortest, rules.longest, parents = true, 44, 64, blocksOf(v.IPv6)
	}
	if len(parents) == 0 {
		return netip.Prefix{}, api.Refuse(rules.rangeCode, "The vpc '%s' has no IPv6 CIDR block.", v.ID)
	}
	rules.source = netip.MustParsePrefix(parents[0])
	for _, n := range s.subnets.live {
		if n.VpcID == v.ID {
			rules.taken = append(append(rules.taken, n.CIDR), blocksOf(n.IPv6)...)
		}
	}
	block, err := rules.grant(request)
	switch {
	case err != nil:
	case !inside(block, parents...):
		err = api.Refuse(rules.rangeCode, "The CIDR '%s' is invalid.", block)
	case overlaps(block, rules.taken...):
		err = api.Refuse("InvalidSubnet.Conflict", "The CIDR '%s' conflicts with another subnet", block)
	}
	return block, err
}

type subnetIPv6Request struct {
	IPv6CidrBlock, IPv6IpamPoolID string
	IPv6NetmaskLength             int
}

func (s *Service) addSubnetIPv6(n *subnet, in subnetIPv6Request) error {
	if len(blocksOf(n.IPv6)) > 0 {
		return api.Refuse("CidrLimitExceeded", "Subnet %s already has an IPv6 CIDR block.", n.ID)
	}
	block, err := s.grantSubnetBlock(s.vpcs.live[n.VpcID], true, blockRequest{in.IPv6CidrBlock, in.IPv6IpamPoolID, in.IPv6NetmaskLength})
	n.IPv6 = append(slices.Clip(n.IPv6), s.newAssociation("subnet", block, ""))
	return err
}

func (s *Service) createSubnet(in *struct {
	vpcID
	subnetIPv6Request
	tagged
	AvailabilityZone, AvailabilityZoneID, CidrBlock, IPv4IpamPoolID, OutpostARN string
	IPv4NetmaskLength                                                           int
	IPv6Native                                                                  bool
}) (any, error) {
	v, err := s.vpcs.get(in.VpcID)
	if err != nil {
		return nil, err
	}
	zone, err := s.chooseZone(in.AvailabilityZone, in.AvailabilityZoneID)
	if err != nil {
		return nil, err
	}
	n := s.newSubnet(s.newID("subnet"), v.ID, zone)
	n.OutpostARN = in.OutpostARN
	if ipv4 := (blockRequest{in.CidrBlock, in.IPv4IpamPoolID, in.IPv4NetmaskLength}); !in.IPv6Native {
		block, err := s.grantSubnetBlock(v, false, ipv4)
		if err != nil {
			return nil, err
		}
		n.CIDR = block.String()
	} else if ipv4 != (blockRequest{}) {
		return nil, badCombination("An IPv6-only subnet cannot have an IPv4 CIDR block")
	} else {
		n.IPv6Native, n.HostnameType = true, "resource-name"
		n.AssignIPv6 = s.region.Holds(doubt.IPv6OnlySettingsOn)
		n.AAAARecord, n.mustAssignIPv6 = n.AssignIPv6, n.AssignIPv6
	}
	if in.subnetIPv6Request != (subnetIPv6Request{}) {
		if err := s.addSubnetIPv6(&n, in.subnetIPv6Request); err != nil {
			return nil, err
		}
	}
	if n.Tags, err = in.tags(s.region, "subnet"); cmp.Or(err, n.check()) != nil {
		return nil, cmp.Or(err, n.check())
	}
	s.saveSubnet(n)
	n = s.subnets.live[n.ID]
	n.State, n.IPv6 = "pending", stillAssociating(n.IPv6)
	s.subnets.showPassing(n.ID, n)
	return struct {
		Subnet subnet `xml:"subnet"`
	}{n}, nil
}

func (s *Service) describeSubnets(in *struct {
	search
	IDs []string `name:"SubnetId" item:"-"`
}) (any, error) {
	found, next, err := s.subnets.describe(in.IDs, in.search, subnet.facets)
	return struct {
		Subnets   []subnet `xml:"subnetSet>item"`
		NextToken string   `xml:"nextToken,omitempty"`
	}{found, next}, err
}

type subnetID struct {
	SubnetID string `required:"true"`
}

func (s *Service) modifySubnetAttribute(in *struct {
	subnetID
	AssignIPv6     *switchValue `name:"AssignIpv6AddressOnCreation"`
	DNS64          *switchValue `name:"EnableDns64"`
	ARecord        *switchValue `name:"EnableResourceNameDnsARecordOnLaunch"`
	AAAARecord     *switchValue `name:"EnableResourceNameDnsAAAARecordOnLaunch"`
	PublicIP       *switchValue `name:"MapPublicIpOnLaunch"`
	CustomerIP     *switchValue `name:"MapCustomerOwnedIpOnLaunch"`
	CustomerPool   string       `name:"CustomerOwnedIpv4Pool"`
	HostnameType   string       `name:"PrivateDnsHostnameTypeOnLaunch"`
	LocalInterface *int         `name:"EnableLniAtDeviceIndex"`
	NoLocal        *switchValue `name:"DisableLniAtDeviceIndex"`
}) (any, error) {
	n, err := s.subnets.get(in.SubnetID)
	if err != nil {
		return nil, err
	}
	var noLocal bool
	count := setSwitches(map[*bool]*switchValue{
		&n.AssignIPv6: in.AssignIPv6, &n.DNS64: in.DNS64, &n.ARecord: in.ARecord, &n.AAAARecord: in.AAAARecord,
		&n.PublicIP: in.PublicIP, &n.CustomerIP: in.CustomerIP, &noLocal: in.NoLocal,
	})
	if in.CustomerIP != nil {
		n.CustomerPool = in.CustomerPool
	}
	if noLocal {
		n.LocalInterface = 0
	}
	if in.LocalInterface != nil {
		n.LocalInterface, count = *in.LocalInterface, count+1
	}
	if in.HostnameType != "" {
		n.HostnameType, count = in.HostnameType, count+1
	}
	if count != 1 {
		return nil, badCombination("Exactly one attribute can be modified at a time")
	}
	if err := n.check(); err != nil {
		return nil, err
	}
	s.saveSubnet(n)
	return done, nil
}

type subnetBlockResult struct {
	ID          string          `xml:"subnetId"`
	Association ipv6Association `xml:"ipv6CidrBlockAssociation"`
}

func (s *Service) associateSubnetBlock(in *struct {
	subnetID
	subnetIPv6Request
}) (any, error) {
	n, err := s.subnets.get(in.SubnetID)
	if err == nil {
		err = s.addSubnetIPv6(&n, in.subnetIPv6Request)
	}
	if err != nil {
		return nil, err
	}
	s.saveSubnet(n)
	n.IPv6 = stillAssociating(n.IPv6)
	s.subnets.showPassing(n.ID, n)
	return subnetBlockResult{n.ID, n.IPv6[len(n.IPv6)-1]}, nil
}

func (s *Service) disassociateSubnetBlock(in *associationID) (any, error) {
	for _, n := range s.subnets.live {
		rest, association := s.end(n.IPv6, in.AssociationID)
		if association == nil {
			continue
		}
		n.IPv6 = rest
		if err := n.check(); err != nil {
			return nil, err
		}
		s.released[association.ID] = true
		s.saveSubnet(n)
		return subnetBlockResult{n.ID, *association}, nil
	}
	return nil, s.noSuchAssociation("InvalidSubnetCidrBlockAssociationID.NotFound", in.AssociationID)
}

func (s *Service) deleteSubnet(in *subnetID) (any, error) {
	if _, err := s.subnets.get(in.SubnetID); err != nil {
		return nil, err
	}
	if s.holdsInterfaces(in.SubnetID) {
		return nil, api.Refuse("DependencyViolation", "The subnet '%s' has dependencies and cannot be deleted.", in.SubnetID)
	}
	s.subnets.remove(in.SubnetID)
	network := s.region.Network
	delete(network.Subnets, in.SubnetID)
	network.DefaultSubnets = slices.DeleteFunc(slices.Clone(network.DefaultSubnets), func(id string) bool { return id == in.SubnetID })
	return done, nil
}
