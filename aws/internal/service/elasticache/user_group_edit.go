package elasticache

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

func userGroupStatus(group *sdk.UserGroup) string { return aws.StringValue(group.Status) }

func watchUserGroup(c *conn.Client, id string) converge.Object[*sdk.UserGroup] {
	return watchActive(c, userGroups, id)
}

// usersOf returns a group's users, sorted, with a change in progress counted as made.
func usersOf(group *sdk.UserGroup) []string {
	ids := aws.StringValueSlice(group.UserIds)
	if pending := group.PendingChanges; pending != nil {
		ids = usersExcept(append(ids, aws.StringValueSlice(pending.UserIdsToAdd)...), aws.StringValueSlice(pending.UserIdsToRemove))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func usersExcept(ids, others []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(others, id) })
}

// userGroupEdit is a change to a user group. It travels in one call, which is
// the only way to swap the default user, or to drop it on the way to Valkey.
type userGroupEdit struct {
	// engine is "" to leave the engine alone.
	engine  string
	add     []string
	removes func(id string) bool
	// accepted is called once AWS has taken the edit.
	accepted func()
	// widened, if set, gives a larger edit to try first.
	widened func() userGroupEdit
}

// remaining gives what a live group still lacks of the edit. AWS refuses the
// whole call over one user that is already in, or already out.
func (e userGroupEdit) remaining(group *sdk.UserGroup) (engine string, add, remove []string) {
	if attr.Fold(aws.StringValue(group.Engine)) != e.engine {
		engine = e.engine
	}
	live := usersOf(group)
	add = usersExcept(e.add, live)
	return engine, add, slices.DeleteFunc(live, func(id string) bool { return !e.removes(id) })
}

func (e userGroupEdit) shownBy(group *sdk.UserGroup) bool {
	engine, add, remove := e.remaining(group)
	return engine == "" && len(add)+len(remove) == 0
}

func (e userGroupEdit) request(ctx context.Context, c *conn.Client, id string, group *sdk.UserGroup) error {
	engine, add, remove := e.remaining(group)
	if e.widened != nil {
		wider := e.widened()
		if _, moreIn, moreOut := wider.remaining(group); len(moreIn)+len(moreOut) > len(add)+len(remove) {
			// Another's user may be the one that AWS refuses, so ours then goes alone.
			watched, outcome := conn.Watch(ctx)
			if err := wider.request(watched, c, id, group); err == nil || isBusy(err) || outcome.Uncertain() {
				return err
			}
		}
	}
	_, err := c.ElastiCache().ModifyUserGroupWithContext(ctx,
		&sdk.ModifyUserGroupInput{UserGroupId: &id, UserIdsToAdd: listOrNil(add), UserIdsToRemove: listOrNil(remove)}, newerFields{Engine: engine}.send)
	return err
}

func (e userGroupEdit) apply(ctx context.Context, c *conn.Client, id string) error {
	w := watchUserGroup(c, id)
	var send func(context.Context, *sdk.UserGroup) error
	send = func(ctx context.Context, group *sdk.UserGroup) error {
		err := e.request(ctx, c, id, group)
		if !conn.IsCode(err, codeBadValue, codeBadCombination) {
			return err
		}
		// A user that was deleted meanwhile has left the group by itself.
		switch now, lookErr := w.Settled(ctx); {
		case lookErr == nil && e.shownBy(now):
			return nil
		case lookErr == nil && !slices.Equal(usersOf(now), usersOf(group)):
			return send(ctx, now)
		}
		if caches := aws.StringValueSlice(slices.Concat(group.ReplicationGroups, group.ServerlessCaches)); e.engine != "" && len(caches) > 0 {
			return fmt.Errorf("%w\n\nAWS may not change the engine of a user group that a cache uses. If so, make a new %s group, and move %s to it", err, e.engine, strings.Join(caches, ", "))
		}
		return err
	}
	step := converge.Step[*sdk.UserGroup]{Name: "changing the users or the engine", Shows: e.shownBy, Send: send, Accepted: e.accepted}
	if _, err := w.Apply(ctx, step); err != nil {
		return err
	}
	return awaitSpread(ctx, c, []*string{&id})
}

// awaitSpread waits until a change has passed through user groups and on to their
// serverless caches, whose status is an attribute that must not change afterwards.
func awaitSpread(ctx context.Context, c *conn.Client, groupIDs []*string) error {
	// Whoever manages a user need not be allowed to see what uses it.
	unseen := func(err error) bool {
		return find.IsNotFound(err) || conn.IsCode(err, "AccessDenied", "AccessDeniedException")
	}
	for _, id := range aws.StringValueSlice(groupIDs) {
		group, err := watchUserGroup(c, id).Settled(ctx)
		if err == nil {
			err = wait.Until(ctx, "the user group's serverless caches to settle", func(ctx context.Context) (string, bool, error) {
				caches, err := serverlessCaches.Many(ctx, c, aws.StringValueSlice(group.ServerlessCaches))
				return "modifying", !slices.ContainsFunc(caches, func(cache serverlessCache) bool { return cache.status() == "modifying" }), err
			})
		}
		if err != nil && !unseen(err) {
			return err
		}
	}
	return nil
}
