package access

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

const maxGroupIDLength = 40

// ofGroup holds the arguments of a user group.
var ofGroup resource.Arguments

func inGroup[A resource.Argument](argument A) A { return resource.Declare(argument, &ofGroup) }

var (
	groupID = inGroup(&resource.String{
		Name:     "user_group_id",
		Doc:      "The user group's id, stored in lower case.",
		Use:      resource.Required,
		Check:    checkGroupID,
		Standard: resource.AnyCase,
		Changes:  resource.Replacement,
	})
	userIDs = inGroup(&resource.Strings{
		Name:     "user_ids",
		Doc:      "The users. A Redis group needs exactly one whose name is `default`; a Valkey group may be empty.",
		Check:    resource.NotBlank,
		Standard: resource.AnyCase,
		Changes:  resource.Now,
		Refers:   userType,
		Clients:  "A user that leaves is cut off.",
	})
	keepOthers = inGroup(&resource.Bool{
		Name: "keep_other_users",
		Doc: "If true, users that `user_ids` does not list are left in the group and cause no diff, so that associations can add them. " +
			"A listed user that is removed outside Terraform is still put back. By default `user_ids` is the whole group.",
		Changes: resource.StateOnly,
		Except:  "switching it off removes the unlisted users now",
		Clients: "Switching it off cuts off the users that `user_ids` does not list.",
	})
	groupARN = inGroup(resource.ARN("The user group's ARN."))
)

var groups = &find.Kind[*sdk.UserGroup]{
	Noun:     "user group",
	Status:   func(group *sdk.UserGroup) string { return aws.StringValue(group.Status) },
	NotFound: []string{sdk.ErrCodeUserGroupNotFoundFault},
	ID:       func(group *sdk.UserGroup) *string { return group.UserGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.UserGroup, *string, error) {
		out, err := c.ElastiCache().DescribeUserGroupsWithContext(ctx, &sdk.DescribeUserGroupsInput{UserGroupId: id, Marker: marker})
		return out.UserGroups, out.Marker, err
	},
}

// Group is aws_elasticache_user_group.
func Group() *resource.Type {
	return &resource.Type{
		Noun:      groups.Noun,
		Arguments: ofGroup,
		Identity:  resource.Arguments{groupID},
		SDK: &schema.Resource{
			Description: "The users who may sign in to the replication groups and serverless caches that name this group. " +
				"To add some of them with `aws_elasticache_user_group_association`, set `keep_other_users`.",
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(changeTimeout),
				Update: schema.DefaultTimeout(changeTimeout),
				Delete: schema.DefaultTimeout(changeTimeout),
			},
			Importer: resource.Importer(api.ImportLowerCase),
		},

		Plan:           planGroup,
		CheckSuccessor: checkGroupSuccessor,
		ChecksCreates:  true,
		CheckUpdate:    checkGroupUpdate,

		Create: createGroup,
		Read:   readGroup,
		Update: updateGroup,
		Delete: deleteGroup,

		Tags:         api.Tagging(settling(groups)),
		ShowsChanges: true,
	}
}

// GroupList is the list resource aws_elasticache_user_group.
func GroupList() *resource.List { return api.ListOf(groups, "Finds the user groups of a region.", nil) }

func checkGroupID(text string) error {
	if err := api.PlainName(maxGroupIDLength)(text); err != nil {
		return err
	}
	if strings.Contains(text, "--") {
		return fmt.Errorf("%q may not have two hyphens in a row", text)
	}
	return checkID(text)
}

func planGroup(_ context.Context, p *resource.Plan) error {
	mayHoldOthers := !p.Creating() && p.New.NonZero(keepOthers)
	isEmpty := len(userIDs.In(p.New)) == 0 && !mayHoldOthers
	p.About(userIDs, engineName).Refuse(isEmpty && engineName.In(p.New) == engine.Redis,
		`user_ids of a Redis user group must hold a user whose name is default, such as the built-in "default"`)

	if !p.Creating() {
		all := slices.Concat(userIDs.In(p.Old), otherUsers.In(p.Change))
		p.Foresee(editOfGroup(p.Change).callTo(engineName.In(p.Old), all).describe(), userIDs, keepOthers)
	}
	return checkDefaultUserStays(p)
}

