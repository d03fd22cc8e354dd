package cloud

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
)

// Network holds a region's zones, VPCs, subnets and security groups, the last three by id.
type Network struct {
	Zones                []string
	DefaultVPC           string
	DefaultSecurityGroup string
	DefaultSubnets       []string
	VPCs                 map[string]*VPC
	Subnets              map[string]*Subnet
	SecurityGroups       map[string]*SecurityGroup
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

// NewNetwork returns what a region starts with. Seed 0 gives the zones a to f and ids that are easy to write down,
// such as subnet-0000000a. Any other gives random ids, and zones with a gap, as some regions have.
func NewNetwork(region string, seed uint64) *Network {
	letters := "abcdef"
	id := func(prefix string, last rune) string { return fmt.Sprintf("%s-0000000%c", prefix, last) }
	if seed != 0 {
		dice := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(region))))) //nolint:gosec // must be repeatable
		letters = "acd"
		id = func(prefix string, _ rune) string { return fmt.Sprintf("%s-%017x", prefix, dice.Uint64()) }
	}
	vpc, group := id("vpc", '0'), id("sg", '0')
	n := &Network{
		DefaultVPC:           vpc,
		DefaultSecurityGroup: group,
		VPCs:                 map[string]*VPC{vpc: {ID: vpc, CIDR: "172.31.0.0/16"}},
		Subnets:              map[string]*Subnet{},
		SecurityGroups:       map[string]*SecurityGroup{group: {ID: group, VPC: vpc, Name: "default"}},
		CachesUsing:          func(string) []string { return nil },
	}
	for i, letter := range letters {
		subnet := &Subnet{
			ID: id("subnet", letter), VPC: vpc, Zone: region + string(letter),
			CIDR: fmt.Sprintf("172.31.%d.0/20", 16*i), IPv6CIDR: fmt.Sprintf("2001:db8:0:%d::/64", i),
		}
		n.Zones = append(n.Zones, subnet.Zone)
		n.DefaultSubnets = append(n.DefaultSubnets, subnet.ID)
		n.Subnets[subnet.ID] = subnet
	}
	return n
}
