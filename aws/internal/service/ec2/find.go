// Package ec2 holds the network resources that a cache needs: VPCs, subnets,
// security groups and their rules.
package ec2

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
)

const (
	vpcNotFound    = "InvalidVpcID.NotFound"
	subnetNotFound = "InvalidSubnetID.NotFound"
	groupNotFound  = "InvalidGroup.NotFound"
	ruleNotFound   = "InvalidSecurityGroupRuleId.NotFound"

	pageSize = 1000
)

// query is what EC2's Describe calls have in common.
type query struct {
	ids     []*string
	filters []*ec2.Filter
	limit   *int64
	token   *string
}

// kind reads one kind of object by id or by filter.
type kind[T any] struct {
	find.Kind[T]
	page func(context.Context, *conn.Client, query) ([]T, *string, error)
}

func newKind[T any](noun, notFound string, id func(T) *string, page func(context.Context, *conn.Client, query) ([]T, *string, error)) *kind[T] {
	describe := func(ctx context.Context, c *conn.Client, id, token *string) ([]T, *string, error) {
		if id == nil {
			return page(ctx, c, query{limit: aws.Int64(pageSize), token: token})
		}
		items, _, err := page(ctx, c, query{ids: []*string{id}})
		return items, nil, err
	}
	byID := find.Kind[T]{
		Noun:          noun,
		NotFound:      []string{notFound},
		EmptyIfAbsent: true,
		ID:            id,
		Describe:      describe,
	}
	return &kind[T]{byID, page}
}

func (k *kind[T]) matching(ctx context.Context, c *conn.Client, filters ...*ec2.Filter) ([]T, error) {
	var all []T
	for q := (query{filters: filters, limit: aws.Int64(pageSize)}); ; {
		items, next, err := k.page(ctx, c, q)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if q.token = next; aws.StringValue(next) == "" {
			return all, nil
		}
	}
}

// idsWhere returns the ids of the objects that match the filters and pass a test.
func (k *kind[T]) idsWhere(ctx context.Context, c *conn.Client, keep func(T) bool, filters ...*ec2.Filter) ([]string, error) {
	items, err := k.matching(ctx, c, filters...)
	return k.ids(slices.DeleteFunc(items, func(item T) bool { return !keep(item) })), err
}

// firstID returns the id of an object that matches, or "".
func (k *kind[T]) firstID(ctx context.Context, c *conn.Client, filters ...*ec2.Filter) (string, error) {
	items, err := k.matching(ctx, c, filters...)
	if len(items) == 0 {
		return "", err
	}
	return aws.StringValue(k.ID(items[0])), nil
}

func (k *kind[T]) ids(items []T) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = aws.StringValue(k.ID(item))
	}
	return ids
}

func filter(name string, values ...string) *ec2.Filter {
	return &ec2.Filter{Name: &name, Values: aws.StringSlice(values)}
}

var vpcs = newKind("VPC", vpcNotFound, func(v *ec2.Vpc) *string { return v.VpcId },
	func(ctx context.Context, c *conn.Client, q query) ([]*ec2.Vpc, *string, error) {
		out, err := conn.EC2(c).DescribeVpcsWithContext(ctx, &ec2.DescribeVpcsInput{VpcIds: q.ids, Filters: q.filters, MaxResults: q.limit, NextToken: q.token})
		return out.Vpcs, out.NextToken, err
	})

var subnets = newKind("subnet", subnetNotFound, func(s *ec2.Subnet) *string { return s.SubnetId },
	func(ctx context.Context, c *conn.Client, q query) ([]*ec2.Subnet, *string, error) {
		out, err := conn.EC2(c).DescribeSubnetsWithContext(ctx, &ec2.DescribeSubnetsInput{SubnetIds: q.ids, Filters: q.filters, MaxResults: q.limit, NextToken: q.token})
		return out.Subnets, out.NextToken, err
	})

var groups = newKind("security group", groupNotFound, func(g *ec2.SecurityGroup) *string { return g.GroupId },
	func(ctx context.Context, c *conn.Client, q query) ([]*ec2.SecurityGroup, *string, error) {
		out, err := conn.EC2(c).DescribeSecurityGroupsWithContext(ctx,
			&ec2.DescribeSecurityGroupsInput{GroupIds: q.ids, Filters: q.filters, MaxResults: q.limit, NextToken: q.token})
		return out.SecurityGroups, out.NextToken, err
	})

var groupRules = newKind("security group rule", ruleNotFound, func(r *ec2.SecurityGroupRule) *string { return r.SecurityGroupRuleId },
	func(ctx context.Context, c *conn.Client, q query) ([]*ec2.SecurityGroupRule, *string, error) {
		out, err := conn.EC2(c).DescribeSecurityGroupRulesWithContext(ctx,
			&ec2.DescribeSecurityGroupRulesInput{SecurityGroupRuleIds: q.ids, Filters: q.filters, MaxResults: q.limit, NextToken: q.token})
		return out.SecurityGroupRules, out.NextToken, err
	})

// unlessDenied drops the refusal of a look-up that a narrow IAM policy may leave
// out, and that only fills in an attribute.
func unlessDenied(err error) error {
	if conn.IsCode(err, "UnauthorizedOperation") {
		return nil
	}
	return err
}
