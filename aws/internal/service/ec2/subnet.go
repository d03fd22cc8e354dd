package ec2

import (
	"context"
	"errors"
	"fmt"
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
	assignIPv6Key        = "assign_ipv6_address_on_creation"
	dns64Key             = "enable_dns64"
	aRecordKey           = "enable_resource_name_dns_a_record_on_launch"
	aaaaRecordKey        = "enable_resource_name_dns_aaaa_record_on_launch"
	publicIPKey          = "map_public_ip_on_launch"
	customerIPKey        = "map_customer_owned_ip_on_launch"
	customerPoolKey      = "customer_owned_ipv4_pool"
	localInterfaceKey    = "enable_lni_at_device_index"
	hostnameTypeKey      = "private_dns_hostname_type_on_launch"
	subnetAssociationKey = "ipv6_cidr_block_association_id"
)

// SubnetResource is aws_subnet.
func SubnetResource() *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: "subnet"},
		SDK: &schema.Resource{
			Description:   "A subnet: a block of a VPC's addresses in one availability zone.",
			SchemaVersion: 1,
			Schema:        subnetSchema(),
			Timeouts:      &schema.ResourceTimeout{Create: new(10 * time.Minute), Delete: new(20 * time.Minute)},
			CustomizeDiff: customdiff.Sequence(checkSubnet, lifecycle.CreateOnly("ipv4_ipam_pool_id", "ipv4_netmask_length"), planSubnet),
		},
		Create: createSubnet, Read: readSubnet, Update: updateSubnet, Delete: deleteSubnet,
		Import:   lifecycle.StartEmpty("cidr_block", "ipv6_cidr_block", hostnameTypeKey),
		Identity: []string{"id"},
		Tags:     tagging,
		Lags:     true,
	}
}

func subnetSchema() map[string]*schema.Schema {
	off := func(description string) *schema.Schema {
		return withDefault(attr.Optional(schema.TypeBool, description), false)
	}
	return map[string]*schema.Schema{
		"vpc_id":               forceNew(attr.AnyCase(attr.Required(schema.TypeString, "The VPC that holds the subnet."))),
		"availability_zone":    forceNew(attr.AnyCase(attr.Filled(schema.TypeString, "The zone, by name. Without it or `availability_zone_id`, AWS picks one."))),
		"availability_zone_id": forceNew(attr.AnyCase(attr.Filled(schema.TypeString, "The zone, by the id that is the same in every account."))),
		"outpost_arn":          forceNew(attr.Optional(schema.TypeString, "The Outpost that holds the subnet.")),

		"cidr_block":          forceNew(networkIPv4.argument(attr.Filled(schema.TypeString, "The IPv4 block, from /16 to /28, inside the VPC's."))),
		"ipv4_ipam_pool_id":   attr.Optional(schema.TypeString, "The IPAM pool to take the IPv4 block from, at creation."),
		"ipv4_netmask_length": networkIPv4.netmask("ipv4_ipam_pool_id"),
		"ipv6_cidr_block":     subnetIPv6.argument(attr.Filled(schema.TypeString, "The IPv6 block, inside the VPC's.")),
		"ipv6_ipam_pool_id":   attr.Optional(schema.TypeString, "The IPAM pool to take the IPv6 block from."),
		"ipv6_netmask_length": subnetIPv6.netmask("ipv6_ipam_pool_id"),
		"ipv6_native":         forceNew(off("Whether the subnet has IPv6 addresses only.")),

		assignIPv6Key:     off("Whether new network interfaces get an IPv6 address."),
		dns64Key:          off("Whether Amazon's resolver makes up IPv6 addresses for IPv4-only hosts."),
		aRecordKey:        off("Whether instances' resource names get DNS A records."),
		aaaaRecordKey:     off("Whether instances' resource names get DNS AAAA records."),
		publicIPKey:       off("Whether new instances get a public IPv4 address."),
		customerIPKey:     attr.Optional(schema.TypeBool, "Whether new network interfaces get an address from `customer_owned_ipv4_pool`."),
		customerPoolKey:   attr.Optional(schema.TypeString, "The Outpost's pool of customer-owned addresses."),
		localInterfaceKey: attr.Optional(schema.TypeInt, "The device position, from 1, of local network interfaces on an Outpost."),
		hostnameTypeKey: attr.Keyword(attr.Filled(schema.TypeString, "How instances' host names are formed: `ip-name` or `resource-name`."),
			ec2.HostnameType_Values()...),

		"arn":                attr.Computed(schema.TypeString, "The subnet's ARN."),
		"owner_id":           attr.Computed(schema.TypeString, "The account that owns the subnet."),
		subnetAssociationKey: attr.Computed(schema.TypeString, "The id of the IPv6 block's association."),
	}
}

