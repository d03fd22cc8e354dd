package ec2

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
)

// VPC is aws_vpc.
func VPC() *resource.Type {
	return &resource.Type{
		Noun:      vpcs.noun,
		Arguments: ofVPC,
		Identity:  resource.Arguments{resource.ID},
		SDK: &schema.Resource{
			Description:   "A VPC: the private network that holds a cache's subnets and security groups.",
			SchemaVersion: 1,
		},

		Plan: planVPC,

		Create: createVPC,
		Read:   readVPC,
		Update: updateVPC,
		Delete: deleteVPC,

		Tags: vpcs.tagging(),
		Lags: true,
	}
}

func planVPC(_ context.Context, p *resource.Plan) error {
	checkVPC(p)
	if p.Creating() {
		return nil
	}
	if tenancy.In(p.Old) != ec2.TenancyDedicated && p.New.Has(tenancy) {
		p.Fix(tenancy)
	}

	ipv6 := vpcIPv6Source
	ipv6.keepStoredLength(p)
	dropsPool := p.Old.Has(ipv6.pool) && !p.New.Has(ipv6.pool)
	p.Expect(ipv6Moves, p.Changes(amazonIPv6, borderGroup) || dropsPool || ipv6.movesByPool(p) || ipv6.movesByAddress(p))
	return nil
}

func checkVPC(p *resource.Plan) {
	ipv4, ipv6, fromAmazon := vpcIPv4Source, vpcIPv6Source, amazonIPv6.In(p.Config)
	ipv4.check(p)
	ipv6.check(p)
	p.About(ipv4.cidr, ipv4.pool).Refuse(p.Creating() && !p.Configured(ipv4.cidr, ipv4.pool),
		"set cidr_block or ipv4_ipam_pool_id")
	p.About(amazonIPv6, ipv6.pool).Refuse(fromAmazon && p.Configured(ipv6.pool),
		"set assign_generated_ipv6_cidr_block or ipv6_ipam_pool_id, not both")
	p.About(ipv6.cidr).Refuse(ipv6.movesByAddress(p) && !p.Configured(ipv6.pool),
		"ipv6_cidr_block needs ipv6_ipam_pool_id")
	p.About(borderGroup).Refuse(p.Configured(borderGroup) && !p.Config.NonZero(amazonIPv6),
		"ipv6_cidr_block_network_border_group needs assign_generated_ipv6_cidr_block")
	p.About(dnsHostnames, dnsSupport).Refuse(dnsHostnames.In(p.Config) && !dnsSupport.In(p.New),
		"enable_dns_hostnames needs enable_dns_support")
}

func createVPC(ctx context.Context, d *resource.Data) error {
	ipv4, ipv6 := vpcIPv4Source.request(d.New), vpcIPv6Request(d.New)
	in := &ec2.CreateVpcInput{
		CidrBlock:                       ipv4.cidr,
		Ipv4IpamPoolId:                  ipv4.pool,
		Ipv4NetmaskLength:               ipv4.length,
		InstanceTenancy:                 resource.OrNil(tenancy.In(d.New)),
		AmazonProvidedIpv6CidrBlock:     &ipv6.amazon,
		Ipv6CidrBlockNetworkBorderGroup: ipv6.borderGroup,
		Ipv6CidrBlock:                   ipv6.cidr,
		Ipv6IpamPoolId:                  ipv6.pool,
		Ipv6NetmaskLength:               ipv6.length,
		TagSpecifications:               tagsOnCreate(d, ec2.ResourceTypeVpc),
	}
	isAsAsked := func(vpc *ec2.Vpc) bool {
		return ipv4.fits(vpc.CidrBlock) &&
			blocksOfVPC(vpc).areAsAsked(ipv6) &&
			asAsked(in.InstanceTenancy, vpc.InstanceTenancy) &&
			taggedAsAsked(d, vpc.Tags)
	}
	err := allocate(ctx, d, converge.Allocation{
		Send: func(ctx context.Context) (string, error) {
			out, err := conn.EC2(d.Client).CreateVpcWithContext(ctx, in)
			if err != nil {
				return "", err
			}
			return aws.StringValue(out.Vpc.VpcId), nil
		},
		Matching: func(ctx context.Context) ([]string, error) { return vpcs.idsWhere(ctx, d.Client, isAsAsked) },
	})
	if err != nil {
		return err
	}
	if err := vpcBlockHolder.awaitNew(ctx, d, ipv6, func(vpc *ec2.Vpc) *string { return vpc.State }); err != nil {
		return err
	}
	return setVPCSwitches(ctx, d)
}

func vpcIPv6Request(plan resource.Values) blockRequest {
	switch {
	case amazonIPv6.In(plan):
		return blockRequest{amazon: true, borderGroup: resource.OrNil(borderGroup.In(plan))}
	case plan.Has(vpcIPv6Source.pool):
		return vpcIPv6Source.request(plan)
	}
	return blockRequest{}
}

func deleteVPC(ctx context.Context, d *resource.Data) error {
	// aws_vpc has no timeouts block, and what still holds it by now is not ours.
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	return vpcs.deleteWhenFree(ctx, d, filter("vpc-id", d.ID()), func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).DeleteVpcWithContext(ctx, &ec2.DeleteVpcInput{VpcId: aws.String(d.ID())})
		return err
	})
}
