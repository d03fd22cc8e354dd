package api

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

// ReleaseTime is how long AWS may count a deleted cache as still using its subnet group, parameter
// group or user group.
const ReleaseTime = 5 * time.Minute

// Watch describes an object to package converge. The look says what is still busy.
func Watch[T any](noun, id string, look func(context.Context) (T, string, error)) converge.Object[T] {
	return converge.Object[T]{
		Name:       fmt.Sprintf("%s %q", noun, id),
		Look:       look,
		IsBusy:     IsBusy,
		IsNoChange: IsNoChange,
	}
}

// WatchStatus is watch for an object whose status says it all.
func WatchStatus[T any](c *conn.Client, kind *find.Kind[T], id string) converge.Object[T] {
	return Watch(kind.Noun, id, func(ctx context.Context) (T, string, error) {
		object, err := kind.Get(ctx, c, id)
		if err != nil || kind.Status == nil {
			return object, "", err
		}
		switch now := kind.Status(object); now {
		case StatusAvailable:
			return object, "", nil
		case StatusCreateFailed, "failed", StatusDeleting:
			return object, "", fmt.Errorf("%s %q has the status %s", kind.Noun, id, now)
		default:
			return object, cmp.Or(now, "no status"), nil
		}
	})
}

// Settling gives the function that waits for such an object to be available.
func Settling[T any](kind *find.Kind[T]) resource.Func {
	return func(ctx context.Context, d *resource.Data) error {
		_, err := WatchStatus(d.Client, kind, d.ID()).Settled(ctx)
		return err
	}
}

// CreateNamed makes an object of a kind.
func CreateNamed[T any](ctx context.Context, d *resource.Data, kind *find.Kind[T], id string, creation converge.Creation[T]) error {
	creation.Find = kind.Finder(d.Client, id)
	creation.IsBusy = IsBusy
	creation.IsLeaving = kind.IsLeaving
	return resource.CreateNamed(ctx, d, id, creation)
}

// Deletion removes an object of a kind.
func Deletion[T any](c *conn.Client, kind *find.Kind[T], id string, send func(context.Context) error) converge.Deletion[T] {
	return converge.Deletion[T]{
		Name:           fmt.Sprintf("%s %q", kind.Noun, id),
		Find:           kind.Finder(c, id),
		Send:           send,
		IsLeaving:      kind.IsLeaving,
		IsBusy:         IsBusy,
		ReleasedWithin: ReleaseTime,
	}
}
