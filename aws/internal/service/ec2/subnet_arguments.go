package ec2

import (
	"cmp"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/resource"
)

var ofSubnet resource.Arguments

func inSubnet[A resource.Argument](argument A) A { return resource.Declare(argument, &ofSubnet) }

// Where it is, and its addresses.
var (
	subnetVPC = inSubnet(&resource.String{
		Name:     "vpc_id",
		Doc:      "The VPC that holds the subnet.",
		Use:      resource.Required,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
		Refers:   "aws_vpc",
	})
	zoneName = inSubnet(&resource.String{
		Name:     "availability_zone",
		Doc:      "The zone, by name. Without it or `availability_zone_id`, AWS picks one.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	zoneID = inSubnet(&resource.String{
		Name:     "availability_zone_id",
		Doc:      "The zone, by the id that is the same in every account.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	outpost = inSubnet(&resource.String{
		Name:     "outpost_arn",
		Doc:      "The Outpost that holds the subnet.",
		Standard: resource.Trimmed,
		Changes:  resource.Replacement,
	})
	ipv6Only = inSubnet(&resource.Bool{
		Name:    "ipv6_native",
		Doc:     "Whether the subnet has IPv6 addresses only.",
		Use:     resource.Defaulted,
		Changes: resource.Replacement,
	})

	subnetIPv4Source = declareIPv4("The IPv4 block, from /16 to /28, inside the VPC's.", &ofSubnet)
	subnetIPv6Source = declareIPv6("The IPv6 block, inside the VPC's.", subnetIPv6, "an IPv6-only subnet is replaced", &ofSubnet)
)

type subnetSetting[T resource.Value] = resource.Setting[T, *ec2.Subnet, ec2.ModifySubnetAttributeInput]

func subnetSettings(some resource.Arguments) resource.Settings[*ec2.Subnet, ec2.ModifySubnetAttributeInput] {
	return resource.SettingsOf[*ec2.Subnet, ec2.ModifySubnetAttributeInput](some)
}

func hostNames(subnet *ec2.Subnet) *ec2.PrivateDnsNameOptionsOnLaunch {
	return cmp.Or(subnet.PrivateDnsNameOptionsOnLaunch, &ec2.PrivateDnsNameOptionsOnLaunch{})
}

