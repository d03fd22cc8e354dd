package ec2

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/resource"
)

// SubnetDataSource is the data source aws_subnet.
func SubnetDataSource() *resource.DataSource {
	isDefault := byFlag("default_for_az", "Whether it is its zone's default subnet.")
	state := byText("state", "`pending` or `available`.")
	subnetSearch := search{
		texts: map[string]*resource.String{
			"subnet-id":            byText(resource.ID.Name, "The subnet's id."),
			"vpc-id":               byText(subnetVPC.Name, subnetVPC.Doc),
			"availability-zone":    byText(zoneName.Name, "The zone's name."),
			"availability-zone-id": byText(zoneID.Name, "The zone's id."),
			"cidr-block":           byBlock(subnetIPv4Source.cidr.Name, "The IPv4 block."),
			"state":                state,

			"ipv6-cidr-block-association.ipv6-cidr-block": byBlock(subnetIPv6Source.cidr.Name, "The IPv6 block."),
		},
		flags: map[string]*resource.Bool{"default-for-az": isDefault},
	}
	tags := byTags("Tags that the subnet must have; afterwards, all of its tags.")
	freeAddresses := &resource.Int{Name: "available_ip_address_count", Doc: "How many IPv4 addresses are free.", Use: resource.ReadOnly}
	return &resource.DataSource{
		Noun: subnets.noun,
		SDK:  described("Finds one subnet."),
		Arguments: slices.Concat(
			subnetSearch.with(tags, freeAddresses),
			resource.Shown(subnetARN, subnetOwner, outpost, ipv6Only, subnetAssociation),
			resource.Shown(modifiable()...),
		),
		Read: func(ctx context.Context, d *resource.Data) error {
			subnet, err := subnets.only(ctx, d, subnetSearch)
			if err != nil {
				return err
			}
			storeSubnet(d, subnet)
			d.Store(
				isDefault.Is(aws.BoolValue(subnet.DefaultForAz)),
				state.IfShown(subnet.State),
				freeAddresses.Is(int(aws.Int64Value(subnet.AvailableIpAddressCount))),
			)
			return nil
		},
	}
}

// SubnetsDataSource is the data source aws_subnets.
func SubnetsDataSource() *resource.DataSource {
	// They are not sorted: ids[0] must stay the subnet that it was under hashicorp/aws.
	ids := &resource.Strings{Name: "ids", Doc: "The subnets' ids, in EC2's order.", Use: resource.ReadOnly, Ordered: true}
	return &resource.DataSource{
		Noun:      "subnets",
		SDK:       described("Lists the ids of the subnets that match."),
		Arguments: search{}.with(byTags("Tags that each subnet must have."), ids),
		Read: func(ctx context.Context, d *resource.Data) error {
			found, err := subnets.matching(ctx, d.Client, search{}.filters(d.Config)...)
			if err != nil {
				return err
			}
			d.SetID(d.Client.Region)
			d.Store(ids.Is(subnets.ids(found)))
			return nil
		},
	}
}
