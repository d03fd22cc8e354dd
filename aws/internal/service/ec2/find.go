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
	noun string
	// notFound is the error code for an id that does not exist.
	notFound string
	id       func(T) *string
	tags     func(T) []*ec2.Tag
	page     func(context.Context, *conn.Client, query) (items []T, next *string, err error)
}

var vpcs = kind[*ec2.Vpc]{
	noun:     "VPC",
	notFound: vpcNotFound,
	id:       func(vpc *ec2.Vpc) *string { return vpc.VpcId },
	tags:     func(vpc *ec2.Vpc) []*ec2.Tag { return vpc.Tags },
	page: func(ctx context.Context, c *conn.Client, q query) ([]*ec2.Vpc, *string, error) {
		out, err := conn.EC2(c).DescribeVpcsWithContext(ctx, &ec2.DescribeVpcsInput{
			VpcIds:     q.ids,
			Filters:    q.filters,
			MaxResults: q.limit,
			NextToken:  q.token,
		})
		return out.Vpcs, out.NextToken, err
	},
}

var subnets = kind[*ec2.Subnet]{
	noun:     "subnet",
	notFound: subnetNotFound,
	id:       func(subnet *ec2.Subnet) *string { return subnet.SubnetId },
	tags:     func(subnet *ec2.Subnet) []*ec2.Tag { return subnet.Tags },
	page: func(ctx context.Context, c *conn.Client, q query) ([]*ec2.Subnet, *string, error) {
		out, err := conn.EC2(c).DescribeSubnetsWithContext(ctx, &ec2.DescribeSubnetsInput{
			SubnetIds:  q.ids,
			Filters:    q.filters,
			MaxResults: q.limit,
			NextToken:  q.token,
		})
		return out.Subnets, out.NextToken, err
	},
}

var groups = kind[*ec2.SecurityGroup]{
	noun:     "security group",
	notFound: groupNotFound,
	id:       func(group *ec2.SecurityGroup) *string { return group.GroupId },
	tags:     func(group *ec2.SecurityGroup) []*ec2.Tag { return group.Tags },
	page: func(ctx context.Context, c *conn.Client, q query) ([]*ec2.SecurityGroup, *string, error) {
		out, err := conn.EC2(c).DescribeSecurityGroupsWithContext(ctx, &ec2.DescribeSecurityGroupsInput{
			GroupIds:   q.ids,
			Filters:    q.filters,
			MaxResults: q.limit,
			NextToken:  q.token,
		})
		return out.SecurityGroups, out.NextToken, err
	},
}

var groupRules = kind[*ec2.SecurityGroupRule]{
	noun:     "security group rule",
	notFound: ruleNotFound,
	id:       func(live *ec2.SecurityGroupRule) *string { return live.SecurityGroupRuleId },
	tags:     func(live *ec2.SecurityGroupRule) []*ec2.Tag { return live.Tags },
	page: func(ctx context.Context, c *conn.Client, q query) ([]*ec2.SecurityGroupRule, *string, error) {
		out, err := conn.EC2(c).DescribeSecurityGroupRulesWithContext(ctx, &ec2.DescribeSecurityGroupRulesInput{
			SecurityGroupRuleIds: q.ids,
			Filters:              q.filters,
			MaxResults:           q.limit,
			NextToken:            q.token,
		})
		return out.SecurityGroupRules, out.NextToken, err
	},
}

// get returns one object, or find.ErrNotFound.
func (k kind[T]) get(ctx context.Context, c *conn.Client, id string) (T, error) {
	byID := &find.Kind[T]{
		Noun:          k.noun,
		NotFound:      []string{k.notFound},
		EmptyIfAbsent: true,
		HasLargePages: k.notFound == ruleNotFound,
		ID:            k.id,
		Describe:      k.describe,
	}
	return byID.Get(ctx, c, id)
}

func (k kind[T]) describe(ctx context.Context, c *conn.Client, id, token *string) ([]T, *string, error) {
	if id == nil {
		return k.page(ctx, c, query{limit: aws.Int64(pageSize), token: token})
	}
	items, _, err := k.page(ctx, c, query{ids: []*string{id}})
	return items, nil, err
}

func (k kind[T]) matching(ctx context.Context, c *conn.Client, filters ...*ec2.Filter) ([]T, error) {
	var all []T
	q := query{filters: filters, limit: aws.Int64(pageSize)}
	for {
		items, next, err := k.page(ctx, c, q)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if aws.StringValue(next) == "" {
			return all, nil
		}
		q.token = next
	}
}

// idsWhere returns the ids of the objects that match the filters and pass a test.
func (k kind[T]) idsWhere(ctx context.Context, c *conn.Client, keep func(T) bool, filters ...*ec2.Filter) ([]string, error) {
	items, err := k.matching(ctx, c, filters...)
	return k.ids(slices.DeleteFunc(items, func(item T) bool { return !keep(item) })), err
}

// firstID returns the id of an object that matches, or "".
func (k kind[T]) firstID(ctx context.Context, c *conn.Client, filters ...*ec2.Filter) (string, error) {
	items, err := k.matching(ctx, c, filters...)
	if len(items) == 0 {
		return "", err
	}
	return aws.StringValue(k.id(items[0])), nil
}

func (k kind[T]) ids(items []T) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = aws.StringValue(k.id(item))
	}
	return ids
}

func filter(name string, values ...string) *ec2.Filter {
	return &ec2.Filter{Name: &name, Values: aws.StringSlice(values)}
}

// unlessDenied drops the refusal of a look-up that a narrow IAM policy may leave out.
func unlessDenied(err error) error {
	if conn.IsDenied(err) {
		return nil
	}
	return err
}
