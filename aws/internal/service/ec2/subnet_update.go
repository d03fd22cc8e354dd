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
	changed := modifiable().Where(func(s resource.Spec) bool { return d.Changes(s) })
	if !subnetBlockHolder.isMoving(d) {
		return modifySubnet(ctx, d, d.New, changed)
	}

	// EC2 keeps hold of a block while a setting depends on it.
	var dependants resource.Arguments
	if d.Old.Has(subnetAssociation) {
		dependants = resource.Arguments{assignIPv6, dns64, aaaaRecords}
	}
	d.Rewrite(dependants...)
	allOff := resource.Block()
	if err := modifySubnet(ctx, d, allOff, dependants); err != nil {
		return err
	}
	if err := subnetBlockHolder.move(ctx, d, subnetIPv6Source.request(d.New)); err != nil {
		return err
	}
	return modifySubnet(ctx, d, d.New, slices.Concat(dependants, changed))
}

// modifySubnet gives some settings their values. EC2 takes one to a call, but for the customer-owned pair.
func modifySubnet(ctx context.Context, d *resource.Data, values resource.Values, settings resource.Arguments) error {
	send := func(ctx context.Context, fill func(*ec2.ModifySubnetAttributeInput)) error {
		in := &ec2.ModifySubnetAttributeInput{SubnetId: aws.String(d.ID())}
		fill(in)
		_, err := conn.EC2(d.Client).ModifySubnetAttributeWithContext(ctx, in)
		return err
	}
	pair := resource.Arguments{customerIP, customerPool}
	var steps []converge.Step[*ec2.Subnet]
	for _, setting := range settings {
		together := resource.Arguments{setting}
		if slices.Contains(pair, setting) {
			together = pair
		}
		steps = append(steps, subnetSettings(together).StepTo(values, send))
	}
	return apply(ctx, subnets.watch(d.Client, d.ID()), steps...)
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
