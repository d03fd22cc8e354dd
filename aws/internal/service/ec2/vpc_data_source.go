package ec2

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/resource"
)

var (
	isDefaultVPC = byFlag("default", "Whether it is the region's default VPC.")
	vpcSearch    = search{
		texts: map[string]*resource.String{
			"vpc-id":          byText(resource.ID.Name, "The VPC's id."),
			"cidr":            byBlock(vpcIPv4Source.cidr.Name, "The primary IPv4 block."),
			"dhcp-options-id": byText(dhcpOptions.Name, dhcpOptions.Doc),
			"state":           byText("state", "Only a VPC in this state: `pending` or `available`. As in hashicorp/aws, it is not filled in."),
		},
		flags: map[string]*resource.Bool{"is-default": isDefaultVPC},
	}

	ipv4Blocks = &resource.Blocks{
		Name:    "cidr_block_associations",
		Doc:     "All IPv4 blocks.",
		Use:     resource.ReadOnly,
		Ordered: true,
		Fields:  resource.Arguments{ipv4BlockID, ipv4BlockCIDR, ipv4BlockState},
	}
	ipv4BlockID    = readOnly("association_id", "The association's id.")
	ipv4BlockCIDR  = readOnly("cidr_block", "The block.")
	ipv4BlockState = readOnly("state", "The association's state.")
)

// VPCDataSource is the data source aws_vpc.
func VPCDataSource() *resource.DataSource {
	shown := resource.Shown(
		vpcARN, vpcOwner, tenancy, vpcIPv6Source.cidr, vpcAssociation, mainRouteTable, dnsSupport, dnsHostnames, usageMetrics,
	)
	tags := byTags("Tags that the VPC must have; afterwards, all of its tags.")
	return &resource.DataSource{
		Noun:      vpcs.noun,
		SDK:       described("Finds one VPC."),
		Arguments: append(vpcSearch.with(tags, ipv4Blocks), shown...),
		Read:      lookUpVPC,
	}
}

func lookUpVPC(ctx context.Context, d *resource.Data) error {
	vpc, err := vpcs.only(ctx, d, vpcSearch)
	if err != nil {
		return err
	}
	storeVPC(d, vpc, blocksOfVPC(vpc).own(""))
	d.Store(isDefaultVPC.Is(aws.BoolValue(vpc.IsDefault)), ipv4Blocks.Is(flattenIPv4Blocks(vpc)))
	return storeLookUps(ctx, d, sharedVPCLookUps())
}

func flattenIPv4Blocks(vpc *ec2.Vpc) (blocks []resource.Values) {
	for _, association := range vpc.CidrBlockAssociationSet {
		state := cmp.Or(association.CidrBlockState, &ec2.VpcCidrBlockState{}).State
		blocks = append(blocks, resource.Block(
			ipv4BlockID.Is(aws.StringValue(association.AssociationId)),
			ipv4BlockCIDR.Is(aws.StringValue(association.CidrBlock)),
			ipv4BlockState.Is(aws.StringValue(state)),
		))
	}
	return blocks
}
