package ec2

import (
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/resource"
)

var ofVPC resource.Arguments

func inVPC[A resource.Argument](argument A) A { return resource.Declare(argument, &ofVPC) }

func readOnly(name, doc string) *resource.String {
	return &resource.String{Name: name, Doc: doc, Use: resource.ReadOnly}
}

var (
	vpcIPv4Source = declareIPv4("The IPv4 block, from /16 to /28. It may come from `ipv4_ipam_pool_id` instead.", &ofVPC)
	vpcIPv6Source = declareIPv6("The IPv6 block. Set it only to choose one from `ipv6_ipam_pool_id`.", vpcIPv6, "", &ofVPC)

	amazonIPv6 = inVPC(&resource.Bool{
		Name:    "assign_generated_ipv6_cidr_block",
		Doc:     "Whether to ask Amazon for a /56 IPv6 block.",
		Changes: resource.Now,
	})
	borderGroup = inVPC(&resource.String{
		Name:         "ipv6_cidr_block_network_border_group",
		Doc:          "The location from which Amazon's IPv6 block is advertised.",
		Use:          resource.Filled,
		Standard:     resource.AnyCase,
		Changes:      resource.Now,
		UnknownAfter: []resource.Cause{ipv6Moves},
	})
	tenancy = inVPC(&resource.String{
		Name:    "instance_tenancy",
		Doc:     "`default` or `dedicated`. Going to `dedicated` replaces the VPC.",
		Use:     resource.Defaulted,
		Default: ec2.TenancyDefault,
		OneOf:   []string{ec2.TenancyDefault, ec2.TenancyDedicated},
		Changes: resource.Now,
		Except:  "going to `dedicated` takes a replacement",
		Because: "can be changed in place only to default",
	})
)

// vpcSwitch is a setting that is read and written by calls of its own.
type vpcSwitch struct {
	vpcSetting
	// attribute is its name in EC2.
	attribute string
}

type vpcSetting = resource.Setting[bool, *ec2.DescribeVpcAttributeOutput, ec2.ModifyVpcAttributeInput]

var (
	dnsSupport = inVPC(&vpcSwitch{
		attribute: ec2.VpcAttributeNameEnableDnsSupport,
		vpcSetting: vpcSetting{
			Arg: resource.Bool{
				Name:    "enable_dns_support",
				Doc:     "Whether Amazon's resolver answers in the VPC. Defaults to true.",
				Use:     resource.Defaulted,
				Default: true,
				Changes: resource.Now,
			},
			Read: func(out *ec2.DescribeVpcAttributeOutput) bool { return isOn(out.EnableDnsSupport) },
			Send: func(in *ec2.ModifyVpcAttributeInput, on bool) { in.EnableDnsSupport = flag(on) },
		},
	})
	dnsHostnames = inVPC(&vpcSwitch{
		attribute: ec2.VpcAttributeNameEnableDnsHostnames,
		vpcSetting: vpcSetting{
			Arg: resource.Bool{
				Name:    "enable_dns_hostnames",
				Doc:     "Whether instances get public DNS names. Off in a new VPC.",
				Use:     resource.Filled,
				Changes: resource.Now,
			},
			Read: func(out *ec2.DescribeVpcAttributeOutput) bool { return isOn(out.EnableDnsHostnames) },
			Send: func(in *ec2.ModifyVpcAttributeInput, on bool) { in.EnableDnsHostnames = flag(on) },
		},
	})
	usageMetrics = inVPC(&vpcSwitch{
		attribute: ec2.VpcAttributeNameEnableNetworkAddressUsageMetrics,
		vpcSetting: vpcSetting{
			Arg: resource.Bool{
				Name:    "enable_network_address_usage_metrics",
				Doc:     "Whether CloudWatch gets metrics of address usage. Off in a new VPC.",
				Use:     resource.Filled,
				Changes: resource.Now,
			},
			Read: func(out *ec2.DescribeVpcAttributeOutput) bool { return isOn(out.EnableNetworkAddressUsageMetrics) },
			Send: func(in *ec2.ModifyVpcAttributeInput, on bool) { in.EnableNetworkAddressUsageMetrics = flag(on) },
		},
	})
)

func vpcSwitches() []*vpcSwitch { return []*vpcSwitch{dnsSupport, dnsHostnames, usageMetrics} }

// Read-only.
var (
	vpcARN            = inVPC(resource.ARN("The VPC's ARN."))
	vpcOwner          = inVPC(readOnly("owner_id", "The account that owns the VPC."))
	dhcpOptions       = inVPC(readOnly("dhcp_options_id", "The VPC's set of DHCP options."))
	mainRouteTable    = inVPC(readOnly("main_route_table_id", "The main route table."))
	defaultRouteTable = inVPC(readOnly("default_route_table_id", "The same as `main_route_table_id`."))
	defaultACL        = inVPC(readOnly("default_network_acl_id", "The network ACL that came with the VPC."))
	defaultGroup      = inVPC(readOnly("default_security_group_id", "The security group that came with the VPC."))
	vpcAssociation    = inVPC(&resource.String{
		Name:         "ipv6_association_id",
		Doc:          "The id of the IPv6 block's association.",
		Use:          resource.ReadOnly,
		UnknownAfter: []resource.Cause{ipv6Moves},
	})
)
