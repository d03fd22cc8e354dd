package ec2

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
)

const (
	duplicateRule = "InvalidPermission.Duplicate"
	missingRule   = "InvalidPermission.NotFound"
)

// side is one direction of one security group. EC2 has a call for each
// direction; this is the only file that knows.
type side struct {
	client    *conn.Client
	groupID   string
	direction direction
}

func (s side) live(ctx context.Context) (ruleSet, error) {
	group, err := groups.Get(ctx, s.client, s.groupID)
	if err != nil {
		return nil, err
	}
	return rulesOfGroup(group, s.direction), nil
}

// idOf returns the id of the side's rule that the set holds, or "".
func (s side) idOf(ctx context.Context, rules ruleSet) (string, error) {
	numbered, err := groupRules.matching(ctx, s.client, filter("group-id", s.groupID))
	for _, live := range numbered {
		if found := ruleOf(live); directionOf(live) == s.direction && len(found) > 0 && len(found.without(rules)) == 0 {
			return aws.StringValue(live.SecurityGroupRuleId), nil
		}
	}
	return "", err
}

func directionOf(live *ec2.SecurityGroupRule) direction {
	if aws.BoolValue(live.IsEgress) {
		return egress
	}
	return ingress
}

// authorize adds all of the rules or, if one is there already, none.
func (s side) authorize(ctx context.Context, rules ruleSet, tags []*ec2.TagSpecification) ([]*ec2.SecurityGroupRule, error) {
	if s.direction == egress {
		out, err := conn.EC2(s.client).AuthorizeSecurityGroupEgressWithContext(ctx,
			&ec2.AuthorizeSecurityGroupEgressInput{GroupId: &s.groupID, IpPermissions: rules.permissions(), TagSpecifications: tags})
		return out.SecurityGroupRules, err
	}
	out, err := conn.EC2(s.client).AuthorizeSecurityGroupIngressWithContext(ctx,
		&ec2.AuthorizeSecurityGroupIngressInput{GroupId: &s.groupID, IpPermissions: rules.permissions(), TagSpecifications: tags})
	return out.SecurityGroupRules, err
}

// ensure adds those of the rules that are missing.
func (s side) ensure(ctx context.Context, rules ruleSet) error {
	return s.allOrEach(ctx, "adding", rules, duplicateRule, func(ctx context.Context, rules ruleSet) error {
		return onceVisible(ctx, func(ctx context.Context) error {
			_, err := s.authorize(ctx, rules, nil)
			return err
		})
	})
}

// revoke removes those of the rules that are there.
func (s side) revoke(ctx context.Context, rules ruleSet) error {
	return s.allOrEach(ctx, "removing", rules, missingRule, func(ctx context.Context, rules ruleSet) error {
		// Without descriptions, so that one edited elsewhere cannot keep a rule open.
		bare := ruleSet{}
		for r, d := range rules {
			bare[r] = detail{account: d.account}
		}
		return s.sendRevoke(ctx, bare.permissions(), nil)
	})
}

// revokeDefaults removes the rules of a new group as hashicorp/aws does: one at a time, and with ports of 0.
func (s side) revokeDefaults(ctx context.Context, rules ruleSet) error {
	for _, r := range rules.sorted() {
		permissions := ruleSet{r: rules[r]}.permissions()
		from, to := r.shownPorts()
		permissions[0].FromPort, permissions[0].ToPort = &from, &to
		if err := s.sendRevoke(ctx, permissions, nil); err != nil && !conn.IsCode(err, missingRule) {
			return fmt.Errorf("removing the default %s rule of %s: %w", s.direction, s.groupID, err)
		}
	}
	return nil
}

// revokeByID removes a rule, if it is there.
func (s side) revokeByID(ctx context.Context, id string) error {
	if err := s.sendRevoke(ctx, nil, []*string{&id}); !conn.IsCode(err, groupNotFound, ruleNotFound, missingRule) {
		return err
	}
	return nil
}

func (s side) sendRevoke(ctx context.Context, permissions []*ec2.IpPermission, ids []*string) (err error) {
	if s.direction == egress {
		_, err = conn.EC2(s.client).RevokeSecurityGroupEgressWithContext(ctx,
			&ec2.RevokeSecurityGroupEgressInput{GroupId: &s.groupID, IpPermissions: permissions, SecurityGroupRuleIds: ids})
	} else {
		_, err = conn.EC2(s.client).RevokeSecurityGroupIngressWithContext(ctx,
			&ec2.RevokeSecurityGroupIngressInput{GroupId: &s.groupID, IpPermissions: permissions, SecurityGroupRuleIds: ids})
	}
	return err
}

// describe sets the descriptions of rules, without interrupting their traffic.
func (s side) describe(ctx context.Context, rules ruleSet) (err error) {
	switch {
	case len(rules) == 0:
	case s.direction == egress:
		_, err = conn.EC2(s.client).UpdateSecurityGroupRuleDescriptionsEgressWithContext(ctx,
			&ec2.UpdateSecurityGroupRuleDescriptionsEgressInput{GroupId: &s.groupID, IpPermissions: rules.permissions()})
	default:
		_, err = conn.EC2(s.client).UpdateSecurityGroupRuleDescriptionsIngressWithContext(ctx,
			&ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{GroupId: &s.groupID, IpPermissions: rules.permissions()})
	}
	return err
}

// allOrEach sends rules in one call. EC2 refuses the whole call, with the code
// alreadyDone, if one rule needs no change; then they go one at a time.
func (s side) allOrEach(ctx context.Context, doing string, rules ruleSet, alreadyDone string, call func(context.Context, ruleSet) error) error {
	if len(rules) == 0 {
		return nil
	}
	switch err := call(ctx, rules); {
	case err != nil && !conn.IsCode(err, alreadyDone):
		return fmt.Errorf("%s %s rules of %s: %w", doing, s.direction, s.groupID, err)
	case err == nil || len(rules) == 1:
		return nil
	}
	for _, r := range rules.sorted() {
		if err := s.allOrEach(ctx, doing, ruleSet{r: rules[r]}, alreadyDone, call); err != nil {
			return err
		}
	}
	return nil
}
