package ec2

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
)

// peerArguments is indexed by peerKind.
var peerArguments = []string{"cidr_ipv4", "cidr_ipv6", "prefix_list_id", "referenced_security_group_id"}

// IngressRuleResource is aws_vpc_security_group_ingress_rule.
func IngressRuleResource() *lifecycle.Resource { return singleRule(ingress).resource("inbound") }

// EgressRuleResource is aws_vpc_security_group_egress_rule.
func EgressRuleResource() *lifecycle.Resource { return singleRule(egress).resource("outbound") }

// singleRule is the resource type for one rule, known by EC2's id, in a direction.
type singleRule direction

func (r singleRule) resource(adjective string) *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: string(r) + " rule"},
		SDK: &schema.Resource{
			Description: "One " + adjective + " rule of a security group, for exactly one peer. Do not combine it with inline `" + string(r) + "` rules.",
			Schema: map[string]*schema.Schema{
				groupIDKey:    ownerGroupSchema(),
				"ip_protocol": attr.Checked(attr.Required(schema.TypeString, "`tcp`, `udp`, `icmp`, `icmpv6`, a protocol number, or `-1` for all traffic."), checkProtocol),
				"from_port":   attr.Optional(schema.TypeInt, "The first port, or the ICMP type. Leave it out for all traffic."),
				"to_port":     attr.Optional(schema.TypeInt, "The last port, or the ICMP code. Leave it out for all traffic."),
				"description": attr.Checked(attr.Optional(schema.TypeString, "What the rule is for."), checkDescription),

				"cidr_ipv4":                    attr.Checked(attr.Optional(schema.TypeString, "The IPv4 block at the other end."), anyIPv4.check),
				"cidr_ipv6":                    attr.Checked(attr.Optional(schema.TypeString, "The IPv6 block at the other end."), anyIPv6.check),
				"prefix_list_id":               attr.Optional(schema.TypeString, "The prefix list at the other end."),
				"referenced_security_group_id": attr.Optional(schema.TypeString, "The security group at the other end, as `GROUP` or `ACCOUNT/GROUP`."),

				"arn":      attr.Computed(schema.TypeString, "The rule's ARN."),
				ruleIDKey:  attr.Computed(schema.TypeString, "The same as `id`."),
				"tags_all": attr.Computed(schema.TypeMap, "All tags, `default_tags` included."),
			},
			CustomizeDiff: planSingleRule,
		},
		Create: r.create, Read: r.read, Update: updateSingleRule, Delete: r.delete,
		Identity: []string{"id"},
		Tags:     tagging,
		Lags:     true,
	}
}

func trafficOfSingleRule(o attr.Object) traffic {
	port := func(key string) int64 {
		if canonicalProtocol(o.String("ip_protocol")) == "icmpv6" && !o.Has("from_port") && !o.Has("to_port") {
			return allPorts
		}
		return o.Int64(key)
	}
	return newTraffic(o.String("ip_protocol"), port("from_port"), port("to_port"))
}

func expandSingleRule(o attr.Object) ruleSet {
	s := ruleSet{}
	for kind, key := range peerArguments {
		s.add(trafficOfSingleRule(o), o.String("description"), peerKind(kind), o.String(key))
	}
	return s
}

func planSingleRule(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	config := change.Config
	if keepsRules(ctx, change, expandSingleRule, append([]string{"ip_protocol", "from_port", "to_port"}, peerArguments...)) {
		return nil
	}
	given := slices.DeleteFunc(slices.Clone(peerArguments), func(key string) bool { return !config.Has(key) })
	if config.Known(peerArguments...) && len(given) != 1 {
		return errors.New("set exactly one of " + strings.Join(peerArguments, ", "))
	}
	for _, key := range given {
		if !change.Creating() && !change.Old.Has(key) {
			protocol.Replace(ctx, key, "is another kind of peer, which EC2 cannot change in place")
		}
	}
	if !config.Known("ip_protocol", "from_port", "to_port") {
		return nil
	}
	t := trafficOfSingleRule(config)
	if !change.Creating() && t == trafficOfSingleRule(change.Old) {
		keepStored(ctx, change, "ip_protocol", "from_port", "to_port")
		return nil
	}
	switch {
	case t.protocol == allProtocols && (config.Int("from_port") > 0 || config.Int("to_port") > 0):
		return errors.New("ip_protocol -1 opens every port, so leave out from_port and to_port; name tcp or udp to open only some")
	case t.hasPorts() && t.protocol != "icmpv6" && (!config.Has("from_port") || !config.Has("to_port")):
		return fmt.Errorf("ip_protocol %s needs from_port and to_port", t.protocol)
	}
	return t.check()
}

