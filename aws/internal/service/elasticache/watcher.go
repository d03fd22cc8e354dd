package elasticache

import (
	"context"
	"fmt"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
)

// showWithin is how long an object may look settled and unchanged after it
// accepted a change. Past that, AWS has rolled the change back.
const showWithin = 2 * time.Minute

// watcher follows one object that takes one change at a time.
type watcher[T any] struct {
	// name completes "waiting for ... to settle".
	name string
	// poll looks once, and says what is still busy.
	poll func(ctx context.Context) (object T, busy string, err error)
}

// settled waits until the object can be changed, and returns it.
func (w watcher[T]) settled(ctx context.Context) (object T, err error) {
	err = wait.Until(ctx, w.name+" to settle", func(ctx context.Context) (busy string, done bool, err error) {
		object, busy, err = w.poll(ctx)
		return busy, busy == "", err
	})
	return object, err
}

// change makes a call once the object is free, unless it already shows the
// result, and waits until it has settled with that result.
func (w watcher[T]) change(ctx context.Context, what string, shows func(T) bool, call func(context.Context, T) error) error {
	needed := true
	err := wait.Retry(ctx, w.name+" to accept "+what, isBusy, func(ctx context.Context) error {
		object, err := w.settled(ctx)
		if needed = err == nil && !shows(object); !needed {
			return err
		}
		watched, outcome := conn.Watch(ctx)
		if err = call(watched, object); err != nil && outcome.Uncertain() {
			// The refusal may be of a repeat of a call that worked.
			if object, lookErr := w.settled(ctx); lookErr == nil && shows(object) {
				return nil
			}
		}
		if isNoChange(err) {
			return nil
		}
		return err
	})
	if err != nil || !needed {
		return err
	}
	lastBusy := time.Now()
	return wait.Until(ctx, w.name+" to show "+what, func(ctx context.Context) (string, bool, error) {
		object, busy, err := w.poll(ctx)
		switch {
		case err != nil || busy != "":
			lastBusy = time.Now()
			return busy, false, err
		case shows(object):
			return "", true, nil
		case time.Since(lastBusy) > showWithin:
			return "", false, fmt.Errorf("AWS accepted %s, but %s has settled without it", what, w.name)
		}
		return "settled, with the old values", false, nil
	})
}
