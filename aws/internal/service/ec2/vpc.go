package ec2

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

const (
	generatedIPv6Key  = "assign_generated_ipv6_cidr_block"
	vpcAssociationKey = "ipv6_association_id"
	borderGroupKey    = "ipv6_cidr_block_network_border_group"
)

// VPCResource is aws_vpc.
func VPCResource() *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: "VPC"},
		SDK: &schema.Resource{
			Description:   "A VPC: the private network that holds a cache's subnets and security groups.",
			SchemaVersion: 1,
			Schema: map[string]*schema.Schema{
				"cidr_block":          forceNew(networkIPv4.argument(attr.Filled(schema.TypeString, "The IPv4 block, from /16 to /28. It may come from `ipv4_ipam_pool_id` instead."))),
				"ipv4_ipam_pool_id":   attr.Optional(schema.TypeString, "The IPAM pool to take the IPv4 block from, at creation."),
				"ipv4_netmask_length": networkIPv4.netmask("ipv4_ipam_pool_id"),
				"instance_tenancy": withDefault(attr.Keyword(attr.Optional(schema.TypeString,
					"`default` or `dedicated`. Going to `dedicated` replaces the VPC."), ec2.TenancyDefault, ec2.TenancyDedicated), ec2.TenancyDefault),

				"enable_dns_support":                   withDefault(attr.Optional(schema.TypeBool, "Whether Amazon's resolver answers in the VPC. Defaults to true."), true),
				"enable_dns_hostnames":                 attr.Filled(schema.TypeBool, "Whether instances get public DNS names. Off in a new VPC."),
				"enable_network_address_usage_metrics": attr.Filled(schema.TypeBool, "Whether CloudWatch gets metrics of address usage. Off in a new VPC."),

				generatedIPv6Key:      attr.Optional(schema.TypeBool, "Whether to ask Amazon for a /56 IPv6 block."),
				borderGroupKey:        attr.Filled(schema.TypeString, "The location from which Amazon's IPv6 block is advertised."),
				"ipv6_cidr_block":     vpcIPv6.argument(attr.Filled(schema.TypeString, "The IPv6 block. Set it only to choose one from `ipv6_ipam_pool_id`.")),
				"ipv6_ipam_pool_id":   attr.Optional(schema.TypeString, "The IPAM pool to take the IPv6 block from."),
				"ipv6_netmask_length": vpcIPv6.netmask("ipv6_ipam_pool_id"),

				"arn":                       attr.Computed(schema.TypeString, "The VPC's ARN."),
				"owner_id":                  attr.Computed(schema.TypeString, "The account that owns the VPC."),
				"dhcp_options_id":           attr.Computed(schema.TypeString, "The VPC's set of DHCP options."),
				vpcAssociationKey:           attr.Computed(schema.TypeString, "The id of the IPv6 block's association."),
				"main_route_table_id":       attr.Computed(schema.TypeString, "The main route table."),
				"default_route_table_id":    attr.Computed(schema.TypeString, "The same as `main_route_table_id`."),
				"default_network_acl_id":    attr.Computed(schema.TypeString, "The network ACL that came with the VPC."),
				"default_security_group_id": attr.Computed(schema.TypeString, "The security group that came with the VPC."),
			},
			CustomizeDiff: customdiff.Sequence(checkVPC, lifecycle.CreateOnly("ipv4_ipam_pool_id", "ipv4_netmask_length"), planVPC),
		},
		Create: createVPC, Read: readVPC, Update: updateVPC, Delete: deleteVPC,
		Import:   lifecycle.StartEmpty("ipv6_cidr_block", borderGroupKey),
		Identity: []string{"id"},
		Tags:     tagging,
		Lags:     true,
	}
}

func checkVPC(_ context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	config := change.Config
	switch {
	case change.Creating() && !config.Has("cidr_block") && !config.Has("ipv4_ipam_pool_id"):
		return errors.New("set cidr_block or ipv4_ipam_pool_id")
	case change.Touches(generatedIPv6Key, "ipv6_ipam_pool_id") && config.Bool(generatedIPv6Key) && config.Has("ipv6_ipam_pool_id"):
		return fmt.Errorf("set %s or ipv6_ipam_pool_id, not both", generatedIPv6Key)
	case movesIPv6Block(change) && config.Known("ipv6_cidr_block") && !config.Has("ipv6_ipam_pool_id"):
		return errors.New("ipv6_cidr_block needs ipv6_ipam_pool_id")
	case change.Touches(borderGroupKey) && config.Has(borderGroupKey) && attr.IsZero(config.Value(generatedIPv6Key)):
		return fmt.Errorf("%s needs %s", borderGroupKey, generatedIPv6Key)
	case change.Touches("enable_dns_hostnames", "enable_dns_support") && config.Bool("enable_dns_hostnames") &&
		config.Has("enable_dns_support") && !config.Bool("enable_dns_support"):
		return errors.New("enable_dns_hostnames needs enable_dns_support")
	}
	return errors.Join(
		checkAllocation(change, "cidr_block", "ipv4_ipam_pool_id", "ipv4_netmask_length"),
		checkAllocation(change, "ipv6_cidr_block", "ipv6_ipam_pool_id", "ipv6_netmask_length"))
}

