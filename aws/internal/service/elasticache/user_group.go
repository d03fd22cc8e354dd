package elasticache

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const maxUserGroupIDLength = 40

var userGroups = &find.Kind[*sdk.UserGroup]{
	Noun:     "user group",
	Status:   userGroupStatus,
	NotFound: []string{sdk.ErrCodeUserGroupNotFoundFault},
	ID:       func(g *sdk.UserGroup) *string { return g.UserGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.UserGroup, *string, error) {
		out, err := c.ElastiCache().DescribeUserGroupsWithContext(ctx, &sdk.DescribeUserGroupsInput{UserGroupId: id, Marker: marker})
		return out.UserGroups, out.Marker, err
	},
}

// UserGroupResource is aws_elasticache_user_group.
func UserGroupResource() *lifecycle.Resource {
	timeout := schema.DefaultTimeout(accessTimeout)
	return &lifecycle.Resource{
		Traits: protocol.Traits{Noun: userGroups.Noun, Remember: []string{"user_ids"}},
		SDK: &schema.Resource{
			Description: "The users who may sign in to the replication groups and serverless caches that name this group. " +
				"To add some of them with `aws_elasticache_user_group_association`, set `keep_other_users`.",
			Schema: map[string]*schema.Schema{
				"user_group_id": idArgument("The user group's id, stored in lower case.", checkUserGroupID),
				"engine":        accessEngine(),
				"user_ids": attr.Checked(attr.Optional(schema.TypeSet,
					"The users. A Redis group needs exactly one whose name is `default`; a Valkey group may be empty."), checkNotBlank),
				"keep_other_users": attr.Optional(schema.TypeBool,
					"If true, users that `user_ids` does not list are left in the group and cause no diff, so that associations can add them. "+
						"A listed user that is removed outside Terraform is still put back. By default `user_ids` is the whole group."),
				"arn": attr.Computed(schema.TypeString, "The user group's ARN."),
			},
			Timeouts:      &schema.ResourceTimeout{Create: timeout, Update: timeout, Delete: timeout},
			CustomizeDiff: planUserGroup,
		},
		Identity: []string{"user_group_id"},
		Tags:     tagging(settleUserGroup),
		Import:   importLowerCase,
		Create:   createUserGroup,
		Read:     readUserGroup,
		Update:   updateUserGroup,
		Delete:   deleteUserGroup,
	}
}

// UserGroupDataSource is the data source aws_elasticache_user_group.
func UserGroupDataSource() *lifecycle.DataSource {
	return &lifecycle.DataSource{
		Noun: userGroups.Noun,
		SDK: &schema.Resource{
			Description: "Looks up a user group by id.",
			Schema: map[string]*schema.Schema{
				"user_group_id":          attr.Checked(attr.Required(schema.TypeString, "The user group's id."), checkNotBlank),
				"arn":                    attr.Computed(schema.TypeString, "Its ARN."),
				"engine":                 attr.Computed(schema.TypeString, "`redis` or `valkey`."),
				"replication_group_ids":  attr.Computed(schema.TypeSet, "The replication groups that use it."),
				"serverless_cache_names": attr.Computed(schema.TypeSet, "The serverless caches that use it."),
				"tags":                   attr.Computed(schema.TypeMap, "Its tags."),
				"user_ids":               attr.Computed(schema.TypeSet, "All of its users."),
			},
		},
		Tags: tagging(nil),
		Read: func(ctx context.Context, d *lifecycle.Data) error {
			d.SetId(d.Config.Folded("user_group_id"))
			group, err := userGroups.Get(ctx, d.Client, d.Id())
			if err != nil {
				return err
			}
			return d.Store(attr.Values{
				"arn":                    group.ARN,
				"engine":                 group.Engine,
				"replication_group_ids":  aws.StringValueSlice(group.ReplicationGroups),
				"serverless_cache_names": aws.StringValueSlice(group.ServerlessCaches),
				"user_ids":               usersOf(group),
			})
		},
	}
}

// checkNotBlank is for the id of an object that exists, which AWS has judged already.
func checkNotBlank(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("must not be empty")
	}
	return nil
}

func checkUserGroupID(text string) error {
	if err := plainName(maxUserGroupIDLength)(text); err != nil {
		return err
	}
	if strings.Contains(text, "--") {
		return fmt.Errorf("%q may not have two hyphens in a row", text)
	}
	return checkUserID(text)
}