func createGroup(ctx context.Context, d *resource.Data) error {
	listed := userIDs.In(d.New)
	in := &sdk.CreateUserGroupInput{
		UserGroupId: aws.String(groupID.In(d.New)),
		Engine:      aws.String(engineName.In(d.New)),
		UserIds:     api.ListOrNil(listed),
		Tags:        api.ExpandTags(d.TagsToCreate()),
	}
	err := api.CreateNamed(ctx, d, groups, *in.UserGroupId, converge.Creation[*sdk.UserGroup]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateUserGroupWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.UserGroup) bool {
			return api.Agrees(in.Engine, found.Engine) && slices.Equal(usersOf(found), listed)
		},
	})
	if err != nil {
		return err
	}
	return settling(groups)(ctx, d)
}

// otherUsers holds those that keep_other_users leaves out of state, for a plan that switches it off.
var otherUsers = resource.Note[[]string]{Name: "other users"}

func readGroup(ctx context.Context, d *resource.Data) error {
	group, err := groups.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	ids := usersOf(group)
	otherUsers.Clear(d)
	if others := api.Except(ids, userIDs.In(d.New)); keepOthers.In(d.New) && len(others) > 0 {
		otherUsers.Set(d, others)
		ids = api.Except(ids, others)
	}
	d.Store(
		groupID.Is(d.ID()),
		engineName.IfShown(group.Engine),
		userIDs.Is(ids),
		groupARN.IfShown(group.ARN),
	)
	return nil
}

// editOfGroup leaves the users alone unless the plan changes them.
func editOfGroup(c resource.Change) groupEdit {
	edit := groupEdit{removes: func(string) bool { return false }}
	edit.engine, _ = engineName.Wanted(c)
	takesOverOthers := keepOthers.In(c.Old) && !keepOthers.In(c.New)
	changesUsers := c.Changes(userIDs) || takesOverOthers
	if !changesUsers || !c.New.Known(userIDs, keepOthers) {
		return edit
	}

	listed, listedBefore := userIDs.In(c.New), userIDs.In(c.Old)
	if !keepOthers.In(c.Old) {
		listedBefore = userIDs.LastApplied(c) // state also holds the users that others added
	}
	keepsOthers := keepOthers.In(c.New)
	edit.add = listed
	edit.removes = func(id string) bool {
		isOurs := !keepsOthers || slices.Contains(listedBefore, id)
		return isOurs && !slices.Contains(listed, id)
	}
	return edit
}

func updateGroup(ctx context.Context, d *resource.Data) error {
	edit := editOfGroup(d.Change)
	edit.accepted = func() { d.Commit(userIDs, keepOthers) }
	edit.guard = func(live *sdk.UserGroup) error { return d.Allow(edit.callFor(live).describe()) }
	return edit.apply(ctx, d.Client, d.ID())
}

func deleteGroup(ctx context.Context, d *resource.Data) error {
	group := &sdk.UserGroup{}
	deletion := api.Deletion(d.Client, groups, d.ID(), func(ctx context.Context) error {
		settled, err := watch(d.Client, groups, d.ID()).Settled(ctx)
		if err != nil {
			return err
		}
		group = settled
		_, err = d.Client.ElastiCache().DeleteUserGroupWithContext(ctx, &sdk.DeleteUserGroupInput{UserGroupId: aws.String(d.ID())})
		return err
	})
	deletion.IsInUse = func(err error) bool {
		return len(cachesOf(group)) > 0 && conn.IsCode(err, sdk.ErrCodeInvalidUserGroupStateFault)
	}
	deletion.HeldBy = func(ctx context.Context) error {
		if caches := restingCachesOf(ctx, d.Client, group); len(caches) > 0 {
			return fmt.Errorf("it is in use by %s", sentence.Few(caches))
		}
		return nil
	}
	err := deletion.Run(ctx)
	if deletion.IsInUse(err) {
		return fmt.Errorf("%w\n\nDetach it from %s first: in an apply of its own, or with create_before_destroy on this user group",
			err, sentence.Few(slices.Compact(slices.Sorted(slices.Values(cachesOf(group))))))
	}
	return err
}
