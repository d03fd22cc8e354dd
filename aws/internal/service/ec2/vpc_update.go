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

func updateVPC(ctx context.Context, d *resource.Data) error {
	if err := setVPCSwitches(ctx, d); err != nil {
		return err
	}
	if d.Changes(tenancy) {
		if err := endDedicatedTenancy(ctx, d); err != nil {
			return err
		}
	}
	if !vpcBlockHolder.isMoving(d) {
		return nil
	}
	return vpcBlockHolder.move(ctx, d, vpcIPv6Request(d.New))
}

func setVPCSwitches(ctx context.Context, d *resource.Data) error {
	// Host names need DNS support, so they go on after it and off before it.
	switches := vpcSwitches()
	if !dnsSupport.In(d.New) {
		slices.Reverse(switches)
	}
	for _, s := range switches {
		if _, isNew := s.Wanted(d.Change); !isNew {
			continue
		}
		if err := s.set(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

func (s *vpcSwitch) describe(ctx context.Context, d *resource.Data) (*ec2.DescribeVpcAttributeOutput, error) {
	in := &ec2.DescribeVpcAttributeInput{VpcId: aws.String(d.ID()), Attribute: &s.attribute}
	return conn.EC2(d.Client).DescribeVpcAttributeWithContext(ctx, in)
}

func (s *vpcSwitch) set(ctx context.Context, d *resource.Data) error {
	setting := resource.SettingsOf[*ec2.DescribeVpcAttributeOutput, ec2.ModifyVpcAttributeInput](resource.Arguments{s})
	send := func(ctx context.Context, _ *ec2.DescribeVpcAttributeOutput, fill func(*ec2.ModifyVpcAttributeInput)) error {
		in := &ec2.ModifyVpcAttributeInput{VpcId: aws.String(d.ID())}
		fill(in)
		_, err := conn.EC2(d.Client).ModifyVpcAttributeWithContext(ctx, in)
		return err
	}
	step := setting.StepTo(d.New, send)
	if !d.Creating() { // a new VPC may have the value from the start
		step = step.Insist()
	}
	describe := func(ctx context.Context) (*ec2.DescribeVpcAttributeOutput, error) { return s.describe(ctx, d) }
	return apply(ctx, watchThrough(vpcs.noun+" "+d.ID(), describe), step)
}

func endDedicatedTenancy(ctx context.Context, d *resource.Data) error {
	return apply(ctx, vpcs.watch(d.Client, d.ID()), converge.Step[*ec2.Vpc]{
		Name: "setting " + tenancy.Name,
		Send: func(ctx context.Context, vpc *ec2.Vpc) error {
			in := &ec2.ModifyVpcTenancyInput{VpcId: vpc.VpcId, InstanceTenancy: aws.String(ec2.TenancyDefault)}
			_, err := conn.EC2(d.Client).ModifyVpcTenancyWithContext(ctx, in)
			return err
		},
		Shows: func(vpc *ec2.Vpc) bool { return aws.StringValue(vpc.InstanceTenancy) == ec2.TenancyDefault },
	})
}

var vpcBlockHolder = blockHolder[*ec2.Vpc]{
	kind:        vpcs,
	blocks:      blocksOfVPC,
	source:      vpcIPv6Source,
	association: vpcAssociation,
	associate: func(ctx context.Context, d *resource.Data, request blockRequest) (string, error) {
		out, err := conn.EC2(d.Client).AssociateVpcCidrBlockWithContext(ctx, &ec2.AssociateVpcCidrBlockInput{
			VpcId:                           aws.String(d.ID()),
			AmazonProvidedIpv6CidrBlock:     resource.OrNil(request.amazon),
			Ipv6CidrBlockNetworkBorderGroup: request.borderGroup,
			Ipv6CidrBlock:                   request.cidr,
			Ipv6IpamPoolId:                  request.pool,
			Ipv6NetmaskLength:               request.length,
		})
		if err != nil || out.Ipv6CidrBlockAssociation == nil {
			return "", cmp.Or(err, errNoAssociation)
		}
		return aws.StringValue(out.Ipv6CidrBlockAssociation.AssociationId), nil
	},
	disassociate: func(ctx context.Context, d *resource.Data, id string) error {
		_, err := conn.EC2(d.Client).DisassociateVpcCidrBlockWithContext(ctx, &ec2.DisassociateVpcCidrBlockInput{AssociationId: &id})
		return err
	},
	noAssociation: "InvalidVpcCidrBlockAssociationID.NotFound",
}
