package conn

import (
	"context"
	"strings"
	"sync/atomic"
)

// Outcome follows the writes made with one context.
type Outcome struct {
	uncertain atomic.Bool
	outer     *Outcome
}

type outcomeKey struct{}

// Watch returns a context whose calls report to the Outcome. Watches may nest.
func Watch(ctx context.Context) (context.Context, *Outcome) {
	outer, _ := ctx.Value(outcomeKey{}).(*Outcome)
	outcome := &Outcome{outer: outer}
	return context.WithValue(ctx, outcomeKey{}, outcome), outcome
}

// Uncertain tells whether an attempt to write may have taken effect with no
// clear answer: a dropped connection, a 5xx, or a cancellation in flight. An
// "already exists" after that may be about our own object.
func (o *Outcome) Uncertain() bool { return o.uncertain.Load() }

func markUncertain(ctx context.Context) {
	outcome, _ := ctx.Value(outcomeKey{}).(*Outcome)
	for ; outcome != nil; outcome = outcome.outer {
		outcome.uncertain.Store(true)
	}
}

type atMostOnceKey struct{}

// AtMostOnce returns a context whose calls are not repeated after an attempt
// that may have taken effect. It is for calls that would act twice.
func AtMostOnce(ctx context.Context) context.Context {
	return context.WithValue(ctx, atMostOnceKey{}, true)
}

func isRead(operation string) bool {
	return strings.HasPrefix(operation, "Describe") || strings.HasPrefix(operation, "List") || strings.HasPrefix(operation, "Get")
}
