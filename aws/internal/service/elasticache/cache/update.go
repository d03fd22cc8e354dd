package cache

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
)

// liveCache is one look at a group or cluster.
type liveCache struct {
	steps.Cache
	shown shown
	// logsChanging says that a log delivery is being switched on, off or over.
	logsChanging bool
	token        tokenMarks
	// datastore is the id of the global datastore that a group is in, or "".
	datastore string
}

type cacheStep = converge.Step[liveCache]

// driver is how to look at, and to change, a cache of one type.
type driver struct {
	noun       string
	sourceType string
	settings   settings
	// look takes the parameter group of a queued upgrade, which AWS does not show.
	look        func(ctx context.Context, d *resource.Data, queuedParameterGroup string) (live liveCache, busy string, err error)
	sendStep    func(ctx context.Context, d *resource.Data, live liveCache, step steps.Step) error
	sendSetting func(ctx context.Context, d *resource.Data, live liveCache, settings *request) error
	stored      func(c resource.Change) steps.Cache
	goal        func(c resource.Change, from steps.Cache) steps.Goal
}

// awaitNew waits until a new cache has settled, and delivers its logs.
func (dr driver) awaitNew(ctx context.Context, d *resource.Data) (liveCache, error) {
	return api.Watch(dr.noun, d.ID(), func(ctx context.Context) (liveCache, string, error) {
		live, busy, err := dr.look(ctx, d, "")
		if wanted := logsIn(d.New); err == nil && busy == "" && len(wanted) > 0 {
			busy, err = checkLogs(live, wanted)
		}
		return live, busy, err
	}).Settled(ctx)
}

// update takes a cache to the goal that the plan gives for it as it then is.
func (dr driver) update(ctx context.Context, d *resource.Data) error {
	stored := dr.stored(d.Change)
	u := &update{
		driver:   dr,
		d:        d,
		review:   steps.Review{From: stored, To: dr.goal(d.Change, stored)},
		expected: stored,
		wanted:   dr.settings.Wanted(d.Change),
	}
	if u.wanted.None() && steps.Next(stored, u.review.To) == nil && !d.Changes(datastoreID) {
		return nil // only state changes, so a busy cache is no reason to wait
	}
	cache := api.Watch(dr.noun, d.ID(), func(ctx context.Context) (liveCache, string, error) {
		return dr.look(ctx, d, u.expected.Queued.ParameterGroup)
	})
	cache.Setback = api.Setback(d.Client, dr.sourceType, d.ID())
	cache.Guard = u.guard
	if d.Changes(datastoreID) {
		if err := u.detach(ctx, cache); err != nil {
			return err
		}
	}
	_, err := cache.Converge(ctx, u.nextStep)
	return err
}

// detach takes a group out of its datastore, once it is clear that all of the update may go ahead.
func (u *update) detach(ctx context.Context, cache converge.Object[liveCache]) error {
	// A secondary leaves when its datastore is in trouble, and may then never settle.
	live, _, err := cache.Look(ctx)
	if err != nil {
		return err
	}
	trial := *u
	trial.begin(live)
	if err := trial.guard(live); err != nil {
		return err
	}
	if err := global.Detach(ctx, u.d.Client, datastoreID.In(u.d.Old), u.d.ID()); err != nil {
		return fmt.Errorf("leaving the global datastore: %w", err)
	}
	return nil
}

// update is one update in progress.
type update struct {
	driver
	d      *resource.Data
	review steps.Review

	// These are set at the first look.
	started bool
	start   steps.Cache
	target  steps.Goal
	wanted  settings

	// expected is the cache as the accepted steps should have left it.
	expected steps.Cache
	// layouts holds each placement of nodes that a change of replicas has started from.
	layouts []string
}

func (u *update) begin(live liveCache) {
	u.started, u.start, u.target = true, live.Cache, u.goal(u.d.Change, live.Cache)
	u.wanted = withRoomMade(u.wanted, u.d.Change, u.settings.ValuesOf(live.shown))
	u.resumeToken(live.token)
}

// guard holds all that remains to be done to what the plan showed.
func (u *update) guard(live liveCache) error {
	live.TokenSent = u.expected.TokenSent
	return u.d.Allow(slices.Concat(
		describeDetach(u.d.Change, live.datastore),
		u.review.Describe(live.Cache, u.target.Following(u.start, live.Cache)),
		describeSettings(u.wanted, u.settings.ValuesOf(live.shown)),
	))
}

