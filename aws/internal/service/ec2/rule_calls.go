package ec2

import (
	"context"

	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
)

const (
	duplicateRule = "InvalidPermission.Duplicate"
	missingRule   = "InvalidPermission.NotFound"
	tooManyRules  = "RulesPerSecurityGroupLimitExceeded"
)

// side is one direction of one security group. EC2 has a call for each direction, and this is the
// only file that knows.
type side struct {
	client    *conn.Client
	groupID   string
	direction direction
}

// authorize adds all of the rules or, if one is there already, none.
func (s side) authorize(ctx context.Context, rules ruleSet, tags []*ec2.TagSpecification) ([]*ec2.SecurityGroupRule, error) {
	if s.direction == egress {
		out, err := conn.EC2(s.client).AuthorizeSecurityGroupEgressWithContext(ctx, &ec2.AuthorizeSecurityGroupEgressInput{
			GroupId:           &s.groupID,
			IpPermissions:     rules.permissions(),
			TagSpecifications: tags,
		})
		return out.SecurityGroupRules, err
	}
	out, err := conn.EC2(s.client).AuthorizeSecurityGroupIngressWithContext(ctx, &ec2.AuthorizeSecurityGroupIngressInput{
		GroupId:           &s.groupID,
		IpPermissions:     rules.permissions(),
		TagSpecifications: tags,
	})
	return out.SecurityGroupRules, err
}

// revoke takes permissions or ids.
func (s side) revoke(ctx context.Context, permissions []*ec2.IpPermission, ids ...*string) error {
	if s.direction == egress {
		_, err := conn.EC2(s.client).RevokeSecurityGroupEgressWithContext(ctx, &ec2.RevokeSecurityGroupEgressInput{
			GroupId:              &s.groupID,
			IpPermissions:        permissions,
			SecurityGroupRuleIds: ids,
		})
		return err
	}
	_, err := conn.EC2(s.client).RevokeSecurityGroupIngressWithContext(ctx, &ec2.RevokeSecurityGroupIngressInput{
		GroupId:              &s.groupID,
		IpPermissions:        permissions,
		SecurityGroupRuleIds: ids,
	})
	return err
}

// describe sets the descriptions of rules, without interrupting their traffic.
func (s side) describe(ctx context.Context, rules ruleSet) error {
	if s.direction == egress {
		in := &ec2.UpdateSecurityGroupRuleDescriptionsEgressInput{GroupId: &s.groupID, IpPermissions: rules.permissions()}
		_, err := conn.EC2(s.client).UpdateSecurityGroupRuleDescriptionsEgressWithContext(ctx, in)
		return err
	}
	in := &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{GroupId: &s.groupID, IpPermissions: rules.permissions()}
	_, err := conn.EC2(s.client).UpdateSecurityGroupRuleDescriptionsIngressWithContext(ctx, in)
	return err
}
