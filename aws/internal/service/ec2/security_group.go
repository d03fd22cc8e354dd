package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
)

// SecurityGroup is aws_security_group.
func SecurityGroup() *resource.Type {
	return &resource.Type{
		Noun:      groups.noun,
		Arguments: ofGroup,
		Identity:  resource.Arguments{resource.ID},
		SDK: &schema.Resource{
			Description: "A security group, which says who may reach a cache. A new group allows nothing: " +
				"the rule with which EC2 allows all outbound traffic is removed.",
			SchemaVersion: 1,
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(10 * time.Minute),
				Delete: schema.DefaultTimeout(15 * time.Minute),
			},
		},

		Normalize:      keepSameInlineRules,
		Plan:           planGroup,
		CheckSuccessor: checkGroupSuccessor,

		Create: createGroup,
		Read:   readGroup,
		Update: updateInlineRules,
		Delete: deleteGroup,

		Tags: groups.tagging(),
		Lags: true,
		IfReplaced: "EC2 deletes no group that a cache uses, and Terraform removes the group's rule resources first. " +
			"If it is in use and has no create_before_destroy, add a new group and move the cache to that instead.",
	}
}

func planGroup(ctx context.Context, p *resource.Plan) error {
	groupNaming.Plan(p)
	if p.Replacing() && p.Changes(groupDescription) {
		keepDescriptionInUse(ctx, p)
	}
	return checkInlineRules(p)
}

// keepDescriptionInUse spares a group whose replacement would cut off its clients, and then fail: its
// rule resources go first, and EC2 refuses the delete.
func keepDescriptionInUse(ctx context.Context, p *resource.Plan) {
	var users string
	client, err := p.Client()
	if err == nil {
		users, err = findInterfaces(ctx, client, filter("group-id", resource.ID.In(p.Old)))
	}
	switch {
	case err != nil:
		p.Leave(groupDescription, fmt.Sprintf("It may be in use, which could not be found out (%v), and is not replaced.", err))
	case users != "":
		p.Leave(groupDescription, "It is in use by "+users+", and is not replaced.")
	}
}

func createGroup(ctx context.Context, d *resource.Data) error {
	in := &ec2.CreateSecurityGroupInput{
		GroupName:         aws.String(groupNaming.Choose(d)),
		Description:       aws.String(groupDescription.In(d.New)),
		VpcId:             resource.OrNil(groupVPC.In(d.New)),
		TagSpecifications: tagsOnCreate(d, ec2.ResourceTypeSecurityGroup),
	}
	err := allocate(ctx, d, converge.Allocation{
		Send: func(ctx context.Context) (string, error) {
			out, err := conn.EC2(d.Client).CreateSecurityGroupWithContext(ctx, in)
			return aws.StringValue(out.GroupId), err
		},
		Matching: func(ctx context.Context) ([]string, error) { return groupsAsAsked(ctx, d, in) },
		Unique:   true,
	})
	if err != nil {
		return err
	}
	outbound := side{d.Client, d.ID(), egress}
	if err := outbound.removeDefaults(ctx); err != nil {
		return err
	}
	return updateInlineRules(ctx, d)
}

func groupsAsAsked(ctx context.Context, d *resource.Data, in *ec2.CreateSecurityGroupInput) ([]string, error) {
	return groupsNamed(ctx, d.Client, aws.StringValue(in.VpcId), *in.GroupName, func(group *ec2.SecurityGroup) bool {
		return asAsked(in.Description, group.Description) && taggedAsAsked(d, group.Tags)
	})
}

// groupsNamed takes "" for the default VPC.
func groupsNamed(ctx context.Context, c *conn.Client, vpcID, name string, keep func(*ec2.SecurityGroup) bool) (_ []string, err error) {
	if vpcID == "" {
		if vpcID, err = vpcs.firstID(ctx, c, filter("is-default", "true")); vpcID == "" {
			return nil, unlessDenied(err)
		}
	}
	return groups.idsWhere(ctx, c, keep, filter("vpc-id", vpcID), filter("group-name", strings.ReplaceAll(name, "*", `\*`)))
}

func readGroup(ctx context.Context, d *resource.Data) error {
	group, err := groups.get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if group.GroupName != nil {
		groupNaming.Store(d, *group.GroupName)
	}
	d.Store(
		groupARN.Is(objectARN(d.Client, group.OwnerId, ec2.ResourceTypeSecurityGroup, d.ID())),
		groupOwner.IfShown(group.OwnerId),
		groupVPC.IfShown(group.VpcId),
		groupDescription.IfShown(group.Description),
		revokeOnDelete.Is(revokeOnDelete.In(d.New)), // an import gets the default
	)
	storeInlineRules(d, group)
	d.StoreTags(flattenTags(group.Tags))
	return nil
}

func deleteGroup(ctx context.Context, d *resource.Data) error {
	usesIt := filter("group-id", d.ID())
	return groups.deleteWhenFree(ctx, d, usesIt, func(ctx context.Context) error {
		if revokeOnDelete.In(d.Old) {
			if err := revokeOnceUnused(ctx, d, usesIt); err != nil {
				return err
			}
		}
		_, err := conn.EC2(d.Client).DeleteSecurityGroupWithContext(ctx, &ec2.DeleteSecurityGroupInput{GroupId: aws.String(d.ID())})
		return err
	})
}

// revokeOnceUnused leaves the rules for as long as the delete would fail without them too.
func revokeOnceUnused(ctx context.Context, d *resource.Data, usesIt *ec2.Filter) error {
	switch users, err := findInterfaces(ctx, d.Client, usesIt); {
	case unlessDenied(err) != nil:
		return err
	case users != "":
		return errInUse
	}
	return revokeReferences(ctx, d)
}

// revokeReferences removes the group's own rules and those that name it, which frees groups that name each other.
func revokeReferences(ctx context.Context, d *resource.Data) error {
	holders := []string{d.ID()}
	for _, filterName := range []string{"ip-permission.group-id", "egress.ip-permission.group-id"} {
		referrers, err := groups.matching(ctx, d.Client, filter(filterName, d.ID()))
		if err != nil {
			return err
		}
		holders = append(holders, groups.ids(referrers)...)
	}
	slices.Sort(holders)
	for _, holder := range slices.Compact(holders) {
		rules, err := groupRules.matching(ctx, d.Client, filter("group-id", holder))
		if err != nil {
			return err
		}
		for _, live := range rules {
			namesGroup := live.ReferencedGroupInfo != nil && aws.StringValue(live.ReferencedGroupInfo.GroupId) == d.ID()
			if holder != d.ID() && !namesGroup {
				continue
			}
			itsSide, id := side{d.Client, holder, directionOf(live)}, aws.StringValue(live.SecurityGroupRuleId)
			if err := itsSide.removeByID(ctx, id); err != nil {
				return fmt.Errorf("removing the rule %s of %s: %w", id, holder, err)
			}
		}
	}
	return nil
}
