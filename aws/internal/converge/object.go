// Package converge makes the writes of every type: it sends a call once the object is free, copes
// with a reply that is lost, and waits until AWS shows that the call took effect.
package converge

import (
	"context"
	"time"

	"terraform-provider-elasticache/aws/internal/wait"
)

// Object is something in AWS that takes one change at a time. T is what one look at it shows.
type Object[T any] struct {
	// Name is how messages call it, as in `user "app"`.
	Name string
	// Look reads the object once. If it cannot be changed now, busy says why.
	Look func(ctx context.Context) (live T, busy string, err error)
	// IsBusy reports a refusal that passes with time.
	IsBusy func(error) bool
	// IsNoChange, if set, reports AWS's answer that a call would change nothing.
	IsNoChange func(error) bool
	// Guard, if set, sees the first settled look, and each one from which a call is about to be made. Its error ends the update.
	Guard func(live T) error
	// Setback, if set, quotes AWS's report that something has failed since a time, or gives "".
	Setback func(ctx context.Context, since time.Time) string
}

// Step is one call that changes an object.
type Step[T any] struct {
	// Name is how messages call it, as in "adding replicas".
	Name string
	Send func(ctx context.Context, live T) error
	// Shows reports whether the settled object has what the step asks for.
	Shows func(live T) bool

	// The rest is optional.

	// Check looks at the part of a settled object that the step changes. It says what is still
	// under way there, or why the step has failed.
	Check func(live T) (busy string, err error)
	// Accepted is called once AWS is known to have taken the call.
	Accepted func()
	// Secret is set for a call whose result AWS never shows.
	Secret *Secret[T]
	// Unconfirmed marks a call that AWS may ignore or decline. It says what holds then, and what to do.
	Unconfirmed string
	// RepeatAfter marks a call that AWS may accept too early to act on it. It is sent again if it has not shown by then.
	RepeatAfter time.Duration
}

// Insist returns the step so that it is sent even if the object seems to show it already. That is for
// a change that the plan has seen to be due, in a service whose reads may be stale by several writes.
func (s Step[T]) Insist() Step[T] {
	send, shows, sent := s.Send, s.Shows, false
	s.Send = func(ctx context.Context, live T) error {
		sent = true
		return send(ctx, live)
	}
	s.Shows = func(live T) bool { return sent && shows(live) }
	return s
}

// Secret is how to tell whether a token or a password got through, when the reply did not.
type Secret[T any] struct {
	// LeftTrace reports whether the object, busy or not, bears a mark of the call.
	LeftTrace func(live T) bool
	// TraceFades says that the mark does not last, so that finding none proves nothing.
	TraceFades bool
	// InDoubt is called when it could not be found out.
	InDoubt func()
}

// Settled waits until the object can be changed, and returns it.
func (o Object[T]) Settled(ctx context.Context) (live T, err error) {
	err = wait.Until(ctx, o.Name+" to settle", func(ctx context.Context) (busy string, done bool, err error) {
		live, busy, err = o.Look(ctx)
		return busy, busy == "", err
	})
	return live, err
}

// Apply takes the steps that the object does not show yet, in order, and returns it as it then is.
func (o Object[T]) Apply(ctx context.Context, steps ...Step[T]) (T, error) {
	return o.Converge(ctx, func(live T) *Step[T] {
		for len(steps) > 0 && steps[0].Shows(live) {
			steps = steps[1:]
		}
		if len(steps) == 0 {
			return nil
		}
		return &steps[0]
	})
}

// Briefly makes an IsBusy of a test for errors that may also be for good. They pass until the limit is up,
// counted from the first of them.
func Briefly(limit time.Duration, mayPass func(error) bool) func(error) bool {
	var first time.Time
	return func(err error) bool {
		if !mayPass(err) {
			return false
		}
		if first.IsZero() {
			first = time.Now()
		}
		return time.Since(first) < limit
	}
}
