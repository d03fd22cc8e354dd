package elasticache

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
	"terraform-provider-elasticache/aws/internal/wait"
)

// clockSkew is allowed between this machine and the dates of events.
const clockSkew = 5 * time.Minute

var failureEvent = regexp.MustCompile(`(?i)fail(ed|ure)|roll(ed|ing)? ?back|unable|could not|insufficient`)

// liveCache is one look at a group or cluster.
type liveCache struct {
	update.Cache
	// busy says what has not settled yet; Cache is then not filled in.
	busy string
	// tokenChanged and tokenPending are all that AWS shows of an auth token.
	tokenChanged time.Time
	tokenPending bool
}

// cacheUpdate runs the planner's steps on a group or cluster.
type cacheUpdate struct {
	d          *lifecycle.Data
	sourceType string
	// look takes what AWS does not show from the cache as last known.
	look func(ctx context.Context, known update.Cache) (liveCache, error)
	send func(ctx context.Context, c update.Cache, step update.Step) error

	now  liveCache
	goal update.Goal
}

// run takes the cache from its stored state to the goal for its live one.
func (u *cacheUpdate) run(ctx context.Context, stored update.Cache, goalFor func(update.Cache) update.Goal) error {
	if update.Next(stored, goalFor(stored)) == nil {
		return nil // only state changes, so a busy cache is no reason to wait
	}
	u.now.Cache = stored
	if err := u.settle(ctx); err != nil {
		return err
	}
	u.goal = goalFor(u.now.Cache)
	for range update.MaxSteps {
		var step update.Step
		var sent time.Time
		err := wait.Retry(ctx, "AWS to accept the next change", isBusy, func(ctx context.Context) (err error) {
			if step, sent = update.Next(u.now.Cache, u.goal), time.Now(); step == nil {
				return nil
			}
			return u.start(ctx, step)
		})
		if step == nil {
			return err
		}
		if err == nil {
			err = u.finish(ctx, step, sent)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step, err)
		}
	}
	return errors.New("the cache does not reach its configuration; something else seems to keep changing it")
}

// start gets a step accepted. After a refusal that passes, it waits for the
// cache to settle, since the step that is next may then be another.
func (u *cacheUpdate) start(ctx context.Context, step update.Step) error {
	tflog.Info(ctx, "Next step: "+step.String())
	before := u.now
	watched, outcome := conn.Watch(ctx)
	err := u.send(watched, before.Cache, step)
	if err == nil || isNoChange(err) || outcome.Uncertain() && u.tokenTookEffect(ctx, step) {
		u.accepted(step.After(before.Cache))
		return nil
	}
	if !isBusy(err) && !outcome.Uncertain() {
		return err
	}
	if waitErr := u.settle(ctx); waitErr != nil {
		return fmt.Errorf("%s; then %w", err.Error(), waitErr)
	}
	if outcome.Uncertain() && !u.isNext(step) {
		return nil // only the reply was lost
	}
	return err
}

// tokenTookEffect settles a token call whose reply was lost, even after Ctrl-C:
// no later refresh could.
func (u *cacheUpdate) tokenTookEffect(ctx context.Context, step update.Step) bool {
	if access, ok := step.(update.SetAccess); !ok || access.Token == "" {
		return false
	}
	ctx, cancel := lifecycle.Detach(ctx)
	defer cancel()
	seen, err := u.look(ctx, u.now.Cache)
	return err == nil && (seen.tokenPending && !u.now.tokenPending || !seen.tokenChanged.Equal(u.now.tokenChanged))
}

// accepted notes in state what a refresh cannot see.
func (u *cacheUpdate) accepted(expected update.Cache) {
	u.now.Cache = expected
	if u.goal.Token.Token != "" && expected.TokenSent.Done(u.goal.Token) {
		u.d.Commit("auth_token", "auth_token_wo_version", "auth_token_update_strategy")
	}
	if expected.Queued.Equal(u.goal.Runtime) {
		u.d.Commit("parameter_group_name")
	}
}

// finish waits until the cache has settled and shows what the step asked for.
// One "available" proves nothing: replies are stale, and AWS may roll back.
func (u *cacheUpdate) finish(ctx context.Context, step update.Step, sent time.Time) error {
	expected, wasBusy, lastBusy := u.now.Cache, false, sent
	_, changesAccess := step.(update.SetAccess)
	return wait.Until(ctx, "the change to take effect", func(ctx context.Context) (string, bool, error) {
		seen, err := u.look(ctx, expected)
		if err == nil && seen.busy == "" && changesAccess && (seen.tokenPending || seen.OthersQueued) {
			seen.busy = "the change is pending"
		}
		if err != nil || seen.busy != "" {
			wasBusy, lastBusy = true, time.Now()
			return seen.busy, false, err
		}
		if u.now = seen; !u.isNext(step) {
			return "", true, nil
		}
		overdue := time.Since(lastBusy) > showWithin
		if wasBusy || overdue {
			wasBusy = false
			if event := u.failureSince(ctx, sent); event != nil {
				return "", false, fmt.Errorf("AWS accepted the change, and then rolled it back: %s", quoteEvent(event))
			}
		}
		if overdue {
			return "", false, fmt.Errorf("AWS accepted the change, but the cache has been available without it for %s", showWithin)
		}
		return "available, still with the old values", false, nil
	})
}

func (u *cacheUpdate) isNext(step update.Step) bool {
	return reflect.DeepEqual(update.Next(u.now.Cache, u.goal), step)
}

func (u *cacheUpdate) failureSince(ctx context.Context, sent time.Time) *sdk.Event {
	for _, event := range slices.Backward(recentEvents(ctx, u.d.Client, u.sourceType, u.d.Id())) {
		if aws.TimeValue(event.Date).After(sent.Add(-clockSkew)) && failureEvent.MatchString(aws.StringValue(event.Message)) {
			return event
		}
	}
	return nil
}

func (u *cacheUpdate) settle(ctx context.Context) error {
	return wait.Until(ctx, "the cache to settle", func(ctx context.Context) (string, bool, error) {
		seen, err := u.look(ctx, u.now.Cache)
		if err == nil && seen.busy == "" {
			u.now = seen
		}
		return seen.busy, seen.busy == "", err
	})
}
