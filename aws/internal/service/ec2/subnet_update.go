package ec2

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
)

func updateSubnet(ctx context.Context, d *resource.Data) error {
	var suspended resource.Arguments
	if subnetBlockHolder.isMoving(d) {
		// EC2 keeps hold of a block while a setting depends on it.
		if d.Old.Has(subnetAssociation) {
			suspended = resource.Arguments{assignIPv6, dns64, aaaaRecords}.Where(func(s resource.Spec) bool { return d.Old.NonZero(s) })
		}
		allOff := resource.Block()
		if err := modifySubnet(ctx, d, allOff, suspended); err != nil {
			return err
		}
		if err := subnetBlockHolder.move(ctx, d, subnetIPv6Source.request(d.New)); err != nil {
			return err
		}
		d.Rewrite(suspended...)
	}
	return modifySubnet(ctx, d, d.New, modifiable().Where(func(s resource.Spec) bool {
		if slices.Contains(suspended.Names(), s.Name) {
			return d.New.NonZero(s)
		}
		return d.Changes(s)
	}))
}

// modifySubnet gives some settings their values.
func modifySubnet(ctx context.Context, d *resource.Data, values resource.Values, settings resource.Arguments) error {
	send := func(ctx context.Context, _ *ec2.Subnet, fill func(*ec2.ModifySubnetAttributeInput)) error {
		in := &ec2.ModifySubnetAttributeInput{SubnetId: aws.String(d.ID())}
		fill(in)
		_, err := conn.EC2(d.Client).ModifySubnetAttributeWithContext(ctx, in)
		return err
	}
	var steps []converge.Step[*ec2.Subnet]
	for _, together := range subnetCalls(settings) {
		step := subnetSettings(together).StepTo(values, send)
		if !d.Creating() { // a new subnet may have the value from the start
			step = step.Insist()
		}
		steps = append(steps, step)
	}
	return apply(ctx, subnets.watch(d.Client, d.ID()), steps...)
}

// subnetCalls groups settings as EC2 takes them: one to a call, but for the customer-owned pair.
func subnetCalls(settings resource.Arguments) (calls []resource.Arguments) {
	pair := resource.Arguments{customerIP, customerPool}
	for _, setting := range settings {
		if slices.Contains(pair, setting) {
			calls = append(calls, pair)
		} else {
			calls = append(calls, resource.Arguments{setting})
		}
	}
	return slices.CompactFunc(calls, slices.Equal)
}

var subnetBlockHolder = blockHolder[*ec2.Subnet]{
	kind:        subnets,
	blocks:      blocksOfSubnet,
	source:      subnetIPv6Source,
	association: subnetAssociation,
	onlyOne:     true,
	associate: func(ctx context.Context, d *resource.Data, request blockRequest) (string, error) {
		out, err := conn.EC2(d.Client).AssociateSubnetCidrBlockWithContext(ctx, &ec2.AssociateSubnetCidrBlockInput{
			SubnetId:          aws.String(d.ID()),
			Ipv6CidrBlock:     request.cidr,
			Ipv6IpamPoolId:    request.pool,
			Ipv6NetmaskLength: request.length,
		})
		if err != nil || out.Ipv6CidrBlockAssociation == nil {
			return "", cmp.Or(err, errNoAssociation)
		}
		return aws.StringValue(out.Ipv6CidrBlockAssociation.AssociationId), nil
	},
	disassociate: func(ctx context.Context, d *resource.Data, id string) error {
		in := &ec2.DisassociateSubnetCidrBlockInput{AssociationId: &id}
		_, err := conn.EC2(d.Client).DisassociateSubnetCidrBlockWithContext(ctx, in)
		return err
	},
	noAssociation: "InvalidSubnetCidrBlockAssociationID.NotFound",
}
