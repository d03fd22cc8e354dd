package converge

import (
	"context"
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
	// Setback says why AWS has given up a delete that it accepted, or gives nil. It is asked while the object is not leaving.
	Setback func(ctx context.Context) error
}

// Run deletes the object once AWS accepts that, and waits until it is gone.
func (d Deletion[T]) Run(ctx context.Context) error {
	gone := false
	err := wait.Retry(ctx, d.Name+" to accept its deletion", d.passes(), func(ctx context.Context) error {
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

func (d Deletion[T]) passes() func(error) bool {
	var inUseSince time.Time
	return func(err error) bool {
		if d.IsInUse == nil || !d.IsInUse(err) {
			inUseSince = time.Time{}
			return d.IsBusy != nil && d.IsBusy(err)
		}
		if inUseSince.IsZero() {
			inUseSince = time.Now()
		}
		return time.Since(inUseSince) < d.ReleasedWithin
	}
}
