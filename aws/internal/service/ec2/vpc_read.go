package ec2

import (
	"context"
	"fmt"
	"maps"
	"sync"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"golang.org/x/sync/errgroup"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// vpcSwitch is a setting that is read and written by a call of its own.
type vpcSwitch struct {
	key, name string
	request   func(*ec2.ModifyVpcAttributeInput) **ec2.AttributeBooleanValue
	reply     func(*ec2.DescribeVpcAttributeOutput) *ec2.AttributeBooleanValue
}

func vpcSwitches() []vpcSwitch {
	type (
		in    = *ec2.ModifyVpcAttributeInput
		out   = *ec2.DescribeVpcAttributeOutput
		value = *ec2.AttributeBooleanValue
	)
	return []vpcSwitch{
		{"enable_dns_support", ec2.VpcAttributeNameEnableDnsSupport,
			func(i in) *value { return &i.EnableDnsSupport }, func(o out) value { return o.EnableDnsSupport }},
		{"enable_dns_hostnames", ec2.VpcAttributeNameEnableDnsHostnames,
			func(i in) *value { return &i.EnableDnsHostnames }, func(o out) value { return o.EnableDnsHostnames }},
		{"enable_network_address_usage_metrics", ec2.VpcAttributeNameEnableNetworkAddressUsageMetrics,
			func(i in) *value { return &i.EnableNetworkAddressUsageMetrics }, func(o out) value { return o.EnableNetworkAddressUsageMetrics }},
	}
}

func readVPC(ctx context.Context, d *lifecycle.Data) error {
	vpc, err := vpcs.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	lookUps := vpcLookUps(d.Client, d.Id())
	// These two never change.
	if !d.Old.Has("default_network_acl_id") {
		lookUps["default_network_acl_id"] = defaultNetworkACL(d.Client, d.Id())
	}
	if !d.Old.Has("default_security_group_id") {
		lookUps["default_security_group_id"] = func(ctx context.Context) (any, error) {
			return idUnlessDenied(groups.firstID(ctx, d.Client, filter("vpc-id", d.Id()), filter("group-name", "default")))
		}
	}
	values, err := lookUpAll(ctx, lookUps)
	if conn.IsCode(err, vpcNotFound) && d.IsNewResource() {
		return fmt.Errorf("%w: %w", find.ErrNotFound, err)
	}
	if err != nil {
		return err
	}
	for key, value := range values {
		if value == "" && d.IsNewResource() { // every VPC has these, and they may show after it
			return fmt.Errorf("%s is %w", key, find.ErrNotFound)
		}
	}
	values["default_route_table_id"] = values["main_route_table_id"]
	maps.Copy(values, flattenVPC(d.Client, vpc))

	ipv6 := ownIPv6Association(vpc, d.Get(vpcAssociationKey).(string))
	pool := aws.StringValue(ipv6.Ipv6Pool)
	values[vpcAssociationKey] = aws.StringValue(ipv6.AssociationId)
	values["ipv6_cidr_block"] = aws.StringValue(ipv6.Ipv6CidrBlock)
	values[borderGroupKey] = aws.StringValue(ipv6.NetworkBorderGroup)
	values[generatedIPv6Key] = pool == amazonPool
	// EC2 does not name an IPAM pool, so state knows best.
	values["ipv6_ipam_pool_id"], values["ipv6_netmask_length"] = d.New.String("ipv6_ipam_pool_id"), d.New.Int("ipv6_netmask_length")
	if ipv6.AssociationId == nil || pool == amazonPool {
		values["ipv6_ipam_pool_id"], values["ipv6_netmask_length"] = "", 0
	}
	return store(d, values, vpc.Tags)
}

// flattenVPC gives the attributes that the resource and the data source share.
func flattenVPC(c *conn.Client, vpc *ec2.Vpc) attr.Values {
	return attr.Values{
		"arn":              objectARN(c, vpc.OwnerId, ec2.ResourceTypeVpc, aws.StringValue(vpc.VpcId)),
		"cidr_block":       vpc.CidrBlock,
		"dhcp_options_id":  vpc.DhcpOptionsId,
		"instance_tenancy": vpc.InstanceTenancy,
		"owner_id":         vpc.OwnerId,
	}
}

// ownIPv6Association picks, of a VPC's blocks, the one that state names, or else the first.
func ownIPv6Association(vpc *ec2.Vpc, id string) *ec2.VpcIpv6CidrBlockAssociation {
	own := &ec2.VpcIpv6CidrBlockAssociation{}
	for _, a := range vpc.Ipv6CidrBlockAssociationSet {
		inPlace := a.Ipv6CidrBlockState != nil && aws.StringValue(a.Ipv6CidrBlockState.State) == ec2.VpcCidrBlockStateCodeAssociated
		if inPlace && (own.AssociationId == nil || aws.StringValue(a.AssociationId) == id) {
			own = a
		}
	}
	return own
}

// lookUp reads one attribute that DescribeVpcs leaves out.
type lookUp func(context.Context) (any, error)

// idUnlessDenied gives nil for an id that IAM hides, to tell it from the "" of one that EC2 does not show.
func idUnlessDenied(id string, err error) (any, error) {
	if err != nil {
		return nil, unlessDenied(err)
	}
	return id, nil
}

func vpcLookUps(c *conn.Client, id string) map[string]lookUp {
	lookUps := map[string]lookUp{"main_route_table_id": func(ctx context.Context) (any, error) {
		out, err := conn.EC2(c).DescribeRouteTablesWithContext(ctx, &ec2.DescribeRouteTablesInput{
			Filters: []*ec2.Filter{filter("vpc-id", id), filter("association.main", "true")},
		})
		if len(out.RouteTables) == 0 {
			return idUnlessDenied("", err)
		}
		return out.RouteTables[0].RouteTableId, nil
	}}
	for _, s := range vpcSwitches() {
		lookUps[s.key] = func(ctx context.Context) (any, error) {
			out, err := conn.EC2(c).DescribeVpcAttributeWithContext(ctx, &ec2.DescribeVpcAttributeInput{VpcId: &id, Attribute: &s.name})
			value := s.reply(out)
			return value != nil && aws.BoolValue(value.Value), err
		}
	}
	return lookUps
}

func defaultNetworkACL(c *conn.Client, id string) lookUp {
	return func(ctx context.Context) (any, error) {
		out, err := conn.EC2(c).DescribeNetworkAclsWithContext(ctx, &ec2.DescribeNetworkAclsInput{
			Filters: []*ec2.Filter{filter("vpc-id", id), filter("default", "true")},
		})
		if len(out.NetworkAcls) == 0 {
			return idUnlessDenied("", err)
		}
		return out.NetworkAcls[0].NetworkAclId, nil
	}
}

func lookUpAll(ctx context.Context, lookUps map[string]lookUp) (attr.Values, error) {
	values := attr.Values{}
	var mu sync.Mutex
	var calls errgroup.Group
	for key, read := range lookUps {
		calls.Go(func() error {
			value, err := read(ctx)
			mu.Lock()
			defer mu.Unlock()
			values[key] = value
			return err
		})
	}
	return values, calls.Wait()
}