func checkSubnet(_ context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	config := change.Config
	hasIPv4 := config.Has("cidr_block") || config.Has("ipv4_ipam_pool_id")
	hasIPv6 := config.Has("ipv6_cidr_block") || config.Has("ipv6_ipam_pool_id") || change.Old.Has("ipv6_cidr_block")
	switch {
	case change.Creating() && config.Known("availability_zone", "availability_zone_id") && config.Has("availability_zone") && config.Has("availability_zone_id"):
		return errors.New("set availability_zone or availability_zone_id, not both")
	case change.Creating() && !hasIPv4 && attr.IsZero(config.Value("ipv6_native")):
		return errors.New("set cidr_block or ipv4_ipam_pool_id, unless ipv6_native is true")
	case change.Touches("ipv6_native", "cidr_block") && config.Bool("ipv6_native") && config.Has("cidr_block"):
		return errors.New("an ipv6_native subnet takes no cidr_block")
	case change.Touches(customerIPKey, customerPoolKey, "outpost_arn") &&
		(config.Bool(customerIPKey) != config.Has(customerPoolKey) || config.Bool(customerIPKey) && !config.Has("outpost_arn")):
		return fmt.Errorf("%s and %s go together, and need outpost_arn", customerIPKey, customerPoolKey)
	}
	for _, key := range []string{"ipv6_native", assignIPv6Key} {
		if change.Touches(key) && config.Bool(key) && !hasIPv6 {
			return fmt.Errorf("%s needs ipv6_cidr_block or ipv6_ipam_pool_id", key)
		}
	}
	return errors.Join(
		checkAllocation(change, "cidr_block", "ipv4_ipam_pool_id", "ipv4_netmask_length"),
		checkAllocation(change, "ipv6_cidr_block", "ipv6_ipam_pool_id", "ipv6_netmask_length"))
}

func planSubnet(ctx context.Context, d *schema.ResourceDiff, meta any) error {
	change := attr.ChangeOf(d)
	keepNetmask(ctx, change)
	if change.Creating() || !movesSubnetIPv6(change) {
		return nil
	}
	if change.Old.Bool("ipv6_native") {
		protocol.Replace(ctx, "ipv6_cidr_block", "cannot be changed in place in an IPv6-only subnet")
	}
	return lifecycle.UnknownIf(true, subnetAssociationKey, "ipv6_cidr_block")(ctx, d, meta)
}

func movesSubnetIPv6(change attr.Change) bool { return movesIPv6Block(change) || movesIPv6Pool(change) }