func planVPC(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change := attr.ChangeOf(d)
	if change.Creating() {
		return nil
	}
	const tenancy = "instance_tenancy"
	if change.Old.Folded(tenancy) != ec2.TenancyDedicated && (change.New.Folded(tenancy) == ec2.TenancyDedicated || !change.New.Known(tenancy)) {
		protocol.Replace(ctx, tenancy, "can be changed in place only to default")
	}
	keepNetmask(ctx, change)
	return lifecycle.UnknownIf(movesVPCIPv6(change), vpcAssociationKey, "ipv6_cidr_block", borderGroupKey)(ctx, d, meta)
}

func movesVPCIPv6(change attr.Change) bool {
	dropsPool := change.Old.Has("ipv6_ipam_pool_id") && !change.New.Has("ipv6_ipam_pool_id")
	movesGroup := change.Config.Has(borderGroupKey) && change.Changes(borderGroupKey)
	return change.Changes(generatedIPv6Key) || movesGroup || dropsPool || movesIPv6Pool(change) || movesIPv6Block(change)
}

func createVPC(ctx context.Context, d *lifecycle.Data) error {
	ipv6 := expandVPCIPv6(d)
	in := &ec2.CreateVpcInput{
		CidrBlock:                       attr.OrNil(canonicalCIDR(d.New.String("cidr_block"))),
		Ipv4IpamPoolId:                  attr.OrNil(d.New.String("ipv4_ipam_pool_id")),
		Ipv4NetmaskLength:               attr.OrNil(d.New.Int64("ipv4_netmask_length")),
		InstanceTenancy:                 attr.OrNil(d.New.Folded("instance_tenancy")),
		AmazonProvidedIpv6CidrBlock:     aws.Bool(aws.BoolValue(ipv6.AmazonProvidedIpv6CidrBlock)),
		Ipv6CidrBlockNetworkBorderGroup: ipv6.Ipv6CidrBlockNetworkBorderGroup,
		Ipv6CidrBlock:                   ipv6.Ipv6CidrBlock,
		Ipv6IpamPoolId:                  ipv6.Ipv6IpamPoolId,
		Ipv6NetmaskLength:               ipv6.Ipv6NetmaskLength,
		TagSpecifications:               tagsOnCreate(d, ec2.ResourceTypeVpc),
	}
	isAsAsked := func(vpc *ec2.Vpc) bool {
		return blockRequest{cidr: in.CidrBlock, length: in.Ipv4NetmaskLength}.fits(aws.StringValue(vpc.CidrBlock)) &&
			vpcBlockRequest(ipv6).explains(blocksOfVPC(vpc), wantsIPv6(ipv6)) &&
			asAsked(in.InstanceTenancy, vpc.InstanceTenancy) &&
			taggedAsAsked(d, vpc.Tags)
	}
	err := creation{
		send: func(ctx context.Context) (string, error) {
			out, err := conn.EC2(d.Client).CreateVpcWithContext(ctx, in)
			if err != nil {
				return "", err
			}
			return aws.StringValue(out.Vpc.VpcId), nil
		},
		matching: func(ctx context.Context) ([]string, error) { return vpcs.idsWhere(ctx, d.Client, isAsAsked) },
	}.store(ctx, d)
	if err != nil {
		return err
	}
	err = waitUntil(ctx, d, vpcs, "the VPC to be available", func(vpc *ec2.Vpc) (string, bool, error) {
		if state := aws.StringValue(vpc.State); state != ec2.VpcStateAvailable || !wantsIPv6(ipv6) {
			return state, state == ec2.VpcStateAvailable, nil
		}
		return isAssociated(blocksOfVPC(vpc), "")
	})
	if err != nil {
		return err
	}
	return setVPCAttributes(ctx, d, func(key string) bool { return key == "enable_dns_support" })
}

