package converge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

const (
	// takenFor is how long an id must look taken to be believed. One read may trail a delete.
	takenFor = time.Second
	// appearsWithin is how long reads may miss an object whose create went unanswered.
	appearsWithin = 15 * time.Second
)

// ErrTaken says that an id belongs to an object that this create did not make.
var ErrTaken = errors.New("already exists")

// Creation makes an object under an id that the user chose. AWS has no idempotency token for
// these, so it looks first: an object that was there is never taken over.
type Creation[T any] struct {
	// Find returns the object of that id, or find.ErrNotFound.
	Find func(ctx context.Context) (T, error)
	Send func(ctx context.Context) error
	// Matches reports whether an object is as Send asks for it. It goes by what AWS shows at once.
	Matches func(found T) bool

	// The rest is optional.

	// IsBusy reports a refusal that passes with time, as when something that the call names is busy.
	IsBusy func(error) bool
	// IsLeaving reports an object that is being deleted, and so will free the id.
	IsLeaving func(found T) bool
	// SlowToShow says that reads may miss a new object for minutes, so that a search which finds none proves nothing.
	SlowToShow bool
}

// Run makes the object. After an error it may still exist, if AWS could not be asked.
func (c Creation[T]) Run(ctx context.Context) (mayExist bool, err error) {
	if err := c.awaitFreeID(ctx); err != nil {
		return false, err
	}
	watched, outcome := conn.Watch(ctx)
	err = wait.Retry(watched, "AWS to accept the create", c.isBusy, func(ctx context.Context) error {
		err := c.Send(ctx)
		if c.isBusy(err) && outcome.Uncertain() && c.isThere(ctx) {
			return nil // what it names is busy with this very object
		}
		return err
	})
	if err == nil || !outcome.Uncertain() {
		return err == nil, err
	}

	switch found, lookErr := c.search(ctx); {
	case find.IsNotFound(lookErr):
		return c.SlowToShow, err
	case lookErr != nil:
		return true, err // a refresh will find out
	case !c.Matches(found):
		return false, fmt.Errorf("%w. An object of this id appeared meanwhile, and differs from the one asked for (%s)", ErrTaken, err.Error())
	}
	return true, nil
}

func (c Creation[T]) isBusy(err error) bool { return err != nil && c.IsBusy != nil && c.IsBusy(err) }

func (c Creation[T]) isThere(ctx context.Context) bool {
	found, err := c.Find(ctx)
	return err == nil && c.Matches(found)
}

func (c Creation[T]) awaitFreeID(ctx context.Context) error {
	start := time.Now()
	return wait.Until(ctx, "the id to be free", func(ctx context.Context) (string, bool, error) {
		found, err := c.Find(ctx)
		switch {
		case find.IsNotFound(err):
			return "", true, nil
		case err != nil:
			return "", false, err
		case c.IsLeaving != nil && c.IsLeaving(found):
			return "an object of this id is being deleted", false, nil
		case time.Since(start) < takenFor:
			return "taken", false, nil
		}
		return "", false, ErrTaken
	})
}

// search looks for the object after a create that went unanswered, even after Ctrl-C.
func (c Creation[T]) search(ctx context.Context) (found T, err error) {
	ctx, cancel := wait.Detach(ctx)
	defer cancel()
	err = wait.RetryFor(ctx, appearsWithin, "an object whose reply was lost", find.IsNotFound, func(ctx context.Context) (err error) {
		found, err = c.Find(ctx)
		return err
	})
	return found, err
}
