package ec2

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// filtered is a data source that takes filter blocks.
func filtered(noun, description string, read lifecycle.Func, fields map[string]*schema.Schema) *lifecycle.DataSource {
	fields["filter"] = &schema.Schema{
		Type: schema.TypeSet, Optional: true, Description: "A filter of EC2's Describe call. All filters must match.",
		Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"name":   attr.Required(schema.TypeString, "The filter's name, such as `tag:Name`."),
			"values": attr.Required(schema.TypeSet, "The values, of which one must match. `*` and `?` are wildcards."),
		}},
	}
	return &lifecycle.DataSource{Noun: noun, Read: read, SDK: &schema.Resource{
		Description: description, Schema: fields, Timeouts: &schema.ResourceTimeout{Read: new(20 * time.Minute)},
	}}
}

// expandFilters joins the filter blocks, the tags, and the arguments that stand
// for a filter, given with its name. A bool filters only when it is true.
func expandFilters(config attr.Object, arguments map[string]string) []*ec2.Filter {
	var filters []*ec2.Filter
	for _, block := range config.Blocks("filter") {
		filters = append(filters, filter(block.String("name"), block.Strings("values")...))
	}
	for key, value := range config.Map("tags") {
		filters = append(filters, filter("tag:"+key, value))
	}
	for key, name := range arguments {
		switch value := config.Value(key); {
		case attr.IsZero(value):
		case value.Type() == cty.Bool:
			filters = append(filters, filter(name, "true"))
		default:
			filters = append(filters, filter(name, canonicalCIDR(config.Folded(key))))
		}
	}
	return filters
}

// only returns the one object that a data source's arguments match.
func only[T any](ctx context.Context, d *lifecycle.Data, k *kind[T], arguments map[string]string) (none T, err error) {
	items, err := k.matching(ctx, d.Client, expandFilters(d.Config, arguments)...)
	switch {
	case err != nil:
		return none, err
	case len(items) == 0:
		return none, fmt.Errorf("no %s in %s matches the arguments", k.Noun, d.Client.Region)
	case len(items) > 1:
		return none, fmt.Errorf("%d %ss match, among them %s; narrow the search to one",
			len(items), k.Noun, strings.Join(k.ids(items)[:min(len(items), 5)], ", "))
	}
	d.SetId(aws.StringValue(k.ID(items[0])))
	return items[0], nil
}

// readOnly takes attributes over from a resource's schema.
func readOnly(fields, from map[string]*schema.Schema, keys ...string) map[string]*schema.Schema {
	for _, key := range keys {
		fields[key] = attr.Computed(from[key].Type, from[key].Description)
	}
	return fields
}

// VPCDataSource is the aws_vpc data source.
func VPCDataSource() *lifecycle.DataSource {
	return filtered("VPC", "Finds one VPC.", readVPCData, readOnly(map[string]*schema.Schema{
		"id":                 attr.Filled(schema.TypeString, "The VPC's id."),
		"cidr_block":         attr.Filled(schema.TypeString, "The primary IPv4 block."),
		"default":            attr.Filled(schema.TypeBool, "Whether it is the region's default VPC. Only `true` narrows the search."),
		"dhcp_options_id":    attr.Filled(schema.TypeString, "The VPC's set of DHCP options."),
		"state":              attr.Filled(schema.TypeString, "`pending` or `available`."),
		"tags":               attr.Filled(schema.TypeMap, "Tags that the VPC must have; afterwards, all of its tags."),
		"instance_tenancy":   attr.Computed(schema.TypeString, "`default` or `dedicated`."),
		"ipv6_cidr_block":    attr.Computed(schema.TypeString, "The IPv6 block."),
		"enable_dns_support": attr.Computed(schema.TypeBool, "Whether Amazon's resolver answers in the VPC."),
		"cidr_block_associations": attr.ComputedObjects(schema.TypeList, "All IPv4 blocks.", map[string]*schema.Schema{
			"association_id": attr.Computed(schema.TypeString, "The association's id."),
			"cidr_block":     attr.Computed(schema.TypeString, "The block."),
			"state":          attr.Computed(schema.TypeString, "The association's state."),
		}),
	}, VPCResource().SDK.Schema, "arn", "owner_id", "ipv6_association_id", "main_route_table_id", "enable_dns_hostnames", "enable_network_address_usage_metrics"))
}

func readVPCData(ctx context.Context, d *lifecycle.Data) error {
	vpc, err := only(ctx, d, vpcs, map[string]string{
		"id": "vpc-id", "cidr_block": "cidr", "default": "is-default", "dhcp_options_id": "dhcp-options-id", "state": "state",
	})
	if err != nil {
		return err
	}
	values, err := lookUpAll(ctx, vpcLookUps(d.Client, d.Id()))
	if err != nil {
		return err
	}
	var blocks []any
	for _, a := range vpc.CidrBlockAssociationSet {
		state := cmp.Or(a.CidrBlockState, &ec2.VpcCidrBlockState{}).State
		blocks = append(blocks, attr.Values{"association_id": a.AssociationId, "cidr_block": a.CidrBlock, "state": state})
	}
	ipv6 := ownIPv6Association(vpc, "")
	maps.Copy(values, flattenVPC(d.Client, vpc))
	maps.Copy(values, attr.Values{
		"default": aws.BoolValue(vpc.IsDefault), "state": vpc.State, "cidr_block_associations": blocks,
		"ipv6_association_id": aws.StringValue(ipv6.AssociationId), "ipv6_cidr_block": aws.StringValue(ipv6.Ipv6CidrBlock),
	})
	return store(d, values, vpc.Tags)
}