func updateVPC(ctx context.Context, d *lifecycle.Data) error {
	if err := setVPCAttributes(ctx, d, d.Old.Bool); err != nil {
		return err
	}
	if d.Old.Folded("instance_tenancy") == ec2.TenancyDedicated && d.New.Folded("instance_tenancy") != ec2.TenancyDedicated {
		in := &ec2.ModifyVpcTenancyInput{VpcId: aws.String(d.Id()), InstanceTenancy: aws.String(ec2.TenancyDefault)}
		if _, err := conn.EC2(d.Client).ModifyVpcTenancyWithContext(ctx, in); err != nil {
			return err
		}
	}
	if !movesVPCIPv6(d.Change) {
		return nil
	}
	return moveVPCIPv6(ctx, d)
}

// setVPCAttributes makes one call for each switch that differs, as EC2 requires.
// Host names need DNS support, so they go off before it and on after it.
func setVPCAttributes(ctx context.Context, d *lifecycle.Data, was func(key string) bool) error {
	switches := vpcSwitches()
	if !d.New.Bool("enable_dns_support") {
		slices.Reverse(switches)
	}
	for _, s := range switches {
		if !d.New.Known(s.key) || d.New.Bool(s.key) == was(s.key) {
			continue
		}
		in := &ec2.ModifyVpcAttributeInput{VpcId: aws.String(d.Id())}
		*s.request(in) = flag(d.New.Bool(s.key))
		err := onceVisible(ctx, func(ctx context.Context) error {
			_, err := conn.EC2(d.Client).ModifyVpcAttributeWithContext(ctx, in)
			return err
		})
		if err != nil {
			return fmt.Errorf("setting %s: %w", s.key, err)
		}
	}
	return nil
}

func expandVPCIPv6(d *lifecycle.Data) *ec2.AssociateVpcCidrBlockInput {
	in := &ec2.AssociateVpcCidrBlockInput{VpcId: aws.String(d.Id())}
	if d.New.Bool(generatedIPv6Key) {
		in.AmazonProvidedIpv6CidrBlock = aws.Bool(true)
		in.Ipv6CidrBlockNetworkBorderGroup = attr.OrNil(d.New.String(borderGroupKey))
	} else if in.Ipv6IpamPoolId = attr.OrNil(d.New.String("ipv6_ipam_pool_id")); in.Ipv6IpamPoolId != nil {
		in.Ipv6CidrBlock = attr.OrNil(canonicalCIDR(d.New.String("ipv6_cidr_block")))
		in.Ipv6NetmaskLength = attr.OrNil(d.New.Int64("ipv6_netmask_length"))
	}
	return in
}

func wantsIPv6(in *ec2.AssociateVpcCidrBlockInput) bool {
	return in.AmazonProvidedIpv6CidrBlock != nil || in.Ipv6IpamPoolId != nil
}

func vpcBlockRequest(in *ec2.AssociateVpcCidrBlockInput) blockRequest {
	return blockRequest{
		cidr:   in.Ipv6CidrBlock,
		length: in.Ipv6NetmaskLength,
		amazon: in.AmazonProvidedIpv6CidrBlock != nil,
	}
}

func moveVPCIPv6(ctx context.Context, d *lifecycle.Data) error {
	api := conn.EC2(d.Client)
	holder := blockHolder[*ec2.Vpc]{
		d:      d,
		kind:   vpcs,
		blocks: blocksOfVPC,
		key:    vpcAssociationKey,
	}
	if old := d.Old.String(vpcAssociationKey); old != "" {
		err := holder.release(ctx, old, "InvalidVpcCidrBlockAssociationID.NotFound", func(ctx context.Context) error {
			_, err := api.DisassociateVpcCidrBlockWithContext(ctx, &ec2.DisassociateVpcCidrBlockInput{AssociationId: &old})
			return err
		})
		if err != nil {
			return err
		}
	}
	in := expandVPCIPv6(d)
	if !wantsIPv6(in) {
		return nil
	}
	return holder.associate(ctx, vpcBlockRequest(in), func(ctx context.Context) (string, error) {
		out, err := api.AssociateVpcCidrBlockWithContext(ctx, in)
		if err != nil || out.Ipv6CidrBlockAssociation == nil {
			return "", cmp.Or(err, errNoAssociation)
		}
		return aws.StringValue(out.Ipv6CidrBlockAssociation.AssociationId), nil
	})
}

func deleteVPC(ctx context.Context, d *lifecycle.Data) error {
	// aws_vpc has no timeouts block, and what still holds it by now is not ours.
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	return deleteWhenFree(ctx, d, vpcs, "vpc-id", func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).DeleteVpcWithContext(ctx, &ec2.DeleteVpcInput{VpcId: aws.String(d.Id())})
		return err
	})
}
