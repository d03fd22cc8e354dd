package ec2

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
)

// cidrRule says which CIDR blocks an argument takes.
type cidrRule struct {
	ipv6              bool
	shortest, longest int
}

var (
	anyIPv4     = cidrRule{longest: 32}
	anyIPv6     = cidrRule{ipv6: true, longest: 128}
	networkIPv4 = cidrRule{shortest: 16, longest: 28}
	vpcIPv6     = cidrRule{ipv6: true, shortest: 44, longest: 60}
	subnetIPv6  = cidrRule{ipv6: true, shortest: 44, longest: 64}
)

func (r cidrRule) check(text string) error {
	block, err := netip.ParsePrefix(strings.TrimSpace(text))
	isOfVersion := err == nil && block.Addr().Is6() == r.ipv6
	switch {
	case !isOfVersion && r.ipv6:
		return fmt.Errorf("%q is not an IPv6 CIDR block such as 2001:db8::/56", text)
	case !isOfVersion:
		return fmt.Errorf("%q is not an IPv4 CIDR block such as 10.0.0.0/16", text)
	case block != block.Masked():
		return fmt.Errorf("%q has host bits set; the network is %s", text, block.Masked())
	case block.Bits() < r.shortest || block.Bits() > r.longest:
		return fmt.Errorf("%q must be from /%d to /%d", text, r.shortest, r.longest)
	}
	return nil
}

// checkLength takes 0 for left out.
func (r cidrRule) checkLength(bits int) error {
	if bits == 0 {
		return nil
	}
	return resource.Between(r.shortest, r.longest)(bits)
}

// canonicalCIDR is the spelling that EC2 returns.
func canonicalCIDR(text string) string {
	if block, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil {
		return block.String()
	}
	return text
}

// blockSource holds the arguments by which a VPC or a subnet gets its block of one IP version.
type blockSource struct {
	cidr, pool *resource.String
	length     *resource.Int
}

func declareIPv4(doc string, arguments *resource.Arguments) blockSource {
	return blockSource{
		cidr: resource.Declare(&resource.String{
			Name:     "cidr_block",
			Doc:      doc,
			Use:      resource.Filled,
			Check:    networkIPv4.check,
			Standard: canonicalCIDR,
			Changes:  resource.Replacement,
		}, arguments),
		pool: resource.Declare(&resource.String{
			Name:     "ipv4_ipam_pool_id",
			Doc:      "The IPAM pool to take the IPv4 block from, at creation.",
			Standard: resource.AnyCase,
			Changes:  resource.CreateOnly,
		}, arguments),
		length: resource.Declare(&resource.Int{
			Name:        "ipv4_netmask_length",
			Doc:         "The prefix length of the block to take from `ipv4_ipam_pool_id`.",
			CheckNumber: networkIPv4.checkLength,
			Changes:     resource.CreateOnly,
		}, arguments),
	}
}

func declareIPv6(doc string, sizes cidrRule, except string, arguments *resource.Arguments) blockSource {
	return blockSource{
		cidr: resource.Declare(&resource.String{
			Name:         "ipv6_cidr_block",
			Doc:          doc,
			Use:          resource.Filled,
			Check:        sizes.check,
			Standard:     canonicalCIDR,
			Changes:      resource.Now,
			Except:       except,
			UnknownAfter: []resource.Cause{ipv6Moves},
		}, arguments),
		pool: resource.Declare(&resource.String{
			Name:     "ipv6_ipam_pool_id",
			Doc:      "The IPAM pool to take the IPv6 block from.",
			Hidden:   true,
			Standard: resource.AnyCase,
			Changes:  resource.Now,
			Except:   "naming the pool of the present block only changes state",
		}, arguments),
		length: resource.Declare(&resource.Int{
			Name:        "ipv6_netmask_length",
			Doc:         "The prefix length of the block to take from `ipv6_ipam_pool_id`.",
			Hidden:      true,
			CheckNumber: sizes.checkLength,
			Changes:     resource.Now,
			Except:      "adding or dropping it only changes state",
		}, arguments),
	}
}

func (s blockSource) arguments() resource.Arguments {
	return resource.Arguments{s.cidr, s.pool, s.length}
}

func (s blockSource) check(p *resource.Plan) {
	hasLength := s.length.In(p.Config) != 0
	rule := p.About(s.arguments()...)
	rule.Refuse(hasLength && !p.Configured(s.pool), "%s needs %s", s.length.Name, s.pool.Name)
	rule.Refuse(hasLength && p.Configured(s.cidr), "set %s or %s, not both", s.cidr.Name, s.length.Name)
}

// blockRequest is how a call asks for a block: by its address, by its size in a pool, or from Amazon.
type blockRequest struct {
	cidr, pool *string
	length     *int64

	amazon      bool
	borderGroup *string
}

func (s blockSource) request(plan resource.Values) blockRequest {
	return blockRequest{
		cidr:   resource.OrNil(s.cidr.In(plan)),
		pool:   resource.OrNil(s.pool.In(plan)),
		length: resource.OrNil(int64(s.length.In(plan))),
	}
}

func (r blockRequest) isMade() bool { return r.cidr != nil || r.pool != nil || r.amazon }

func (r blockRequest) fits(cidr *string) bool {
	if r.length != nil {
		return strings.HasSuffix(aws.StringValue(cidr), fmt.Sprint("/", *r.length))
	}
	return r.cidr == nil || *r.cidr == canonicalCIDR(aws.StringValue(cidr))
}
