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

// Subnet is aws_subnet.
func Subnet() *resource.Type {
	return &resource.Type{
		Noun:      subnets.noun,
		Arguments: ofSubnet,
		Identity:  resource.Arguments{resource.ID},
		SDK: &schema.Resource{
			Description:   "A subnet: a block of a VPC's addresses in one availability zone.",
			SchemaVersion: 1,
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(10 * time.Minute),
				Delete: schema.DefaultTimeout(20 * time.Minute),
			},
		},

		Plan:           planSubnet,
		CheckSuccessor: checkSubnetSuccessor,

		Create: createSubnet,
		Read:   readSubnet,
		Update: updateSubnet,
		Delete: deleteSubnet,

		Tags: subnets.tagging(),
		Lags: true,
	}
}

func planSubnet(_ context.Context, p *resource.Plan) error {
	checkSubnet(p)
	if p.Creating() {
		return nil
	}
	ipv6 := subnetIPv6Source
	moves := func() bool { return ipv6.movesByAddress(p) || ipv6.movesByPool(p) }
	ipv6.keepStoredLength(p)
	if ipv6Only.In(p.Old) && moves() {
		p.Fix(ipv6.arguments()...) // it cannot be without a block for a moment
	}
	p.Expect(ipv6Moves, moves())
	return nil
}

func checkSubnet(p *resource.Plan) {
	ipv4, ipv6, config := subnetIPv4Source, subnetIPv6Source, p.Config
	ipv4.check(p)
	ipv6.check(p)
	if p.Creating() {
		p.About(zoneName, zoneID).Refuse(p.Configured(zoneName) && p.Configured(zoneID),
			"set availability_zone or availability_zone_id, not both")
		p.About(ipv4.cidr, ipv4.pool, ipv6Only).Refuse(!p.Configured(ipv4.cidr, ipv4.pool) && !ipv6Only.In(config),
			"set cidr_block or ipv4_ipam_pool_id, unless ipv6_native is true")
	}
	p.About(ipv6Only, ipv4.cidr).Refuse(ipv6Only.In(config) && p.Configured(ipv4.cidr),
		"an ipv6_native subnet takes no cidr_block")

	isHalfSet := customerIP.In(config) != p.Configured(customerPool)
	lacksOutpost := customerIP.In(config) && !p.Configured(outpost)
	p.About(customerIP, customerPool, outpost).Refuse(isHalfSet || lacksOutpost,
		"map_customer_owned_ip_on_launch and customer_owned_ipv4_pool go together, and need outpost_arn")

	hasIPv6 := p.Configured(ipv6.cidr, ipv6.pool) || p.Old.Has(ipv6.cidr)
	for _, needsIt := range []*resource.Bool{ipv6Only, &assignIPv6.Arg} {
		p.About(needsIt).Refuse(needsIt.In(config) && !hasIPv6, "%s needs ipv6_cidr_block or ipv6_ipam_pool_id", needsIt.Name)
	}
}

func createSubnet(ctx context.Context, d *resource.Data) error {
	ipv4, ipv6 := subnetIPv4Source.request(d.New), subnetIPv6Source.request(d.New)
	in := &ec2.CreateSubnetInput{
		VpcId:              aws.String(subnetVPC.In(d.New)),
		AvailabilityZone:   resource.OrNil(zoneName.In(d.New)),
		AvailabilityZoneId: resource.OrNil(zoneID.In(d.New)),
		OutpostArn:         resource.OrNil(outpost.In(d.New)),
		CidrBlock:          ipv4.cidr,
		Ipv4IpamPoolId:     ipv4.pool,
		Ipv4NetmaskLength:  ipv4.length,
		Ipv6CidrBlock:      ipv6.cidr,
		Ipv6IpamPoolId:     ipv6.pool,
		Ipv6NetmaskLength:  ipv6.length,
		Ipv6Native:         resource.OrNil(ipv6Only.In(d.New)),
		TagSpecifications:  tagsOnCreate(d, ec2.ResourceTypeSubnet),
	}
	isAsAsked := func(subnet *ec2.Subnet) bool {
		return ipv4.fits(subnet.CidrBlock) &&
			blocksOfSubnet(subnet).areAsAsked(ipv6) &&
			aws.BoolValue(in.Ipv6Native) == aws.BoolValue(subnet.Ipv6Native) &&
			asAsked(in.AvailabilityZone, subnet.AvailabilityZone) &&
			asAsked(in.AvailabilityZoneId, subnet.AvailabilityZoneId) &&
			asAsked(in.OutpostArn, subnet.OutpostArn) &&
			taggedAsAsked(d, subnet.Tags)
	}
	err := allocate(ctx, d, converge.Allocation{
		Send: func(ctx context.Context) (string, error) {
			out, err := conn.EC2(d.Client).CreateSubnetWithContext(ctx, in)
			if err != nil {
				return "", err
			}
			return aws.StringValue(out.Subnet.SubnetId), nil
		},
		Matching: func(ctx context.Context) ([]string, error) {
			return subnets.idsWhere(ctx, d.Client, isAsAsked, filter("vpc-id", *in.VpcId))
		},
		// No two subnets of a VPC can have the same block, but a pool would hand out another.
		Unique: ipv4.cidr != nil || ipv6.cidr != nil,
	})
	if err != nil {
		return err
	}
	if err := subnetBlockHolder.awaitNew(ctx, d, ipv6, func(subnet *ec2.Subnet) *string { return subnet.State }); err != nil {
		return err
	}
	// Even those that are off: an IPv6-only subnet may start with some of them on.
	return modifySubnet(ctx, d, d.New, modifiable().Where(func(s resource.Spec) bool { return d.New.Known(s) }))
}

func readSubnet(ctx context.Context, d *resource.Data) error {
	subnet, err := subnets.get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	storeSubnet(d, subnet)
	return nil
}

// storeSubnet stores what the resource and the data source share.
func storeSubnet(d *resource.Data, subnet *ec2.Subnet) {
	block := blocksOfSubnet(subnet).own("")
	d.Store(
		subnetARN.IfShown(subnet.SubnetArn),
		subnetOwner.IfShown(subnet.OwnerId),
		subnetVPC.IfShown(subnet.VpcId),
		zoneName.IfShown(subnet.AvailabilityZone),
		zoneID.IfShown(subnet.AvailabilityZoneId),
		outpost.Is(aws.StringValue(subnet.OutpostArn)),
		ipv6Only.Is(aws.BoolValue(subnet.Ipv6Native)),
		subnetIPv4Source.cidr.Is(aws.StringValue(subnet.CidrBlock)),
		subnetIPv6Source.cidr.Is(block.cidr),
		subnetAssociation.Is(block.id),
	)
	subnetSettings(ofSubnet).Store(d, subnet)
	d.StoreTags(flattenTags(subnet.Tags))
}

func deleteSubnet(ctx context.Context, d *resource.Data) error {
	return subnets.deleteWhenFree(ctx, d, filter("subnet-id", d.ID()), func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).DeleteSubnetWithContext(ctx, &ec2.DeleteSubnetInput{SubnetId: aws.String(d.ID())})
		return err
	})
}