// Its settings, in the order in which they are sent.
var (
	assignIPv6 = inSubnet(&subnetSetting[bool]{
		Arg: resource.Bool{
			Name:    "assign_ipv6_address_on_creation",
			Doc:     "Whether new network interfaces get an IPv6 address.",
			Use:     resource.Defaulted,
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) bool { return aws.BoolValue(subnet.AssignIpv6AddressOnCreation) },
		Send: func(in *ec2.ModifySubnetAttributeInput, on bool) { in.AssignIpv6AddressOnCreation = flag(on) },
	})
	dns64 = inSubnet(&subnetSetting[bool]{
		Arg: resource.Bool{
			Name:    "enable_dns64",
			Doc:     "Whether Amazon's resolver makes up IPv6 addresses for IPv4-only hosts.",
			Use:     resource.Defaulted,
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) bool { return aws.BoolValue(subnet.EnableDns64) },
		Send: func(in *ec2.ModifySubnetAttributeInput, on bool) { in.EnableDns64 = flag(on) },
	})
	aaaaRecords = inSubnet(&subnetSetting[bool]{
		Arg: resource.Bool{
			Name:    "enable_resource_name_dns_aaaa_record_on_launch",
			Doc:     "Whether instances' resource names get DNS AAAA records.",
			Use:     resource.Defaulted,
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) bool { return aws.BoolValue(hostNames(subnet).EnableResourceNameDnsAAAARecord) },
		Send: func(in *ec2.ModifySubnetAttributeInput, on bool) {
			in.EnableResourceNameDnsAAAARecordOnLaunch = flag(on)
		},
	})
	_ = inSubnet(&subnetSetting[bool]{
		Arg: resource.Bool{
			Name:    "enable_resource_name_dns_a_record_on_launch",
			Doc:     "Whether instances' resource names get DNS A records.",
			Use:     resource.Defaulted,
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) bool { return aws.BoolValue(hostNames(subnet).EnableResourceNameDnsARecord) },
		Send: func(in *ec2.ModifySubnetAttributeInput, on bool) { in.EnableResourceNameDnsARecordOnLaunch = flag(on) },
	})
	_ = inSubnet(&subnetSetting[string]{
		Arg: resource.String{
			Name:    "private_dns_hostname_type_on_launch",
			Doc:     "How instances' host names are formed: `ip-name` or `resource-name`.",
			Use:     resource.Filled,
			OneOf:   ec2.HostnameType_Values(),
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) string { return aws.StringValue(hostNames(subnet).HostnameType) },
		Send: func(in *ec2.ModifySubnetAttributeInput, form string) { in.PrivateDnsHostnameTypeOnLaunch = &form },
	})
	_ = inSubnet(&subnetSetting[bool]{
		Arg: resource.Bool{
			Name:    "map_public_ip_on_launch",
			Doc:     "Whether new instances get a public IPv4 address.",
			Use:     resource.Defaulted,
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) bool { return aws.BoolValue(subnet.MapPublicIpOnLaunch) },
		Send: func(in *ec2.ModifySubnetAttributeInput, on bool) { in.MapPublicIpOnLaunch = flag(on) },
	})
	customerIP = inSubnet(&subnetSetting[bool]{
		Arg: resource.Bool{
			Name:    "map_customer_owned_ip_on_launch",
			Doc:     "Whether new network interfaces get an address from `customer_owned_ipv4_pool`.",
			Changes: resource.Now,
		},
		Read: func(subnet *ec2.Subnet) bool { return aws.BoolValue(subnet.MapCustomerOwnedIpOnLaunch) },
		Send: func(in *ec2.ModifySubnetAttributeInput, on bool) { in.MapCustomerOwnedIpOnLaunch = flag(on) },
	})
	customerPool = inSubnet(&subnetSetting[string]{
		Arg: resource.String{
			Name:     "customer_owned_ipv4_pool",
			Doc:      "The Outpost's pool of customer-owned addresses.",
			Standard: resource.AnyCase,
			Changes:  resource.Now,
		},
		Read: func(subnet *ec2.Subnet) string { return aws.StringValue(subnet.CustomerOwnedIpv4Pool) },
		Send: func(in *ec2.ModifySubnetAttributeInput, pool string) { in.CustomerOwnedIpv4Pool = resource.OrNil(pool) },
	})
	_ = inSubnet(&subnetSetting[int]{
		Arg: resource.Int{
			Name:        "enable_lni_at_device_index",
			Doc:         "The device position, from 1, of local network interfaces on an Outpost.",
			CheckNumber: resource.AtLeast(0),
			Changes:     resource.Now,
		},
		Read: func(subnet *ec2.Subnet) int { return int(aws.Int64Value(subnet.EnableLniAtDeviceIndex)) },
		Send: func(in *ec2.ModifySubnetAttributeInput, position int) {
			if position == 0 {
				in.DisableLniAtDeviceIndex = flag(true)
				return
			}
			in.EnableLniAtDeviceIndex = new(int64(position))
		},
	})
)

// Read-only.
var (
	subnetARN         = inSubnet(resource.ARN("The subnet's ARN."))
	subnetOwner       = inSubnet(readOnly("owner_id", "The account that owns the subnet."))
	subnetAssociation = inSubnet(&resource.String{
		Name:         "ipv6_cidr_block_association_id",
		Doc:          "The id of the IPv6 block's association.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{ipv6Moves},
	})
)

// modifiable returns the settings among a subnet's arguments.
func modifiable() resource.Arguments {
	return ofSubnet.Where(func(s resource.Spec) bool {
		isOfBlock := slices.Contains(subnetIPv6Source.arguments().Names(), s.Name)
		return s.Changes == resource.Now && !isOfBlock
	})
}