func createSubnet(ctx context.Context, d *lifecycle.Data) error {
	in := &ec2.CreateSubnetInput{
		VpcId:              aws.String(d.New.Folded("vpc_id")),
		AvailabilityZone:   attr.OrNil(d.New.Folded("availability_zone")),
		AvailabilityZoneId: attr.OrNil(d.New.Folded("availability_zone_id")),
		OutpostArn:         attr.OrNil(d.New.String("outpost_arn")),
		CidrBlock:          attr.OrNil(canonicalCIDR(d.New.String("cidr_block"))),
		Ipv4IpamPoolId:     attr.OrNil(d.New.String("ipv4_ipam_pool_id")),
		Ipv4NetmaskLength:  attr.OrNil(d.New.Int64("ipv4_netmask_length")),
		Ipv6CidrBlock:      attr.OrNil(canonicalCIDR(d.New.String("ipv6_cidr_block"))),
		Ipv6IpamPoolId:     attr.OrNil(d.New.String("ipv6_ipam_pool_id")),
		Ipv6NetmaskLength:  attr.OrNil(d.New.Int64("ipv6_netmask_length")),
		Ipv6Native:         attr.OrNil(d.New.Bool("ipv6_native")),
		TagSpecifications:  tagsOnCreate(d, ec2.ResourceTypeSubnet),
	}
	wantsIPv6 := in.Ipv6CidrBlock != nil || in.Ipv6IpamPoolId != nil
	isAsAsked := func(subnet *ec2.Subnet) bool {
		return blockRequest{cidr: in.CidrBlock, length: in.Ipv4NetmaskLength}.fits(aws.StringValue(subnet.CidrBlock)) &&
			blockRequest{cidr: in.Ipv6CidrBlock, length: in.Ipv6NetmaskLength}.explains(blocksOfSubnet(subnet), wantsIPv6) &&
			aws.BoolValue(in.Ipv6Native) == aws.BoolValue(subnet.Ipv6Native) &&
			asAsked(in.AvailabilityZone, subnet.AvailabilityZone) &&
			asAsked(in.AvailabilityZoneId, subnet.AvailabilityZoneId) &&
			asAsked(in.OutpostArn, subnet.OutpostArn) &&
			taggedAsAsked(d, subnet.Tags)
	}
	err := creation{
		send: func(ctx context.Context) (string, error) {
			out, err := conn.EC2(d.Client).CreateSubnetWithContext(ctx, in)
			if err != nil {
				return "", err
			}
			return aws.StringValue(out.Subnet.SubnetId), nil
		},
		matching: func(ctx context.Context) ([]string, error) {
			return subnets.idsWhere(ctx, d.Client, isAsAsked, filter("vpc-id", *in.VpcId))
		},
		// No two subnets of a VPC can have the same block, but a pool would hand out another.
		unique: in.CidrBlock != nil || in.Ipv6CidrBlock != nil,
	}.store(ctx, d)
	if err != nil {
		return err
	}
	var made *ec2.Subnet
	err = waitUntil(ctx, d, subnets, "the subnet to be available", func(subnet *ec2.Subnet) (string, bool, error) {
		made = subnet
		if state := aws.StringValue(subnet.State); state != ec2.SubnetStateAvailable || !wantsIPv6 {
			return state, state == ec2.SubnetStateAvailable, nil
		}
		return isAssociated(blocksOfSubnet(subnet), "")
	})
	if err != nil {
		return err
	}
	return modifySubnet(ctx, d, settingsOfSubnet(made), expandSubnetSettings(d.New))
}

func readSubnet(ctx context.Context, d *lifecycle.Data) error {
	subnet, err := subnets.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	return store(d, flattenSubnet(subnet), subnet.Tags)
}

// flattenSubnet gives the attributes that the resource and the data source share.
func flattenSubnet(subnet *ec2.Subnet) attr.Values {
	settings := settingsOfSubnet(subnet)
	values := attr.Values{
		"arn":                  subnet.SubnetArn,
		"owner_id":             subnet.OwnerId,
		"vpc_id":               subnet.VpcId,
		"availability_zone":    subnet.AvailabilityZone,
		"availability_zone_id": subnet.AvailabilityZoneId,
		"outpost_arn":          aws.StringValue(subnet.OutpostArn),
		"cidr_block":           aws.StringValue(subnet.CidrBlock),
		"ipv6_native":          aws.BoolValue(subnet.Ipv6Native),
		"ipv6_cidr_block":      "",
		subnetAssociationKey:   "",
		assignIPv6Key:          settings.assignIPv6,
		dns64Key:               settings.dns64,
		aRecordKey:             settings.aRecord,
		aaaaRecordKey:          settings.aaaaRecord,
		publicIPKey:            settings.publicIP,
		customerIPKey:          settings.customerIP,
		customerPoolKey:        settings.customerPool,
		localInterfaceKey:      settings.localInterface,
		hostnameTypeKey:        settings.hostnameType,
	}
	for _, block := range blocksOfSubnet(subnet) {
		if block.state == associated {
			values["ipv6_cidr_block"], values[subnetAssociationKey] = block.cidr, block.id
		}
	}
	return values
}

func deleteSubnet(ctx context.Context, d *lifecycle.Data) error {
	return deleteWhenFree(ctx, d, subnets, "subnet-id", func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).DeleteSubnetWithContext(ctx, &ec2.DeleteSubnetInput{SubnetId: aws.String(d.Id())})
		return err
	})
}