func (r singleRule) side(d *lifecycle.Data) side {
	return side{d.Client, d.New.Folded(groupIDKey), direction(r)}
}

func (r singleRule) create(ctx context.Context, d *lifecycle.Data) error {
	s, rules := r.side(d), expandSingleRule(d.New)
	isAsAsked := func(live *ec2.SecurityGroupRule) bool {
		return directionOf(live) == s.direction && rules.within(ruleOf(live)) && taggedAsAsked(d, live.Tags)
	}
	return explainDuplicate(creation{
		send: func(ctx context.Context) (string, error) {
			made, err := s.authorize(ctx, rules, tagsOnCreate(d, ec2.ResourceTypeSecurityGroupRule))
			if err != nil {
				return "", err
			}
			if len(made) == 0 {
				return "", errors.New("EC2 accepted the rule but did not give its id")
			}
			return aws.StringValue(made[0].SecurityGroupRuleId), nil
		},
		matching: func(ctx context.Context) ([]string, error) {
			return groupRules.idsWhere(ctx, d.Client, isAsAsked, filter("group-id", s.groupID))
		},
		unique: true,
	}.store(ctx, d))
}

func (r singleRule) read(ctx context.Context, d *lifecycle.Data) error {
	live, err := groupRules.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	if dir := directionOf(live); dir != direction(r) {
		return fmt.Errorf("it is an %s rule, so it belongs in an aws_vpc_security_group_%[1]s_rule", dir)
	}
	values := attr.Values{
		"arn":         objectARN(d.Client, live.GroupOwnerId, ec2.ResourceTypeSecurityGroupRule, d.Id()),
		ruleIDKey:     d.Id(),
		groupIDKey:    live.GroupId,
		"description": live.Description,
	}
	rules, written := ruleOf(live), d.New
	if slices.Equal(rules.sorted(), expandSingleRule(written).sorted()) { // keep the spelling
		values["ip_protocol"] = written.String("ip_protocol")
		values["from_port"], values["to_port"] = written.Int("from_port"), written.Int("to_port")
		for _, key := range peerArguments {
			values[key] = attr.OrNil(written.String(key))
		}
		return store(d, values, live.Tags)
	}
	for kind, key := range peerArguments {
		values[key] = attr.OrNil(strings.Join(rules.peers(peerKind(kind)), ""))
	}
	for found := range rules {
		values["ip_protocol"] = found.protocol
		values["from_port"], values["to_port"] = found.shownPorts()
	}
	return store(d, values, live.Tags)
}

// updateSingleRule swaps the whole rule in one call.
func updateSingleRule(ctx context.Context, d *lifecycle.Data) error {
	if expandSingleRule(d.New).within(expandSingleRule(d.Old)) {
		return nil
	}
	request := &ec2.SecurityGroupRuleRequest{Description: attr.OrNil(d.New.String("description"))}
	if request.Description == nil && d.Old.Has("description") {
		request.Description = aws.String("") // left out, it might stay
	}
	peers := []**string{&request.CidrIpv4, &request.CidrIpv6, &request.PrefixListId, &request.ReferencedGroupId}
	for wanted := range expandSingleRule(d.New) {
		request.IpProtocol = &wanted.protocol
		if wanted.hasPorts() {
			request.FromPort, request.ToPort = &wanted.from, &wanted.to
		}
		*peers[wanted.kind] = &wanted.peer
	}
	return onceVisible(ctx, func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).ModifySecurityGroupRulesWithContext(ctx, &ec2.ModifySecurityGroupRulesInput{
			GroupId:            aws.String(d.New.Folded(groupIDKey)),
			SecurityGroupRules: []*ec2.SecurityGroupRuleUpdate{{SecurityGroupRuleId: aws.String(d.Id()), SecurityGroupRule: request}},
		})
		return err
	})
}

func (r singleRule) delete(ctx context.Context, d *lifecycle.Data) error {
	return r.side(d).revokeByID(ctx, d.Id())
}
