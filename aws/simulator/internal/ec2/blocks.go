package ec2

import (
	"math/big"
	"net/netip"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

const (
	amazonPool = "Amazon"
	ipamPool   = "IPAM Managed"
)

// Any IPAM pool id is taken to exist, and to hand out blocks from these.
var (
	poolIPv4   = netip.MustParsePrefix("10.128.0.0/9")
	poolIPv6   = netip.MustParsePrefix("3fff::/20")
	amazonIPv6 = netip.MustParsePrefix("2001:db8::/32")
)

type ipv6Association struct {
	ID          string `xml:"associationId"`
	CIDR        string `xml:"ipv6CidrBlock"`
	State       string `xml:"ipv6CidrBlockState>state"`
	Pool        string `xml:"ipv6Pool,omitempty"`
	BorderGroup string `xml:"networkBorderGroup,omitempty"`

	poolID string
}

func (s *Service) newAssociation(owner string, block netip.Prefix, pool string) ipv6Association {
	a := ipv6Association{ID: s.newID(owner + "-cidr-assoc"), CIDR: block.String(), State: "associated", Pool: pool}
	if pool != "" {
		a.BorderGroup = s.region.Name
	}
	return a
}

// blocksOf returns the blocks that are in place.
func blocksOf(associations []ipv6Association) (blocks []string) {
	for _, a := range associations {
		if a.State == "associated" {
			blocks = append(blocks, a.CIDR)
		}
	}
	return blocks
}

// stillAssociating returns the associations as they show while the newest is on its way.
func stillAssociating(associations []ipv6Association) []ipv6Association {
	associations = slices.Clone(associations)
	if last := len(associations) - 1; last >= 0 {
		associations[last].State = "associating"
	}
	return associations
}

// end returns the associations after one of them has ended, and that one.
func (s *Service) end(associations []ipv6Association, id string) ([]ipv6Association, *ipv6Association) {
	i := slices.IndexFunc(associations, func(a ipv6Association) bool { return a.ID == id && a.State == "associated" })
	if i < 0 {
		return nil, nil
	}
	ended := associations[i]
	ended.State = "disassociated"
	if s.region.Holds(doubt.ReleasedBlockGone) {
		return slices.Concat(associations[:i], associations[i+1:]), &ended
	}
	return slices.Replace(slices.Clone(associations), i, i+1, ended), &ended
}

// noSuchAssociation refuses to end an association that is not in place.
func (s *Service) noSuchAssociation(code, id string) error {
	if s.released[id] && s.region.Holds(doubt.SecondReleaseState) {
		return api.Refuse("IncorrectState", "The CIDR block association '%s' is not in the associated state", id)
	}
	return api.Refuse(code, "The CIDR block association ID '%s' does not exist", id)
}

// blockRequest asks for a block by its address, or by its size from a pool.
type blockRequest struct {
	cidr, pool string
	bits       int
}

// blockRules says which blocks may be had.
type blockRules struct {
	ipv6              bool
	shortest, longest int
	rangeCode         string
	// source is where a block of a given size comes from.
	source netip.Prefix
	taken  []string
}

func (r blockRules) grant(in blockRequest) (netip.Prefix, error) {
	var none netip.Prefix
	isLeftToPool := in.pool != "" && in.cidr == ""
	switch {
	case in.pool != "" && !strings.HasPrefix(in.pool, "ipam-pool-"):
		return none, api.Refuse("InvalidIpamPoolId.Malformed", "The pool ID '%s' is malformed", in.pool)
	case in.bits != 0 && !isLeftToPool:
		return none, badCombination("A netmask length needs an IPAM pool, and cannot be used with a CIDR block")
	case in.cidr == "" && in.bits == 0:
		return none, missing("CidrBlock, or an IPAM pool and a netmask length")
	}
	block, err := netip.ParsePrefix(in.cidr)
	if in.cidr == "" {
		block, err = netip.PrefixFrom(r.source.Addr(), in.bits), nil
	}
	switch {
	case err != nil || block.Addr().Is6() != r.ipv6:
		return none, invalid("Value (%s) is not a valid CIDR block.", in.cidr)
	case block.Bits() < r.shortest || block.Bits() > r.longest:
		return none, api.Refuse(r.rangeCode, "The CIDR '%s' is invalid.", block)
	case in.cidr == "":
		return firstFree(r.source, in.bits, r.taken)
	}
	return block.Masked(), nil
}

func firstFree(source netip.Prefix, bits int, taken []string) (netip.Prefix, error) {
	start := source.Addr().AsSlice()
	step := new(big.Int).Lsh(big.NewInt(1), uint(source.Addr().BitLen()-bits))
	for at := new(big.Int).SetBytes(start); ; at.Add(at, step) {
		address, _ := netip.AddrFromSlice(at.FillBytes(make([]byte, len(start)+1))[1:])
		block := netip.PrefixFrom(address, bits)
		if !inside(block, source.String()) {
			return block, api.Refuse("InsufficientCidrBlocks", "The pool has no free /%d block", bits)
		}
		if !overlaps(block, taken...) {
			return block, nil
		}
	}
}

// overlaps and inside skip "", which stands for no block.
func overlaps(block netip.Prefix, others ...string) bool {
	return slices.ContainsFunc(others, func(text string) bool {
		other, _ := netip.ParsePrefix(text)
		return other.Overlaps(block)
	})
}

func inside(block netip.Prefix, parents ...string) bool {
	return slices.ContainsFunc(parents, func(text string) bool {
		parent, _ := netip.ParsePrefix(text)
		return parent.Contains(block.Addr()) && parent.Bits() <= block.Bits()
	})
}