func (u *update) nextStep(live liveCache) *cacheStep {
	if !u.started {
		u.begin(live)
	}
	if next := u.planned(live); next != nil {
		return u.orderedStep(live, next)
	}
	// Settings come last: some need the new version, and none of them releases the queue.
	unmet := u.wanted.Unmet(live.shown)
	if unmet.None() {
		return nil
	}
	return &cacheStep{
		Name: "changing " + unmet.String(),
		Send: func(ctx context.Context, live liveCache) error {
			return u.sendSetting(ctx, u.d, live, settingsRequest(live, unmet, u.target.Immediately))
		},
		Shows: func(live liveCache) bool { return unmet.Unmet(live.shown).None() },
	}
}

// planned asks the planner.
func (u *update) planned(live liveCache) steps.Step {
	live.TokenSent = u.expected.TokenSent
	return steps.Next(live.Cache, u.target.Following(u.start, live.Cache))
}

func (u *update) orderedStep(before liveCache, next steps.Step) *cacheStep {
	step := &cacheStep{
		Name:     next.String(),
		Send:     func(ctx context.Context, live liveCache) error { return u.sendStep(ctx, u.d, live, next) },
		Shows:    func(live liveCache) bool { return !reflect.DeepEqual(u.planned(live), next) },
		Accepted: func() { u.accepted(before, next) },
	}
	switch next := next.(type) {
	case steps.AddReplicas, steps.RemoveReplicas:
		if layout := layoutOf(before.Cache); slices.Contains(u.layouts, layout) {
			step.Send = func(context.Context, liveCache) error { return errGoingInCircles(layout) }
		}
	case steps.SetLogs:
		step.Check = func(live liveCache) (string, error) { return checkLogs(live, next.Changed) }
	case steps.SetAccess:
		step.Check = checkAccess
		step.Secret = u.tokenSecret(before.token, next)
	case steps.SetRuntime:
		if queued := next.TakesBack(before.Cache); queued != "" {
			step.Name = "taking " + queued + " out of the queue"
			// An upgrade that is still queued can look like the goal, since AWS does not show its parameter group.
			isNoLongerNext, cancelsUpgrade := step.Shows, next.CancelsUpgrade(before.Cache)
			step.Shows = func(live liveCache) bool {
				isStillQueued := cancelsUpgrade && !live.Queued.Same(live.Running.Release)
				return !isStillQueued && isNoLongerNext(live)
			}
			step.Unconfirmed = queued + " is still queued, and takes effect at the maintenance window (see pending_changes). " +
				"AWS documents no way to cancel it. Queue another value in its place, or let it take effect and then change it back."
		}
	}
	return step
}

// accepted notes what a later look cannot see.
func (u *update) accepted(before liveCache, step steps.Step) {
	before.TokenSent = u.expected.TokenSent
	u.expected = step.After(before.Cache)
	if u.expected.Queued.Equal(u.target.Runtime) {
		u.d.Commit(parameterGroup)
	}
	if isSureToHold(step) {
		u.d.Spend(u.review.DescribeStep(before.Cache, u.target, step))
	}
	switch step := step.(type) {
	case steps.AddReplicas, steps.RemoveReplicas:
		u.layouts = append(u.layouts, layoutOf(before.Cache))
		u.d.Rewrite(totalNodes, replicasPerShard)
	case steps.SetFailover, steps.SetMultiAZ:
		u.d.Rewrite(failover, multiAZ)
	case steps.SetAccess:
		if step.Token != "" {
			u.tokenAccepted(before.token)
		}
	}
}

// isSureToHold reports a step that nothing but a change outside Terraform can make due again. Where AWS
// picks the replica that goes it may pick the wrong one, and a failover may undo a promotion.
func isSureToHold(step steps.Step) bool {
	switch step := step.(type) {
	case steps.RemoveReplicas:
		return !slices.ContainsFunc(step.Shards, func(shard steps.ShardGoal) bool { return len(shard.Zones) > 0 })
	case steps.SetRuntime:
		return step.Now
	case steps.Reshard:
		return true
	}
	return false
}

func layoutOf(c steps.Cache) string {
	var shards []string
	for _, shard := range c.Shards {
		shards = append(shards, shard.ID+": "+strings.Join(shard.Zones(), ", "))
	}
	return strings.Join(shards, "; ")
}

func errGoingInCircles(layout string) error {
	return fmt.Errorf("AWS does not keep the nodes in the zones that it is asked for; they are in %s again. "+
		"Configure those zones, or leave the zones out", layout)
}

func checkAccess(live liveCache) (busy string, err error) {
	if live.token.pending || len(live.OthersQueued) > 0 {
		return "the change is pending", nil
	}
	return "", nil
}
