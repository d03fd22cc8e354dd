package elasticache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/wait"
)

// showWithin is how long an object may look settled and unchanged after it
// accepted a change. Past that, AWS has rolled the change back.
const showWithin = 5 * time.Minute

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

// deleteWhenFree deletes an object once it accepts that, and waits until it is
// gone. The repeat of a call whose reply was lost may be refused in any way, so
// a refusal counts only while the object is not on its way out.
func deleteWhenFree[T any](ctx context.Context, d *lifecycle.Data, kind *find.Kind[T], status func(T) string, call func(context.Context) error) error {
	err := wait.Retry(ctx, "the "+kind.Noun+" to accept its deletion", isBusy, func(ctx context.Context) error {
		err := call(ctx)
		if err == nil {
			return nil
		}
		if object, lookErr := kind.Get(ctx, d.Client, d.Id()); find.IsNotFound(lookErr) || lookErr == nil && status(object) == statusDeleting {
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return waitGone(ctx, d.Client, kind, d.Id(), status)
}

// watchStatus is the watcher of an object whose status says it all.
func watchStatus[T any](c *conn.Client, kind *find.Kind[T], id string, status func(T) string) watcher[T] {
	name := fmt.Sprintf("%s %q", kind.Noun, id)
	return watcher[T]{name: name, poll: func(ctx context.Context) (T, string, error) {
		object, err := kind.Get(ctx, c, id)
		if err != nil {
			return object, "", err
		}
		switch now := status(object); now {
		case statusAvailable:
			return object, "", nil
		case statusCreateFailed, "failed", statusDeleting:
			return object, "", fmt.Errorf("%s has the status %s", name, now)
		default:
			return object, cmp.Or(now, "no status"), nil
		}
	}}
}

// settling gives the function that waits for such an object to be available.
func settling[T any](kind *find.Kind[T], status func(T) string) lifecycle.Func {
	return func(ctx context.Context, d *lifecycle.Data) error {
		_, err := watchStatus(d.Client, kind, d.Id(), status).settled(ctx)
		return err
	}
}

// planStatus is for an object that was busy at the refresh: an update of the
// arguments or of its tags ends with another status.
func planStatus(arguments ...string) schema.CustomizeDiffFunc {
	return customdiff.ComputedIf("status", func(_ context.Context, d *schema.ResourceDiff, meta any) bool {
		change, config := attr.ChangeOf(d), meta.(*lifecycle.Meta).Tags
		retags := change.Changes("tags") || !maps.Equal(config.Managed(config.Merge(change.New.Map("tags"))), change.Old.Map("tags_all"))
		return change.Old.Folded("status") != statusAvailable && (retags || slices.ContainsFunc(arguments, d.HasChange))
	})
}
