package ec2

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
)

// IngressRule is aws_vpc_security_group_ingress_rule.
func IngressRule() *resource.Type { return singleRule(ingress).declare("inbound") }

// EgressRule is aws_vpc_security_group_egress_rule.
func EgressRule() *resource.Type { return singleRule(egress).declare("outbound") }

// singleRule is the resource type for one rule, known by EC2's id, in a direction.
type singleRule direction

func (r singleRule) declare(adjective string) *resource.Type {
	return &resource.Type{
		Noun:      string(r) + " rule",
		Arguments: ofSingleRule,
		Identity:  resource.Arguments{resource.ID},
		SDK: &schema.Resource{
			Description: fmt.Sprintf("One %s rule of a security group, for exactly one peer. Do not combine it with inline `%s` rules.",
				adjective, r),
		},

		Normalize: keepSameSingleRule,
		Plan:      planSingleRule,

		Create: r.create,
		Read:   r.read,
		Update: updateSingleRule,
		Delete: r.delete,

		Tags: groupRules.tagging(),
		Lags: true,
	}
}

func (r singleRule) side(d *resource.Data) side {
	return side{d.Client, holderGroup.In(d.New), direction(r)}
}

func (r singleRule) create(ctx context.Context, d *resource.Data) error {
	s, rules := r.side(d), expandSingleRule(d.New)
	isAsAsked := func(live *ec2.SecurityGroupRule) bool {
		return directionOf(live) == s.direction && rules.within(ruleOf(live)) && taggedAsAsked(d, live.Tags)
	}
	return explainDuplicate(allocate(ctx, d, converge.Allocation{
		Send: func(ctx context.Context) (string, error) {
			made, err := s.authorize(ctx, rules, tagsOnCreate(d, ec2.ResourceTypeSecurityGroupRule))
			if err != nil {
				return "", err
			}
			if len(made) == 0 {
				return "", errors.New("EC2 accepted the rule but did not give its id")
			}
			return aws.StringValue(made[0].SecurityGroupRuleId), nil
		},
		Matching: func(ctx context.Context) ([]string, error) {
			return groupRules.idsWhere(ctx, d.Client, isAsAsked, filter("group-id", s.groupID))
		},
		Unique: true,
	}))
}

func (r singleRule) read(ctx context.Context, d *resource.Data) error {
	live, err := groupRules.get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if dir := directionOf(live); dir != direction(r) {
		return fmt.Errorf("it is an %s rule, so it belongs in an aws_vpc_security_group_%[1]s_rule", dir)
	}
	d.Store(
		singleARN.Is(objectARN(d.Client, live.GroupOwnerId, ec2.ResourceTypeSecurityGroupRule, d.ID())),
		singleRuleID.Is(d.ID()),
		holderGroup.IfShown(live.GroupId),
		ruleDescription.IsOrNull(aws.StringValue(live.Description)),
	)
	rules := ruleOf(live)
	for kind, peer := range singlePeers {
		d.Store(peer.IsOrNull(strings.Join(rules.peers(peerKind(kind)), ""))) // there is at most one
	}
	// The same traffic keeps its spelling.
	if t := trafficOf(live); t != trafficOfSingleRule(d.New) {
		from, to := t.shownPorts()
		d.Store(singleProtocol.Is(t.protocol), singleFromPort.Is(from), singleToPort.Is(to))
	}
	d.StoreTags(flattenTags(live.Tags))
	return nil
}

// updateSingleRule swaps the whole rule in one call.
func updateSingleRule(ctx context.Context, d *resource.Data) error {
	wanted := expandSingleRule(d.New)
	rule := groupRules.watch(d.Client, d.ID())
	rule.Guard = func(live *ec2.SecurityGroupRule) error {
		lost := ruleOf(live).without(expandSingleRule(d.Old)).without(wanted)
		step := impact.Step{Does: "replace the rule, which now allows other traffic than the plan found"}
		step.Takes("other traffic", len(lost))
		return d.Allow(impact.Forecast{step})
	}
	return apply(ctx, rule, converge.Step[*ec2.SecurityGroupRule]{
		Name: "changing the rule",
		Send: func(ctx context.Context, live *ec2.SecurityGroupRule) error {
			update := &ec2.SecurityGroupRuleUpdate{SecurityGroupRuleId: aws.String(d.ID()), SecurityGroupRule: ruleRequest(wanted, live)}
			_, err := conn.EC2(d.Client).ModifySecurityGroupRulesWithContext(ctx, &ec2.ModifySecurityGroupRulesInput{
				GroupId:            aws.String(holderGroup.In(d.New)),
				SecurityGroupRules: []*ec2.SecurityGroupRuleUpdate{update},
			})
			return err
		},
		Shows: func(live *ec2.SecurityGroupRule) bool { return wanted.within(ruleOf(live)) },
	}.Insist())
}

// ruleRequest takes a set of one.
func ruleRequest(wanted ruleSet, live *ec2.SecurityGroupRule) *ec2.SecurityGroupRuleRequest {
	r := wanted.sorted()[0]
	description := wanted[r].description
	request := &ec2.SecurityGroupRuleRequest{IpProtocol: &r.protocol}
	// If it is left out, the old one might stay.
	if description != "" || aws.StringValue(live.Description) != "" {
		request.Description = &description
	}
	if r.hasPorts() {
		request.FromPort, request.ToPort = &r.from, &r.to
	}
	switch r.kind {
	case ipv4Peer:
		request.CidrIpv4 = &r.peer
	case ipv6Peer:
		request.CidrIpv6 = &r.peer
	case prefixListPeer:
		request.PrefixListId = &r.peer
	case groupPeer:
		request.ReferencedGroupId = &r.peer
	}
	return request
}

func (r singleRule) delete(ctx context.Context, d *resource.Data) error {
	return r.side(d).removeByID(ctx, d.ID())
}
