package ec2

import (
	"context"
	"fmt"
	"net/netip"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// cidrRule says which CIDR blocks an argument takes.
type cidrRule struct {
	ipv6              bool
	shortest, longest int
}

var (
	anyIPv4     = cidrRule{false, 0, 32}
	anyIPv6     = cidrRule{true, 0, 128}
	networkIPv4 = cidrRule{false, 16, 28}
	vpcIPv6     = cidrRule{true, 44, 60}
	subnetIPv6  = cidrRule{true, 44, 64}
)

func (r cidrRule) check(text string) error {
	block, err := netip.ParsePrefix(strings.TrimSpace(text))
	switch {
	case (err != nil || !block.Addr().Is6()) && r.ipv6:
		return fmt.Errorf("%q is not an IPv6 CIDR block such as 2001:db8::/56", text)
	case (err != nil || !block.Addr().Is4()) && !r.ipv6:
		return fmt.Errorf("%q is not an IPv4 CIDR block such as 10.0.0.0/16", text)
	case block != block.Masked():
		return fmt.Errorf("%q has host bits set; the network is %s", text, block.Masked())
	case block.Bits() < r.shortest || block.Bits() > r.longest:
		return fmt.Errorf("%q must be from /%d to /%d", text, r.shortest, r.longest)
	}
	return nil
}

// argument restricts a top-level string to the rule's blocks, however spelled.
func (r cidrRule) argument(s *schema.Schema) *schema.Schema {
	return attr.Spelled(attr.Checked(s, r.check), func(a, b string) bool { return canonicalCIDR(a) == canonicalCIDR(b) })
}

// netmask is the size of a block to take from an IPAM pool. 0 is unset.
func (r cidrRule) netmask(poolKey string) *schema.Schema {
	s := attr.Optional(schema.TypeInt, "The prefix length of the block to take from `"+poolKey+"`.")
	s.ValidateFunc = func(value any, key string) ([]string, []error) {
		if bits, _ := value.(int); bits != 0 && (bits < r.shortest || bits > r.longest) {
			return nil, []error{fmt.Errorf("%s: %d is not from %d to %d", key, bits, r.shortest, r.longest)}
		}
		return nil, nil
	}
	return s
}

// canonicalCIDR is the spelling that EC2 returns.
func canonicalCIDR(text string) string {
	if block, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil {
		return block.String()
	}
	return text
}

// checkAllocation checks how a VPC or subnet gets its block of one IP version.
func checkAllocation(change attr.Change, cidrKey, poolKey, netmaskKey string) error {
	if !change.Touches(cidrKey, poolKey, netmaskKey) || change.Config.Int(netmaskKey) == 0 {
		return nil
	}
	if !change.Config.Has(poolKey) {
		return fmt.Errorf("%s needs %s", netmaskKey, poolKey)
	}
	if change.Config.Has(cidrKey) {
		return fmt.Errorf("set %s or %s, not both", cidrKey, netmaskKey)
	}
	return nil
}

// movesIPv6Pool reports whether a new IPv6 block is to come from a pool. EC2
// does not say which pool a block came from, so naming the pool of a block that
// is already there, as after an import, changes only state.
func movesIPv6Pool(change attr.Change) bool {
	const pool, netmask = "ipv6_ipam_pool_id", "ipv6_netmask_length"
	resized := change.Changes(netmask) && change.Old.Int(netmask) != 0 && !attr.IsZero(change.New.Value(netmask))
	moved := change.Changes(pool) && (change.Old.Has(pool) || !change.Old.Has("ipv6_cidr_block"))
	return change.New.Has(pool) && (moved || resized)
}

// movesIPv6Block reports whether ipv6_cidr_block is set to another block.
func movesIPv6Block(change attr.Change) bool {
	const key = "ipv6_cidr_block"
	return change.Config.Has(key) && (!change.New.Known(key) || canonicalCIDR(change.New.String(key)) != change.Old.String(key) && change.Changes(key))
}

// keepNetmask drops the diff of a length that hashicorp/aws stored unasked.
func keepNetmask(ctx context.Context, change attr.Change) {
	const key = "ipv6_netmask_length"
	if !change.Creating() && !change.Config.Has(key) && !change.Changes("ipv6_ipam_pool_id") && !movesIPv6Block(change) {
		protocol.Pin(ctx, key, change.Old.Value(key))
	}
}

func forceNew(s *schema.Schema) *schema.Schema {
	s.ForceNew = true
	return s
}

func withDefault(s *schema.Schema, value any) *schema.Schema {
	s.Default = value
	return s
}
