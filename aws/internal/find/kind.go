// Package find reads AWS objects by id. Concurrent reads share paged listings
// once that takes fewer calls than asking for each object.
package find

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/wait"
)

// ErrNotFound is an object's own answer that it does not exist. It is the only
// error that takes an object out of state.
var ErrNotFound = errors.New("not found")

// IsNotFound reports whether err is or wraps ErrNotFound.
func IsNotFound(err error) bool { return errors.Is(err, ErrNotFound) }

const parallelReads = 8

// Kind says how to read one kind of object. Results may be shared between
// callers, who must not change them.
type Kind[T any] struct {
	// Noun names the kind in errors.
	Noun string
	// NotFound holds the error codes that mean there is no such id.
	NotFound []string
	// EmptyIfAbsent marks a kind for which AWS may say so with an empty list instead.
	EmptyIfAbsent bool
	// HasLargePages marks a kind that only a refresh lists. For a few polls, a page would be more work than it saves.
	HasLargePages bool
	// Describe asks for one id or, when id is nil, for a page of all objects.
	Describe func(ctx context.Context, c *conn.Client, id, marker *string) (items []T, next *string, err error)
	// ID returns an object's id. Ids are compared without regard to case.
	ID func(T) *string
	// Status returns an object's status in lower case. It is nil for a kind that has none.
	Status func(T) string
}

// Get returns one object, or ErrNotFound.
func (k *Kind[T]) Get(ctx context.Context, c *conn.Client, id string) (item T, err error) {
	item, isListed := k.Listed(ctx, c, id)
	if !isListed {
		item, err = k.byID(ctx, c, id)
	}
	if err == nil && ctx.Value(stayingKey{}) != nil && k.IsLeaving(item) {
		return item, fmt.Errorf("%s %q is being deleted, and so %w in %s", k.Noun, id, ErrNotFound, c.Region)
	}
	return item, err
}

type stayingKey struct{}

// Staying returns a context in which Get does not find an object that is being deleted.
func Staying(ctx context.Context) context.Context { return context.WithValue(ctx, stayingKey{}, true) }

// Listed returns an object if a shared listing holds it. It never asks by id.
func (k *Kind[T]) Listed(ctx context.Context, c *conn.Client, id string) (T, bool) {
	item, isListed := k.shared(ctx, c, []string{id})[strings.ToLower(id)]
	return item, isListed
}

// Expect starts on the listing in which a refresh is about to look for an object, so that those of several kinds go on
// side by side. It makes no call that Get would not.
func (k *Kind[T]) Expect(ctx context.Context, c *conn.Client, id string) {
	if use, _ := ctx.Value(useKey{}).(poolUse); use.refresh && id != "" {
		r, ids := k.readerIn(use.pool, c), []string{id}
		go r.fromSnapshot(ctx, r.ask(ids, true), ids)
	}
}

// Many returns those of the objects that exist, in the order asked for.
func (k *Kind[T]) Many(ctx context.Context, c *conn.Client, ids []string) ([]T, error) {
	listed := k.shared(ctx, c, ids)
	items, found := make([]T, len(ids)), make([]bool, len(ids))
	var reads errgroup.Group
	reads.SetLimit(parallelReads)
	for i, id := range ids {
		if items[i], found[i] = listed[strings.ToLower(id)]; found[i] {
			continue
		}
		reads.Go(func() (err error) {
			items[i], err = k.byID(ctx, c, id)
			found[i] = err == nil
			if IsNotFound(err) {
				return nil
			}
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	var existing []T
	for i, item := range items {
		if found[i] {
			existing = append(existing, item)
		}
	}
	return existing, nil
}

// IsLeaving reports whether an object is being deleted.
func (k *Kind[T]) IsLeaving(item T) bool {
	return k.Status != nil && slices.Contains([]string{"deleting", "deleted"}, k.Status(item))
}

// Finder returns Get for one object.
func (k *Kind[T]) Finder(c *conn.Client, id string) func(context.Context) (T, error) {
	return func(ctx context.Context) (T, error) { return k.Get(ctx, c, id) }
}

// All returns every object in the region.
func (k *Kind[T]) All(ctx context.Context, c *conn.Client) ([]T, error) {
	var all []T
	for marker := (*string)(nil); ; {
		items, next, err := k.Describe(ctx, c, nil, marker)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if marker = next; lastPage(marker) {
			return all, nil
		}
	}
}

func (k *Kind[T]) byID(ctx context.Context, c *conn.Client, id string) (item T, err error) {
	if !isNewcomer(ctx, id) {
		return k.describeOne(ctx, c, id)
	}
	err = wait.RetryFor(ctx, visibleWithin, "the new "+k.Noun+" to be visible", IsNotFound, func(ctx context.Context) (err error) {
		item, err = k.describeOne(ctx, c, id)
		if err == nil && k.IsLeaving(item) { // a stale view of the object that had the id before
			return fmt.Errorf("the new %s %q %w in %s", k.Noun, id, ErrNotFound, c.Region)
		}
		return err
	})
	return item, err
}

func (k *Kind[T]) describeOne(ctx context.Context, c *conn.Client, id string) (T, error) {
	var none T
	items, _, err := k.Describe(ctx, c, &id, nil)
	empty := err == nil && len(items) == 0
	switch {
	case conn.IsCode(err, k.NotFound...), empty && k.EmptyIfAbsent:
		return none, fmt.Errorf("%s %q %w in %s", k.Noun, id, ErrNotFound, c.Region)
	case empty:
		return none, fmt.Errorf("AWS answered with neither %s %q nor an error", k.Noun, id)
	case err != nil:
		return none, err
	}
	return items[0], nil
}

// shared returns the objects that a shared listing holds, by lower-case id.
// Absence proves nothing, so the caller asks for the rest by id.
func (k *Kind[T]) shared(ctx context.Context, c *conn.Client, ids []string) map[string]T {
	use, ok := ctx.Value(useKey{}).(poolUse)
	isNotWorthIt := k.HasLargePages && !use.refresh
	if !ok || len(ids) == 0 || isNotWorthIt {
		return nil
	}
	r := k.readerIn(use.pool, c)
	if use.refresh {
		return r.fromSnapshot(ctx, r.ask(ids, false), ids)
	}
	return r.fromBatch(ctx, ids)
}

func (k *Kind[T]) readerIn(pool *Pool, c *conn.Client) *reader[T] {
	key := readerKey{k.Noun, c.Region}
	stored, ok := pool.readers.Load(key)
	if !ok {
		stored, _ = pool.readers.LoadOrStore(key, newReader(k, c))
	}
	return stored.(*reader[T])
}

func lastPage(marker *string) bool { return marker == nil || *marker == "" }

// Pool holds the shared listings of one configured provider.
type Pool struct{ readers sync.Map }

type (
	readerKey struct{ noun, region string }
	useKey    struct{}
	poolUse   struct {
		pool    *Pool
		refresh bool
	}
)

// Fresh lets reads share a listing that begins after they asked, so that a
// read after a write never sees an answer from before it.
func (p *Pool) Fresh(ctx context.Context) context.Context {
	return context.WithValue(ctx, useKey{}, poolUse{pool: p})
}

// Refresh lets reads share a listing that began earlier in the same refresh.
func (p *Pool) Refresh(ctx context.Context) context.Context {
	return context.WithValue(ctx, useKey{}, poolUse{pool: p, refresh: true})
}

// Forget drops every listing. It follows a write.
func (p *Pool) Forget() {
	p.readers.Range(func(_, r any) bool {
		r.(interface{ forget() }).forget()
		return true
	})
}
