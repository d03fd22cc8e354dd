// Package ec2 simulates the part of EC2 that a cache stack uses: zones, VPCs, subnets, security groups and their rules.
//
// Like EC2 it is eventually consistent: a write shows in Describe calls only after a lag, and until a new object
// shows, other calls do not find it either.
package ec2

import (
	"fmt"
	"net/netip"
	"time"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// lagsPerTransition sets the lag: 6 ms at a transition of 300 ms, and 12 s at ten minutes.
const lagsPerTransition = 50

// Service is EC2 in one account and region. It keeps the region's cloud.Network, which ElastiCache reads, up to date.
type Service struct {
	region  *cloud.Region
	serial  int
	vpcs    *table[vpc]
	subnets *table[subnet]
	groups  *table[group]
	rules   *table[rule]
	// lingering holds, by subnet or group, when the network interfaces of its deleted caches go.
	lingering map[string]time.Time
	// released holds the ids of the IPv6 associations that have ended.
	released map[string]bool
}

// Open returns a region's EC2, holding the default network.
func Open(region *cloud.Region) *Service {
	s := &Service{
		region:    region,
		serial:    0x100,
		vpcs:      newTable[vpc](region, "InvalidVpcID.NotFound", "vpc ID"),
		subnets:   newTable[subnet](region, "InvalidSubnetID.NotFound", "subnet ID"),
		groups:    newTable[group](region, "InvalidGroup.NotFound", "security group"),
		rules:     newTable[rule](region, "InvalidSecurityGroupRuleId.NotFound", "security group rule ID"),
		lingering: map[string]time.Time{},
		released:  map[string]bool{},
	}
	network := region.Network
	v := s.newVPC(network.DefaultVPC, netip.MustParsePrefix(network.VPCs[network.DefaultVPC].CIDR))
	v.IsDefault, v.dnsHostnames = true, true
	v.IPv6 = []ipv6Association{s.newAssociation("vpc", netip.MustParsePrefix("2001:db8::/56"), amazonPool)}
	s.saveVPC(v)
	s.addGroup(v, group{ID: network.DefaultSecurityGroup, Name: defaultGroupName, Description: defaultGroupDescription})
	for _, id := range network.DefaultSubnets {
		given := network.Subnets[id]
		n := s.newSubnet(id, v.ID, given.Zone)
		n.CIDR, n.DefaultForZone, n.PublicIP = given.CIDR, true, true
		n.IPv6 = []ipv6Association{s.newAssociation("subnet", netip.MustParsePrefix(given.IPv6CIDR), "")}
		s.saveSubnet(n)
	}
	s.vpcs.showAll()
	s.subnets.showAll()
	s.groups.showAll()
	s.rules.showAll()
	return s
}

// Actions returns the calls that the service answers.
func (s *Service) Actions() api.Actions {
	actions := api.Actions{
		"DescribeAvailabilityZones": api.Handle(s.describeZones),
		"DescribeNetworkInterfaces": api.Handle(s.describeInterfaces),
		"GetIpamPoolAllocations":    api.Handle(s.poolAllocations),
		"DescribeTags":              api.Handle(s.describeTags),
		"CreateTags":                api.Handle(s.createTags),
		"DeleteTags":                api.Handle(s.deleteTags),

		"CreateVpc":                api.Handle(s.createVPC),
		"DescribeVpcs":             api.Handle(s.describeVPCs),
		"DescribeVpcAttribute":     api.Handle(s.describeVPCAttribute),
		"DescribeRouteTables":      api.Handle(s.describeRouteTables),
		"DescribeNetworkAcls":      api.Handle(s.describeNetworkACLs),
		"ModifyVpcAttribute":       api.Handle(s.modifyVPCAttribute),
		"ModifyVpcTenancy":         api.Handle(s.modifyVPCTenancy),
		"AssociateVpcCidrBlock":    api.Handle(s.associateVPCBlock),
		"DisassociateVpcCidrBlock": api.Handle(s.disassociateVPCBlock),
		"DeleteVpc":                api.Handle(s.deleteVPC),

		"CreateSubnet":                api.Handle(s.createSubnet),
		"DescribeSubnets":             api.Handle(s.describeSubnets),
		"ModifySubnetAttribute":       api.Handle(s.modifySubnetAttribute),
		"AssociateSubnetCidrBlock":    api.Handle(s.associateSubnetBlock),
		"DisassociateSubnetCidrBlock": api.Handle(s.disassociateSubnetBlock),
		"DeleteSubnet":                api.Handle(s.deleteSubnet),

		"CreateSecurityGroup":        api.Handle(s.createGroup),
		"DescribeSecurityGroups":     api.Handle(s.describeGroups),
		"DeleteSecurityGroup":        api.Handle(s.deleteGroup),
		"DescribeSecurityGroupRules": api.Handle(s.describeRules),
		"ModifySecurityGroupRules":   api.Handle(s.modifyRules),
	}
	for suffix, egress := range map[string]bool{"Ingress": false, "Egress": true} {
		d := direction{s, egress}
		actions["AuthorizeSecurityGroup"+suffix] = api.Handle(d.authorize)
		actions["RevokeSecurityGroup"+suffix] = api.Handle(d.revoke)
		actions["UpdateSecurityGroupRuleDescriptions"+suffix] = api.Handle(d.updateDescriptions)
	}
	return actions
}

func (s *Service) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s-%017x", prefix, s.serial)
}
