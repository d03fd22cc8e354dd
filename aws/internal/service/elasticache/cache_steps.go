package elasticache

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// liveCache is one look at a group or cluster.
type liveCache struct {
	update.Cache
	// logsChanging says that a log delivery is being switched on, off or over.
	logsChanging bool
	token        tokenMarks
}

// cacheUpdate runs the planner's steps on a group or cluster.
type cacheUpdate struct {
	d          *lifecycle.Data
	noun       string
	sourceType string
	// look takes the parameter group of a queued upgrade, which AWS does not show.
	look func(ctx context.Context, queuedParameterGroup string) (liveCache, string, error)
	send func(ctx context.Context, c update.Cache, step update.Step) error

	// expected is the cache as the accepted steps should have left it.
	expected update.Cache
	start    update.Cache
	goal     update.Goal
	// layouts holds each placement of nodes that a change of replicas has started from.
	layouts []string
}

// run takes the cache from its stored state to the goal for its live one.
func (u *cacheUpdate) run(ctx context.Context, stored update.Cache, goalFor func(update.Cache) update.Goal) error {
	if update.Next(stored, goalFor(stored)) == nil {
		return nil // only state changes, so a busy cache is no reason to wait
	}
	u.expected = stored
	cache := watch(u.noun, u.d.Id(), func(ctx context.Context) (liveCache, string, error) {
		return u.look(ctx, u.expected.Queued.ParameterGroup)
	})
	cache.Setback = setback(u.d.Client, u.sourceType, u.d.Id())

	started := false
	_, err := cache.Converge(ctx, func(live liveCache) *converge.Step[liveCache] {
		if !started {
			started, u.start, u.goal = true, live.Cache, goalFor(live.Cache)
			u.resumeToken(ctx, live.token)
		}
		return u.step(ctx, live)
	})
	return err
}

func (u *cacheUpdate) next(live liveCache) update.Step {
	live.TokenSent = u.expected.TokenSent
	return update.Next(live.Cache, u.goal.Following(u.start, live.Cache))
}

func (u *cacheUpdate) step(ctx context.Context, before liveCache) *converge.Step[liveCache] {
	next := u.next(before)
	if next == nil {
		return nil
	}
	step := &converge.Step[liveCache]{
		Name:     next.String(),
		Send:     func(ctx context.Context, live liveCache) error { return u.send(ctx, live.Cache, next) },
		Shows:    func(live liveCache) bool { return !reflect.DeepEqual(u.next(live), next) },
		Accepted: func() { u.accepted(ctx, before, next) },
	}
	switch next := next.(type) {
	case update.AddReplicas, update.RemoveReplicas:
		layout := layoutOf(before.Cache)
		if slices.Contains(u.layouts, layout) {
			step.Send = func(context.Context, liveCache) error {
				return fmt.Errorf("AWS does not keep the nodes in the zones that it is asked for; they are in %s again. "+
					"Configure those zones, or leave the zones out", layout)
			}
		}
		step.Accepted = func() {
			u.layouts = append(u.layouts, layout)
			u.accepted(ctx, before, next)
		}
	case update.SetLogs:
		step.Check = func(live liveCache) (string, error) { return checkLogs(live, next.Changed) }
	case update.SetAccess:
		step.Check = checkAccess
		step.Secret = u.tokenSecret(ctx, before.token, next)
	case update.SetRuntime:
		if queued := next.TakesBack(before.Cache); queued != "" {
			step.Name = "taking " + queued + " out of the queue"
			step.Unconfirmed = queued + " is still queued, and takes effect at the maintenance window (see pending_changes). " +
				"AWS documents no way to cancel it. Queue another value in its place, or let it take effect and then change it back."
		}
	}
	return step
}

// accepted notes in state what a refresh cannot see.
func (u *cacheUpdate) accepted(ctx context.Context, before liveCache, step update.Step) {
	before.TokenSent = u.expected.TokenSent
	u.expected = step.After(before.Cache)
	if u.expected.Queued.Equal(u.goal.Runtime) {
		u.d.Commit("parameter_group_name")
	}
	if access, ok := step.(update.SetAccess); ok && access.Token != "" {
		u.tokenAccepted(ctx, before.token)
	}
}

func layoutOf(c update.Cache) string {
	var shards []string
	for _, shard := range c.Shards {
		shards = append(shards, fmt.Sprint(shard.ID, ": ", strings.Join(shard.Zones(), ", ")))
	}
	return strings.Join(shards, "; ")
}

func checkAccess(live liveCache) (busy string, err error) {
	if live.token.pending || live.OthersQueued {
		return "the change is pending", nil
	}
	return "", nil
}

// checkLogs fails for one of the wanted deliveries that AWS could not set up.
func checkLogs(live liveCache, wanted map[string]update.Log) (busy string, err error) {
	if live.logsChanging {
		return "a log delivery is changing", nil
	}
	for _, logType := range slices.Sorted(maps.Keys(wanted)) {
		log := live.Logs[logType]
		if log.Failure != "" && log.Destination == wanted[logType].Destination {
			return "", errors.New(logFailure(logType, log))
		}
	}
	return "", nil
}

func logFailure(logType string, log update.Log) string {
	return fmt.Sprintf("AWS cannot deliver the %s to %s: %s", logType, log.Destination, log.Failure)
}

// awaitNewCache waits until a new group or cluster has settled, and delivers its logs.
func (u *cacheUpdate) awaitNewCache(ctx context.Context) error {
	_, err := watch(u.noun, u.d.Id(), func(ctx context.Context) (liveCache, string, error) {
		live, busy, err := u.look(ctx, "")
		if wanted := expandLogs(u.d.New); err == nil && busy == "" && len(wanted) > 0 {
			busy, err = checkLogs(live, wanted)
		}
		return live, busy, err
	}).Settled(ctx)
	return err
}
