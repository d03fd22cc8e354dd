package converge

import (
	"context"
	"fmt"
	"time"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

// Deletion removes an object.
type Deletion[T any] struct {
	// Name is how messages call the object.
	Name string
	Send func(ctx context.Context) error

	// The rest is optional.

	// Find returns the object, or find.ErrNotFound. Without it, AWS's answer to Send is believed.
	Find func(ctx context.Context) (T, error)
	// IsLeaving reports an object that is being deleted already.
	IsLeaving func(found T) bool
	// IsBusy reports a refusal that passes with time.
	IsBusy func(error) bool
	// IsInUse reports a refusal that may pass or may be for good. It is final once it has lasted for ReleasedWithin.
	IsInUse        func(error) bool
	ReleasedWithin time.Duration
	// HeldBy tells the two apart sooner. It names what uses the object and shows no sign of letting go, or gives nil.
	HeldBy func(ctx context.Context) error
	// Setback says why AWS has given up a delete that it accepted, or gives nil. It is asked while the object is not leaving.
	Setback func(ctx context.Context) error
}

// Run deletes the object once AWS accepts that, and waits until it is gone.
func (d Deletion[T]) Run(ctx context.Context) error {
	gone, use := false, useWatch[T]{Deletion: d}
	passes := func(err error) bool { return use.passes(ctx, err) }
	err := wait.Retry(ctx, d.Name+" to accept its deletion", passes, func(ctx context.Context) error {
		err := d.Send(ctx)
		if err == nil || d.Find == nil {
			return err
		}
		// The repeat of a call whose reply was lost may be refused in any way, so a refusal
		// counts only while the object is not on its way out.
		found, lookErr := d.Find(ctx)
		gone = find.IsNotFound(lookErr)
		leaving := lookErr == nil && d.IsLeaving != nil && d.IsLeaving(found)
		if gone || leaving {
			return nil
		}
		return err
	})
	if use.isFinal {
		return fmt.Errorf("%w\n\n%w", use.holder, err)
	}
	if err != nil || gone || d.Find == nil {
		return err
	}
	return wait.Until(ctx, d.Name+" to be deleted", func(ctx context.Context) (string, bool, error) {
		found, err := d.Find(ctx)
		if find.IsNotFound(err) {
			return "", true, nil
		}
		if err == nil && d.Setback != nil && !d.IsLeaving(found) {
			err = d.Setback(ctx)
		}
		return "still there", false, err
	})
}

// holderStaysFor is how long a holder must show to be believed. A read may trail its letting go, and another resource
// of the same apply may be about to start on it.
const holderStaysFor = 5 * time.Second

// useWatch follows the refusals of one deletion.
type useWatch[T any] struct {
	Deletion[T]
	inUseSince, nextLook time.Time
	// holder is the last answer of HeldBy. It is final once two in a row have named one.
	holder  error
	isFinal bool
}

func (w *useWatch[T]) passes(ctx context.Context, err error) bool {
	if w.IsInUse == nil || !w.IsInUse(err) {
		w.inUseSince, w.holder = time.Time{}, nil
		return w.IsBusy != nil && w.IsBusy(err)
	}
	if w.inUseSince.IsZero() {
		w.inUseSince, w.nextLook = time.Now(), time.Now().Add(time.Second) // most such refusals pass at once
	}
	if w.HeldBy != nil && !time.Now().Before(w.nextLook) {
		w.lookForHolder(ctx)
	}
	return !w.isFinal && time.Since(w.inUseSince) < w.ReleasedWithin
}

// lookForHolder does so ever more rarely while there is none, since it may take a listing.
func (w *useWatch[T]) lookForHolder(ctx context.Context) {
	wasHeld := w.holder != nil
	w.holder = w.HeldBy(ctx)
	w.isFinal = wasHeld && w.holder != nil
	pause := holderStaysFor
	if w.holder == nil {
		pause = max(pause, time.Since(w.inUseSince)/2)
	}
	w.nextLook = time.Now().Add(pause)
}
