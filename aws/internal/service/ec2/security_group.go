package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/naming"
	"terraform-provider-elasticache/aws/internal/protocol"
)

const revokeOnDeleteKey = "revoke_rules_on_delete"

// SecurityGroupResource is aws_security_group.
func SecurityGroupResource() *lifecycle.Resource {
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: "security group"},
		SDK: &schema.Resource{
			Description: "A security group, which says who may reach a cache. A new group allows nothing: " +
				"the rule with which EC2 allows all outbound traffic is removed.",
			SchemaVersion: 1,
			Schema: naming.AddTo(map[string]*schema.Schema{
				"description": forceNew(withDefault(attr.Checked(attr.Optional(schema.TypeString,
					"What the group is for. EC2 cannot change it, so an edit replaces the group."), checkDescription), "Managed by Terraform")),
				"vpc_id":  forceNew(attr.AnyCase(attr.Filled(schema.TypeString, "The VPC. Defaults to the region's default VPC."))),
				"ingress": inlineRulesSchema("Inbound rules."),
				"egress":  inlineRulesSchema("Outbound rules."),
				revokeOnDeleteKey: withDefault(attr.Optional(schema.TypeBool,
					"Whether a destroy first removes the group's rules, and the rules of other groups that name it."), false),
				"arn":      attr.Computed(schema.TypeString, "The group's ARN."),
				"owner_id": attr.Computed(schema.TypeString, "The account that owns the group."),
			}, checkGroupName),
			Timeouts:      &schema.ResourceTimeout{Create: new(10 * time.Minute), Delete: new(15 * time.Minute)},
			CustomizeDiff: customdiff.Sequence(naming.Plan, planInlineRules),
		},
		Create: createGroup, Read: readGroup, Update: updateInlineRules, Delete: deleteGroup,
		Import:   lifecycle.StartEmpty("name_prefix"),
		Identity: []string{"id"},
		Tags:     tagging,
		Lags:     true,
	}
}

func checkGroupName(name string) error {
	if strings.HasPrefix(strings.ToLower(name), "sg-") {
		return fmt.Errorf("%q starts with sg-, which EC2 keeps for ids", name)
	}
	return checkDescription(name)
}

func createGroup(ctx context.Context, d *lifecycle.Data) error {
	in := &ec2.CreateSecurityGroupInput{
		GroupName:         aws.String(naming.Choose(d.New)),
		Description:       aws.String(d.New.String("description")),
		VpcId:             attr.OrNil(d.New.Folded("vpc_id")),
		TagSpecifications: tagsOnCreate(d, ec2.ResourceTypeSecurityGroup),
	}
	err := creation{
		send: func(ctx context.Context) (string, error) {
			out, err := conn.EC2(d.Client).CreateSecurityGroupWithContext(ctx, in)
			return aws.StringValue(out.GroupId), err
		},
		matching: func(ctx context.Context) ([]string, error) { return groupsAsAsked(ctx, d, in) },
		unique:   true,
	}.store(ctx, d)
	if err != nil {
		return err
	}
	if err := closeDefaultEgress(ctx, d); err != nil {
		return err
	}
	return updateInlineRules(ctx, d)
}

func groupsAsAsked(ctx context.Context, d *lifecycle.Data, in *ec2.CreateSecurityGroupInput) (_ []string, err error) {
	vpcID := aws.StringValue(in.VpcId)
	if vpcID == "" {
		if vpcID, err = vpcs.firstID(ctx, d.Client, filter("is-default", "true")); vpcID == "" {
			return nil, unlessDenied(err)
		}
	}
	isAsAsked := func(group *ec2.SecurityGroup) bool {
		return asAsked(in.Description, group.Description) && taggedAsAsked(d, group.Tags)
	}
	named := filter("group-name", strings.ReplaceAll(*in.GroupName, "*", `\*`))
	return groups.idsWhere(ctx, d.Client, isAsAsked, filter("vpc-id", vpcID), named)
}

