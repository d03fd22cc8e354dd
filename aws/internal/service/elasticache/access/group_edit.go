package access

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// usersOf returns a group's users, sorted, with a change in progress counted as made.
func usersOf(group *sdk.UserGroup) []string {
	pending := api.OrZero(group.PendingChanges)
	ids := aws.StringValueSlice(slices.Concat(group.UserIds, pending.UserIdsToAdd))
	slices.Sort(ids)
	return api.Except(slices.Compact(ids), aws.StringValueSlice(pending.UserIdsToRemove))
}

// cachesOf returns the caches of either kind that use a group.
func cachesOf(group *sdk.UserGroup) []string {
	return aws.StringValueSlice(slices.Concat(group.ReplicationGroups, group.ServerlessCaches))
}

// groupEdit is a change to a user group. It travels in one call, which is the only way to swap the
// default user, or to drop it on the way to Valkey.
type groupEdit struct {
	// engine is "" to leave the engine alone.
	engine  string
	add     []string
	removes func(id string) bool

	// accepted, if set, is called once AWS has taken the edit.
	accepted func()
	// guard, if set, is the converge.Object.Guard.
	guard func(*sdk.UserGroup) error
	// widened, if set, gives a larger edit to send in its place.
	widened func() groupEdit
}

// groupCall is what a live group still lacks of an edit. AWS refuses the whole call over one user
// that is already in, or already out.
type groupCall struct {
	engine      string
	add, remove []string
}

func (e groupEdit) callFor(group *sdk.UserGroup) groupCall {
	return e.callTo(resource.AnyCase(aws.StringValue(group.Engine)), usersOf(group))
}

// callTo is callFor for a group of an engine and some users.
func (e groupEdit) callTo(engine string, users []string) groupCall {
	call := groupCall{add: api.Except(e.add, users)}
	call.remove = slices.DeleteFunc(users, func(id string) bool { return !e.removes(id) })
	if engine != e.engine {
		call.engine = e.engine
	}
	return call
}

func (call groupCall) describe() (forecast impact.Forecast) {
	if call.engine != "" {
		forecast = append(forecast, impact.Step{Does: "change the engine to " + call.engine})
	}
	if len(call.add) > 0 {
		step := impact.Step{Does: "add " + sentence.Few(call.add) + " to the group"}
		step.Brings("Each cache of the group then lets in clients of those users.", impact.LessSecurity)
		forecast = append(forecast, step)
	}
	if len(call.remove) > 0 {
		step := impact.Step{Does: "remove " + sentence.Few(call.remove) + " from the group"}
		step.TakesEach("user", call.remove)
		step.Brings("Clients of those users are cut off from each cache of the group.", impact.ClientLockout)
		forecast = append(forecast, step)
	}
	return forecast
}

func (call groupCall) userCount() int { return len(call.add) + len(call.remove) }

func (call groupCall) send(ctx context.Context, c *conn.Client, id string) error {
	_, err := c.ElastiCache().ModifyUserGroupWithContext(ctx, &sdk.ModifyUserGroupInput{
		UserGroupId:     &id,
		UserIdsToAdd:    api.ListOrNil(call.add),
		UserIdsToRemove: api.ListOrNil(call.remove),
	}, api.NewerFields{Engine: call.engine}.Send)
	return err
}

func (e groupEdit) isShownBy(group *sdk.UserGroup) bool {
	call := e.callFor(group)
	return call.engine == "" && call.userCount() == 0
}

func (e groupEdit) apply(ctx context.Context, c *conn.Client, id string) error {
	watched := watch(c, groups, id)
	watched.Guard = e.guard
	_, err := watched.Apply(ctx, converge.Step[*sdk.UserGroup]{
		Name:     "changing the users or the engine",
		Send:     func(ctx context.Context, group *sdk.UserGroup) error { return e.send(ctx, c, id, group) },
		Shows:    e.isShownBy,
		Accepted: e.accepted,
	})
	if err != nil {
		return err
	}
	return awaitSpread(ctx, c, id)
}

// send allows for a user that was deleted meanwhile, and so has left the group by itself.
func (e groupEdit) send(ctx context.Context, c *conn.Client, id string, group *sdk.UserGroup) error {
	call := e.callFor(group)
	if e.widened != nil {
		call = e.widened().callFor(group)
	}
	err := call.send(ctx, c, id)
	if !api.IsInvalid(err) {
		return err
	}
	switch now, lookErr := watch(c, groups, id).Settled(ctx); {
	case lookErr != nil:
	case e.isShownBy(now):
		return nil
	case !slices.Equal(usersOf(now), usersOf(group)):
		if e.guard != nil && e.guard(now) != nil {
			return e.guard(now)
		}
		return e.send(ctx, c, id, now)
	}
	if caches := cachesOf(group); e.engine != "" && len(caches) > 0 {
		return fmt.Errorf("%w\n\nAWS may not change the engine of a user group that a cache uses. "+
			"If so, make a new %s group, and move %s to it", err, e.engine, strings.Join(caches, ", "))
	}
	return err
}
