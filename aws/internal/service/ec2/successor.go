package ec2

import (
	"context"
	"net/netip"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
)

// This file holds what a replacement checks of a subnet or a security group before it deletes the old one.

func checkSubnetSuccessor(ctx context.Context, s *resource.Succession) {
	checkZoneExists(ctx, s)
	vpcID := subnetVPC.In(s.New)
	if len(s.Named(ctx, subnetVPC)) == 0 {
		return
	}
	vpc, err := vpcs.get(ctx, s.Client, vpcID)
	if !s.Answered("the VPC "+vpcID, err) {
		return
	}
	wanted, err := netip.ParsePrefix(subnetIPv4Source.cidr.In(s.New))
	if err != nil {
		return // it is left to a pool, or not known yet
	}
	holdsIt := func(association *ec2.VpcCidrBlockAssociation) bool {
		block, _ := netip.ParsePrefix(aws.StringValue(association.CidrBlock))
		return block.Overlaps(wanted) && block.Bits() <= wanted.Bits()
	}
	// Another provider may add a block to the VPC in the same apply, which the message allows for.
	s.Refuse(len(vpc.CidrBlockAssociationSet) > 0 && !slices.ContainsFunc(vpc.CidrBlockAssociationSet, holdsIt),
		"cidr_block %s is in no block of %s. Correct it, or give the VPC that block first.", wanted, vpcID)

	neighbours, err := subnets.matching(ctx, s.Client, filter("vpc-id", vpcID))
	if !s.Answered("the subnets of "+vpcID, err) {
		return
	}
	for _, other := range neighbours {
		block, _ := netip.ParsePrefix(aws.StringValue(other.CidrBlock))
		id := aws.StringValue(other.SubnetId)
		s.Refuse(block.Overlaps(wanted) && s.Stays(ctx, id), "cidr_block %s overlaps %s of %s. Choose another.", wanted, block, id)
	}
}

func checkZoneExists(ctx context.Context, s *resource.Succession) {
	for argument, filterName := range map[*resource.String]string{zoneName: "zone-name", zoneID: "zone-id"} {
		if !s.Differs(argument) {
			continue
		}
		in := &ec2.DescribeAvailabilityZonesInput{Filters: []*ec2.Filter{filter(filterName, argument.In(s.New))}}
		out, err := conn.EC2(s.Client).DescribeAvailabilityZonesWithContext(ctx, in)
		if s.Answered("the zone "+argument.In(s.New), err) {
			s.Refuse(len(out.AvailabilityZones) == 0, "%s %s is not a zone of %s.", argument.Name, argument.In(s.New), s.Client.Region)
		}
	}
}

func checkGroupSuccessor(ctx context.Context, s *resource.Succession) {
	name, vpcID := groupNaming.Name.In(s.New), groupVPC.In(s.New)
	if name == "" || !s.New.Known(groupVPC) {
		return
	}
	namesakes, err := groupsNamed(ctx, s.Client, vpcID, name, func(*ec2.SecurityGroup) bool { return true })
	if !s.Answered("the name "+name, err) {
		return
	}
	for _, id := range namesakes {
		s.Refuse(s.Stays(ctx, id), "name %q is that of %s. Choose another, or import that one.", name, id)
	}
}