// closeDefaultEgress removes the rules that EC2 gives a new group, and waits to see them gone. They
// may show after the group, so one that looks closed from the start is not believed at once. A revoke
// that outruns the group looks like one that had nothing to do, so it is repeated while a rule shows.
func closeDefaultEgress(ctx context.Context, d *lifecycle.Data) error {
	const showsWithin, goesWithin = 30 * time.Second, 5 * time.Second
	outbound := side{d.Client, d.Id(), egress}
	start := time.Now()
	var revoked time.Time
	return waitUntil(ctx, d, groups, "the default egress rule to go", func(group *ec2.SecurityGroup) (string, bool, error) {
		open := rulesOfGroup(group, egress)
		switch {
		case len(open) == 0:
			return "not seen yet", !revoked.IsZero() || time.Since(start) >= showsWithin, nil
		case time.Since(revoked) < goesWithin:
			return "revoked", false, nil
		}
		revoked = time.Now()
		return "still there", false, onceVisible(ctx, func(ctx context.Context) error { return outbound.revokeDefaults(ctx, open) })
	})
}

// updateInlineRules closes all that goes before it opens anything, so that the
// group never allows more than either configuration. Rules that stay are not touched.
func updateInlineRules(ctx context.Context, d *lifecycle.Data) error {
	type change struct {
		side
		old, wanted ruleSet
	}
	var changes []change
	for _, dir := range []direction{ingress, egress} {
		if d.Sets(string(dir)) {
			changes = append(changes, change{side{d.Client, d.Id(), dir}, expandInline(d.Old, dir, d.Id()), expandInline(d.New, dir, d.Id())})
		}
	}
	for _, c := range changes {
		if err := c.revoke(ctx, c.old.without(c.wanted)); err != nil {
			return err
		}
	}
	for _, c := range changes {
		if err := c.ensure(ctx, c.wanted.without(c.old)); err != nil {
			return err
		}
		if err := c.describe(ctx, c.wanted.redescribed(c.old)); err != nil {
			return err
		}
	}
	return nil
}

func readGroup(ctx context.Context, d *lifecycle.Data) error {
	group, err := groups.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	values := attr.Values{
		"arn":             objectARN(d.Client, group.OwnerId, ec2.ResourceTypeSecurityGroup, d.Id()),
		"owner_id":        group.OwnerId,
		"vpc_id":          group.VpcId,
		"name":            group.GroupName,
		"name_prefix":     naming.Prefix(aws.StringValue(group.GroupName)),
		"description":     group.Description,
		revokeOnDeleteKey: d.New.Bool(revokeOnDeleteKey),
	}
	for _, dir := range []direction{ingress, egress} {
		values[string(dir)] = flattenInline(rulesOfGroup(group, dir), d.New.Blocks(string(dir)), d.Id())
	}
	return store(d, values, group.Tags)
}

func deleteGroup(ctx context.Context, d *lifecycle.Data) error {
	if d.Old.Bool(revokeOnDeleteKey) {
		if err := revokeReferences(ctx, d); err != nil {
			return err
		}
	}
	return deleteWhenFree(ctx, d, groups, "group-id", func(ctx context.Context) error {
		_, err := conn.EC2(d.Client).DeleteSecurityGroupWithContext(ctx, &ec2.DeleteSecurityGroupInput{GroupId: aws.String(d.Id())})
		return err
	})
}

// revokeReferences removes the group's own rules and those that name it, which
// frees groups that name each other.
func revokeReferences(ctx context.Context, d *lifecycle.Data) error {
	holders := []string{d.Id()}
	for _, filterName := range []string{"ip-permission.group-id", "egress.ip-permission.group-id"} {
		referrers, err := groups.matching(ctx, d.Client, filter(filterName, d.Id()))
		if err != nil {
			return err
		}
		for _, group := range referrers {
			holders = append(holders, aws.StringValue(group.GroupId))
		}
	}
	slices.Sort(holders)
	for _, holder := range slices.Compact(holders) {
		rules, err := groupRules.matching(ctx, d.Client, filter("group-id", holder))
		if err != nil {
			return err
		}
		for _, live := range rules {
			namesGroup := live.ReferencedGroupInfo != nil && aws.StringValue(live.ReferencedGroupInfo.GroupId) == d.Id()
			if holder != d.Id() && !namesGroup {
				continue
			}
			id := aws.StringValue(live.SecurityGroupRuleId)
			if err := (side{d.Client, holder, directionOf(live)}).revokeByID(ctx, id); err != nil {
				return fmt.Errorf("removing the rule %s of %s: %w", id, holder, err)
			}
		}
	}
	return nil
}
