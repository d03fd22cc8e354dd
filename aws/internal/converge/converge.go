package converge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	// maxSteps is far more than any update takes. It ends one that chases an object which
	// something else keeps changing.
	maxSteps = 100
	// maxLostReplies is how often one step may go unanswered.
	maxLostReplies = 8

	// These say how long a settled object may go on without the result of a call.
	showsWithin            = 5 * time.Minute  // AWS accepted the call
	unconfirmedShowsWithin = 15 * time.Second // it did, but may ignore such a call
	declinedShowsWithin    = 3 * time.Second  // it saw nothing to change, so only a stale read is in the way
	traceShowsWithin       = 10 * time.Second // the reply to a secret was lost
)

// Converge takes steps until next has none, and returns the object as it then is. Each step is
// chosen from a settled look, so a failover, a backup or a lost reply on the way does no harm.
func (o Object[T]) Converge(ctx context.Context, next func(live T) *Step[T]) (T, error) {
	live, err := o.Settled(ctx)
	if err != nil {
		return live, err
	}
	for i := range maxSteps {
		t := turn[T]{Object: o, live: live, isFirst: i == 0}
		err := t.send(ctx, next)
		if t.step == nil {
			return t.live, err
		}
		if err == nil {
			err = t.awaitResult(ctx)
		}
		if err != nil {
			return t.live, fmt.Errorf("%s: %w", t.step.Name, err)
		}
		live = t.live
	}
	return live, fmt.Errorf("%s does not reach its configuration; something else seems to keep changing it", o.Name)
}

// turn is one step, from its first call to its result.
type turn[T any] struct {
	Object[T]
	// live is the latest settled look.
	live T
	step *Step[T]
	sent time.Time

	isFirst     bool
	lostReplies int
	// declined is AWS's answer that the call would change nothing.
	declined error
}

// send gets the next step accepted. After a call that did not get through, it chooses again.
func (t *turn[T]) send(ctx context.Context, next func(T) *Step[T]) error {
	return wait.Until(ctx, t.Name+" to accept a change", func(ctx context.Context) (string, bool, error) {
		t.step = next(t.live)
		if err := t.guard(); err != nil || t.step == nil {
			return "", true, err
		}
		refusal, err := t.attempt(ctx)
		if refusal != nil {
			return refusal.Error(), false, nil
		}
		return "", true, err
	})
}

func (t *turn[T]) guard() error {
	isDone := t.step == nil && !t.isFirst
	if t.Guard == nil || isDone {
		return nil
	}
	return t.Guard(t.live)
}

// attempt makes the call once. It returns a refusal if the call is worth making again.
func (t *turn[T]) attempt(ctx context.Context) (refusal, err error) {
	tflog.Info(ctx, "Next step: "+t.step.Name)
	t.sent = time.Now()
	watched, outcome := conn.Watch(conn.AtMostOnce(ctx))
	err = t.step.Send(watched, t.live)

	switch {
	case err == nil:
		t.accept()
		return nil, nil
	case t.IsNoChange != nil && t.IsNoChange(err):
		t.decline(err)
		return nil, nil
	case outcome.Uncertain():
		t.lostReplies++
	case t.lostReplies == 0 && !t.IsBusy(err):
		return nil, err
	}

	// Even a plain refusal may be of the repeat of a call that worked.
	worked, lookErr := t.findOut(ctx)
	mayRepeat := outcome.Uncertain() && t.lostReplies < maxLostReplies
	switch {
	case lookErr != nil:
		return nil, fmt.Errorf("%s; then %w", err.Error(), lookErr)
	case worked:
		t.accept()
		return nil, nil
	case mayRepeat || t.IsBusy(err):
		return err, nil
	}
	return nil, err
}

func (t *turn[T]) accept() {
	if t.step.Accepted != nil {
		t.step.Accepted()
	}
}

// decline takes AWS's word for a secret, and for a call of ours that may have done the work.
func (t *turn[T]) decline(answer error) {
	if t.step.Secret != nil || t.lostReplies > 0 {
		t.accept()
	}
	t.declined = answer
}

// findOut follows a call that failed. It reports whether one whose reply was lost took effect, and
// otherwise leaves a settled look to choose from.
func (t *turn[T]) findOut(ctx context.Context) (worked bool, err error) {
	replyWasLost := t.lostReplies > 0
	if secret := t.step.Secret; secret != nil && replyWasLost {
		worked, err = t.awaitTrace(ctx)
		if err != nil && ctx.Err() != nil {
			// No later refresh could tell, so this outlasts Ctrl-C.
			detached, cancel := wait.Detach(ctx)
			defer cancel()
			worked, err = t.awaitTrace(detached)
		}
		mayHaveFaded := !worked && secret.TraceFades
		if err != nil || mayHaveFaded {
			secret.InDoubt()
		}
		return worked, err
	}
	live, err := t.Settled(ctx)
	if err != nil {
		return false, err
	}
	t.live = live
	return replyWasLost && t.step.Shows(live), nil
}

func (t *turn[T]) awaitTrace(ctx context.Context) (found bool, err error) {
	lastBusy := time.Now()
	err = wait.Until(ctx, "a sign that the call took effect", func(ctx context.Context) (string, bool, error) {
		live, busy, err := t.Look(ctx)
		if err != nil {
			return "", false, err
		}
		if found = t.step.Secret.LeftTrace(live); found {
			return "", true, nil
		}
		if busy != "" {
			lastBusy = time.Now()
			return busy, false, nil
		}
		t.live = live
		return "none so far", time.Since(lastBusy) > traceShowsWithin, nil
	})
	return found, err
}

// awaitResult waits until the object has settled with what the step asked for. Its status alone
// proves nothing: replies are stale, and AWS may roll a change back.
func (t *turn[T]) awaitResult(ctx context.Context) error {
	wasBusy, lastBusy := false, time.Now()
	return wait.Until(ctx, "the change to take effect", func(ctx context.Context) (string, bool, error) {
		live, busy, err := t.Look(ctx)
		if err == nil && busy == "" && t.step.Check != nil {
			busy, err = t.step.Check(live)
		}
		if err != nil || busy != "" {
			wasBusy, lastBusy = true, time.Now()
			return busy, false, err
		}
		isDueAgain := t.step.RepeatAfter > 0 && time.Since(t.sent) >= t.step.RepeatAfter
		if t.live = live; t.step.Shows(live) || isDueAgain {
			return "", true, nil
		}

		overdue := time.Since(lastBusy) > t.patience()
		if wasBusy || overdue {
			wasBusy = false
			if setback := t.setback(ctx); setback != "" {
				return "", false, errors.New("AWS accepted the change, and then rolled it back: " + setback)
			}
		}
		if overdue {
			return "", false, t.notShown()
		}
		return "settled, with the old values", false, nil
	})
}

func (t *turn[T]) patience() time.Duration {
	switch {
	case t.declined != nil:
		return declinedShowsWithin
	case t.step.Unconfirmed != "":
		return unconfirmedShowsWithin
	}
	return showsWithin
}

func (t *turn[T]) setback(ctx context.Context) string {
	if t.Setback == nil || t.declined != nil {
		return ""
	}
	return t.Setback(ctx, t.sent)
}

func (t *turn[T]) notShown() error {
	message := fmt.Sprintf("AWS accepted the call, but %s has been at rest without the change for %s", t.Name, t.patience())
	if t.declined != nil {
		message = fmt.Sprintf("AWS made no change to %s: %v", t.Name, t.declined)
	}
	if t.step.Unconfirmed != "" {
		message += "\n\n" + t.step.Unconfirmed
	}
	return errors.New(message)
}