// SubnetDataSource is the aws_subnet data source.
func SubnetDataSource() *lifecycle.DataSource {
	return filtered("subnet", "Finds one subnet.", readSubnetData, readOnly(map[string]*schema.Schema{
		"id":                         attr.Filled(schema.TypeString, "The subnet's id."),
		"vpc_id":                     attr.Filled(schema.TypeString, "The VPC that holds the subnet."),
		"availability_zone":          attr.Filled(schema.TypeString, "The zone's name."),
		"availability_zone_id":       attr.Filled(schema.TypeString, "The zone's id."),
		"cidr_block":                 attr.Filled(schema.TypeString, "The IPv4 block."),
		"ipv6_cidr_block":            attr.Filled(schema.TypeString, "The IPv6 block."),
		"default_for_az":             attr.Filled(schema.TypeBool, "Whether it is its zone's default subnet. Only `true` narrows the search."),
		"state":                      attr.Filled(schema.TypeString, "`pending` or `available`."),
		"tags":                       attr.Filled(schema.TypeMap, "Tags that the subnet must have; afterwards, all of its tags."),
		"available_ip_address_count": attr.Computed(schema.TypeInt, "How many IPv4 addresses are free."),
	}, subnetSchema(), "arn", "owner_id", "outpost_arn", "ipv6_native", subnetAssociationKey, assignIPv6Key, dns64Key, aRecordKey, aaaaRecordKey,
		publicIPKey, customerIPKey, customerPoolKey, localInterfaceKey, hostnameTypeKey))
}

func readSubnetData(ctx context.Context, d *lifecycle.Data) error {
	subnet, err := only(ctx, d, subnets, map[string]string{
		"id": "subnet-id", "vpc_id": "vpc-id", "availability_zone": "availability-zone", "availability_zone_id": "availability-zone-id",
		"cidr_block": "cidr-block", "ipv6_cidr_block": "ipv6-cidr-block-association.ipv6-cidr-block", "default_for_az": "default-for-az", "state": "state",
	})
	if err != nil {
		return err
	}
	values := flattenSubnet(subnet)
	maps.Copy(values, attr.Values{
		"default_for_az": aws.BoolValue(subnet.DefaultForAz), "state": subnet.State,
		"available_ip_address_count": aws.Int64Value(subnet.AvailableIpAddressCount),
	})
	return store(d, values, subnet.Tags)
}

// SubnetsDataSource is the aws_subnets data source.
func SubnetsDataSource() *lifecycle.DataSource {
	return filtered("subnets", "Lists the ids of the subnets that match.", readSubnetsData, map[string]*schema.Schema{
		"tags": attr.Filled(schema.TypeMap, "Tags that each subnet must have."),
		"ids":  attr.Computed(schema.TypeList, "The subnets' ids, in EC2's order."),
	})
}

func readSubnetsData(ctx context.Context, d *lifecycle.Data) error {
	found, err := subnets.matching(ctx, d.Client, expandFilters(d.Config, nil)...)
	if err != nil {
		return err
	}
	d.SetId(d.Client.Region)
	// Not sorted: ids[0] must stay the subnet that it was under hashicorp/aws.
	return d.Set("ids", subnets.ids(found))
}

// AvailabilityZonesDataSource is the aws_availability_zones data source.
func AvailabilityZonesDataSource() *lifecycle.DataSource {
	return filtered("availability zones", "Lists the region's availability zones.", readZonesData, map[string]*schema.Schema{
		"all_availability_zones": attr.Optional(schema.TypeBool, "Whether to include zones that the account has not opted in to."),
		"state":                  attr.Checked(attr.Optional(schema.TypeString, "Only zones in this state, such as `available`."), attr.OneOf(ec2.AvailabilityZoneState_Values()...)),
		"exclude_names":          attr.Optional(schema.TypeSet, "Names of zones to leave out."),
		"exclude_zone_ids":       attr.Optional(schema.TypeSet, "Ids of zones to leave out."),
		"names":                  attr.Computed(schema.TypeList, "The zones' names, sorted."),
		"zone_ids":               attr.Computed(schema.TypeList, "The zones' ids, in the order of `names`."),
		"group_names":            attr.Computed(schema.TypeSet, "The groups that the zones belong to."),
	})
}

func readZonesData(ctx context.Context, d *lifecycle.Data) error {
	out, err := conn.EC2(d.Client).DescribeAvailabilityZonesWithContext(ctx, &ec2.DescribeAvailabilityZonesInput{
		AllAvailabilityZones: attr.OrNil(d.Config.Bool("all_availability_zones")),
		Filters:              expandFilters(d.Config, map[string]string{"state": "state"}),
	})
	if err != nil {
		return err
	}
	zones := out.AvailabilityZones
	slices.SortFunc(zones, func(a, b *ec2.AvailabilityZone) int {
		return cmp.Compare(aws.StringValue(a.ZoneName), aws.StringValue(b.ZoneName))
	})
	excluded := func(key string, value *string) bool {
		return slices.ContainsFunc(d.Config.Strings(key), func(text string) bool { return attr.Fold(text) == aws.StringValue(value) })
	}
	var names, ids, groupNames []string
	for _, zone := range zones {
		if !excluded("exclude_names", zone.ZoneName) && !excluded("exclude_zone_ids", zone.ZoneId) {
			names, ids = append(names, aws.StringValue(zone.ZoneName)), append(ids, aws.StringValue(zone.ZoneId))
			groupNames = append(groupNames, aws.StringValue(zone.GroupName))
		}
	}
	d.SetId(d.Client.Region)
	return d.Store(attr.Values{"names": names, "zone_ids": ids, "group_names": groupNames})
}
