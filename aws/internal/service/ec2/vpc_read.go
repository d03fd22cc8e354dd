package ec2

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"golang.org/x/sync/errgroup"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

func readVPC(ctx context.Context, d *resource.Data) error {
	vpc, err := vpcs.get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	lookUps := sharedVPCLookUps()
	// These two never change.
	if !d.Old.Has(defaultACL) {
		lookUps = append(lookUps, lookUpID(defaultACL, findDefaultACL))
	}
	if !d.Old.Has(defaultGroup) {
		lookUps = append(lookUps, lookUpID(defaultGroup, findDefaultGroup))
	}
	err = storeLookUps(ctx, d, lookUps)
	if conn.IsCode(err, vpcNotFound) && d.Creating() {
		return fmt.Errorf("%w: %w", find.ErrNotFound, err)
	}
	if err != nil {
		return err
	}

	block := blocksOfVPC(vpc).without(othersBlocks.In(d.Change)).own(vpcAssociation.In(d.State()))
	storeVPC(d, vpc, block)
	d.Store(
		defaultRouteTable.Is(mainRouteTable.In(d.State())),
		borderGroup.Is(block.borderGroup),
		amazonIPv6.Is(block.pool == amazonPool),
	)
	// EC2 does not name an IPAM pool, so state can only learn that there is none.
	if block.id == "" || block.pool == amazonPool {
		d.Store(vpcIPv6Source.pool.Is(""), vpcIPv6Source.length.Is(0))
	}
	return nil
}

// storeVPC stores what the resource and the data source share.
func storeVPC(d *resource.Data, vpc *ec2.Vpc, block ipv6Block) {
	d.Store(
		vpcARN.Is(objectARN(d.Client, vpc.OwnerId, ec2.ResourceTypeVpc, d.ID())),
		vpcOwner.IfShown(vpc.OwnerId),
		vpcIPv4Source.cidr.IfShown(vpc.CidrBlock),
		vpcIPv6Source.cidr.Is(block.cidr),
		vpcAssociation.Is(block.id),
		dhcpOptions.IfShown(vpc.DhcpOptionsId),
		tenancy.IfShown(vpc.InstanceTenancy),
	)
	d.StoreTags(flattenTags(vpc.Tags))
}

// lookUp reads one attribute that DescribeVpcs leaves out.
type lookUp func(context.Context, *resource.Data) (resource.Field, error)

// storeLookUps makes the calls side by side.
func storeLookUps(ctx context.Context, d *resource.Data, lookUps []lookUp) error {
	fields := make([]resource.Field, len(lookUps))
	var calls errgroup.Group
	for i, read := range lookUps {
		calls.Go(func() (err error) {
			fields[i], err = read(ctx, d)
			return err
		})
	}
	if err := calls.Wait(); err != nil {
		return err
	}
	d.Store(fields...)
	return nil
}

func sharedVPCLookUps() []lookUp {
	lookUps := []lookUp{lookUpID(mainRouteTable, findMainRouteTable)}
	for _, s := range vpcSwitches() {
		lookUps = append(lookUps, func(ctx context.Context, d *resource.Data) (resource.Field, error) {
			out, err := s.describe(ctx, d)
			return s.Is(s.Read(out)), err
		})
	}
	return lookUps
}

// lookUpID is for an object that comes with every VPC. It may show later than the VPC, and IAM may hide it.
func lookUpID(attribute *resource.String, findID func(ctx context.Context, c *conn.Client, vpcID string) (string, error)) lookUp {
	return func(ctx context.Context, d *resource.Data) (resource.Field, error) {
		id, err := findID(ctx, d.Client, d.ID())
		isBeingMade := !d.New.Known(attribute)
		if id == "" && err == nil && isBeingMade {
			err = fmt.Errorf("%s is %w", attribute.Name, find.ErrNotFound)
		}
		return attribute.Is(id), unlessDenied(err)
	}
}

func findMainRouteTable(ctx context.Context, c *conn.Client, vpcID string) (string, error) {
	out, err := conn.EC2(c).DescribeRouteTablesWithContext(ctx, &ec2.DescribeRouteTablesInput{
		Filters: []*ec2.Filter{filter("vpc-id", vpcID), filter("association.main", "true")},
	})
	if len(out.RouteTables) == 0 {
		return "", err
	}
	return aws.StringValue(out.RouteTables[0].RouteTableId), nil
}

func findDefaultACL(ctx context.Context, c *conn.Client, vpcID string) (string, error) {
	out, err := conn.EC2(c).DescribeNetworkAclsWithContext(ctx, &ec2.DescribeNetworkAclsInput{
		Filters: []*ec2.Filter{filter("vpc-id", vpcID), filter("default", "true")},
	})
	if len(out.NetworkAcls) == 0 {
		return "", err
	}
	return aws.StringValue(out.NetworkAcls[0].NetworkAclId), nil
}

func findDefaultGroup(ctx context.Context, c *conn.Client, vpcID string) (string, error) {
	return groups.firstID(ctx, c, filter("vpc-id", vpcID), filter("group-name", "default"))
}