func planUserGroup(ctx context.Context, d *schema.ResourceDiff, _ any) error {
	change := attr.ChangeOf(d)
	wanted := userIDsIn(change.New)
	if !change.Creating() && change.New.Known("user_ids") && slices.Equal(wanted, userIDsIn(change.Old)) {
		protocol.Pin(ctx, "user_ids", change.Old.Value("user_ids"))
	}
	mayHoldOthers := !change.Creating() && change.New.Has("keep_other_users") && !attr.IsZero(change.New.Value("keep_other_users"))
	if change.Touches("user_ids", "engine") && change.New.Folded("engine") == engine.Redis && len(wanted) == 0 && !mayHoldOthers {
		return errors.New(`user_ids of a Redis user group must hold a user whose name is default, such as the built-in "default"`)
	}
	if change.Old.Bool("keep_other_users") && attr.IsZero(change.New.Value("keep_other_users")) {
		protocol.Warn(ctx, "Without keep_other_users, the apply removes every user that user_ids does not list.")
	}
	return nil
}

func userIDsIn(values attr.Object) []string { return foldedSet(values, "user_ids") }

func settleUserGroup(ctx context.Context, d *lifecycle.Data) error {
	_, err := watchUserGroup(d.Client, d.Id()).Settled(ctx)
	return err
}

func createUserGroup(ctx context.Context, d *lifecycle.Data) error {
	id := d.New.Folded("user_group_id")
	engine, userIDs := d.New.Folded("engine"), userIDsIn(d.New)
	err := createNamed(ctx, d, userGroups, id, converge.Creation[*sdk.UserGroup]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateUserGroupWithContext(ctx, &sdk.CreateUserGroupInput{
				UserGroupId: &id,
				Engine:      &engine,
				UserIds:     listOrNil(userIDs),
				Tags:        expandTags(d.TagsToCreate()),
			})
			return err
		},
		Matches: func(found *sdk.UserGroup) bool {
			return agrees(&engine, found.Engine) && slices.Equal(usersOf(found), userIDs)
		},
	})
	if err != nil {
		return err
	}
	return settleUserGroup(ctx, d)
}

func readUserGroup(ctx context.Context, d *lifecycle.Data) error {
	group, err := userGroups.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	live := usersOf(group)
	ids := slices.DeleteFunc(d.New.Strings("user_ids"), func(spelling string) bool { return !slices.Contains(live, attr.Fold(spelling)) })
	if !d.New.Bool("keep_other_users") {
		ids = append(ids, usersExcept(live, userIDsIn(d.New))...)
	}
	return d.Store(attr.Values{"user_group_id": d.Id(), "engine": group.Engine, "user_ids": ids, "arn": group.ARN})
}

func updateUserGroup(ctx context.Context, d *lifecycle.Data) error {
	wanted := userIDsIn(d.New)
	edit := userGroupEdit{
		add: wanted,
		removes: func(id string) bool {
			return !slices.Contains(wanted, id) && (!d.New.Bool("keep_other_users") || wasListed(ctx, d.Old, id))
		},
		accepted: func() { d.Commit("user_ids", "keep_other_users") },
	}
	if d.Changes("engine") {
		edit.engine = d.New.Folded("engine")
	}
	return edit.apply(ctx, d.Client, d.Id())
}

// wasListed reports whether user_ids itself put a user in the group. Until
// keep_other_users is in force, state also holds the users that others added.
func wasListed(ctx context.Context, old attr.Object, id string) bool {
	if old.Bool("keep_other_users") {
		return slices.Contains(userIDsIn(old), id)
	}
	applied, _ := protocol.LastApplied(ctx, "user_ids")
	return strings.Contains(strings.ToLower(applied), attr.Fingerprint(cty.StringVal(id)))
}

func deleteUserGroup(ctx context.Context, d *lifecycle.Data) error {
	var caches []string
	inUse := func(err error) bool {
		return len(caches) > 0 && conn.IsCode(err, sdk.ErrCodeInvalidUserGroupStateFault)
	}
	removal := deletion(d.Client, userGroups, d.Id(), func(ctx context.Context) error {
		group, err := watchUserGroup(d.Client, d.Id()).Settled(ctx)
		if err != nil {
			return err
		}
		caches = aws.StringValueSlice(slices.Concat(group.ReplicationGroups, group.ServerlessCaches))
		_, err = d.Client.ElastiCache().DeleteUserGroupWithContext(ctx, &sdk.DeleteUserGroupInput{UserGroupId: aws.String(d.Id())})
		return err
	})
	removal.IsInUse = inUse
	err := removal.Run(ctx)
	if inUse(err) {
		return fmt.Errorf("%w\n\nIt is in use by %s. Detach it first: in an apply of its own, or with create_before_destroy on this user group", err, strings.Join(caches, ", "))
	}
	return err
}
