package cloud

import "fmt"

// The objects that every region starts with, beside subnet-0000000a to subnet-0000000f.
const (
	DefaultVPC           = "vpc-00000000"
	DefaultSecurityGroup = "sg-00000000"
)

// Network holds a region's zones, VPCs, subnets and security groups, the last three by id.
type Network struct {
	Zones          []string
	DefaultSubnets []string
	VPCs           map[string]*VPC
	Subnets        map[string]*Subnet
	SecurityGroups map[string]*SecurityGroup
	// CachesUsing names the caches that have a network interface in a subnet or security group, given its id.
	CachesUsing func(id string) []string
}

// VPC is a virtual network.
type VPC struct {
	ID, CIDR string
}

// Subnet is a part of a VPC in one zone. It lacks CIDR when it is IPv6-only, and IPv6CIDR when it is IPv4-only.
type Subnet struct {
	ID, VPC, Zone, CIDR, IPv6CIDR, OutpostARN string
}

// SecurityGroup is a firewall in a VPC. Each VPC has one named "default".
type SecurityGroup struct {
	ID, VPC, Name string
}

func newNetwork(region string) *Network {
	n := &Network{
		VPCs:           map[string]*VPC{DefaultVPC: {ID: DefaultVPC, CIDR: "172.31.0.0/16"}},
		Subnets:        map[string]*Subnet{},
		SecurityGroups: map[string]*SecurityGroup{DefaultSecurityGroup: {ID: DefaultSecurityGroup, VPC: DefaultVPC, Name: "default"}},
		CachesUsing:    func(string) []string { return nil },
	}
	for i, letter := range "abcdef" {
		subnet := &Subnet{
			ID: "subnet-0000000" + string(letter), VPC: DefaultVPC, Zone: region + string(letter),
			CIDR: fmt.Sprintf("172.31.%d.0/20", 16*i), IPv6CIDR: fmt.Sprintf("2001:db8:0:%d::/64", i),
		}
		n.Zones = append(n.Zones, subnet.Zone)
		n.DefaultSubnets = append(n.DefaultSubnets, subnet.ID)
		n.Subnets[subnet.ID] = subnet
	}
	return n
}
