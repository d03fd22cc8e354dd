package elasticache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// watch describes an object to package converge. The look says what is still busy.
func watch[T any](noun, id string, look func(context.Context) (T, string, error)) converge.Object[T] {
	return converge.Object[T]{
		Name:       fmt.Sprintf("%s %q", noun, id),
		Look:       look,
		IsBusy:     isBusy,
		IsNoChange: isNoChange,
	}
}

// watchStatus is watch for an object whose status says it all.
func watchStatus[T any](c *conn.Client, kind *find.Kind[T], id string) converge.Object[T] {
	return watch(kind.Noun, id, func(ctx context.Context) (T, string, error) {
		object, err := kind.Get(ctx, c, id)
		if err != nil || kind.Status == nil {
			return object, "", err
		}
		switch now := kind.Status(object); now {
		case statusAvailable:
			return object, "", nil
		case statusCreateFailed, "failed", statusDeleting:
			return object, "", fmt.Errorf("%s %q has the status %s", kind.Noun, id, now)
		default:
			return object, cmp.Or(now, "no status"), nil
		}
	})
}

// settling gives the function that waits for such an object to be available.
func settling[T any](kind *find.Kind[T]) lifecycle.Func {
	return func(ctx context.Context, d *lifecycle.Data) error {
		_, err := watchStatus(d.Client, kind, d.Id()).Settled(ctx)
		return err
	}
}

// createNamed makes an object of a kind.
func createNamed[T any](ctx context.Context, d *lifecycle.Data, kind *find.Kind[T], id string, creation converge.Creation[T]) error {
	creation.Find = kind.Finder(d.Client, id)
	creation.IsBusy = isBusy
	creation.IsLeaving = kind.IsLeaving
	return lifecycle.CreateNamed(ctx, d, id, creation)
}

// deletion removes an object of a kind.
func deletion[T any](c *conn.Client, kind *find.Kind[T], id string, send func(context.Context) error) converge.Deletion[T] {
	return converge.Deletion[T]{
		Name:           fmt.Sprintf("%s %q", kind.Noun, id),
		Find:           kind.Finder(c, id),
		Send:           send,
		IsLeaving:      kind.IsLeaving,
		IsBusy:         isBusy,
		ReleasedWithin: releaseTime,
	}
}

// agrees reports whether a reply has what a request asked for. Either may leave a value out.
func agrees(asked, shown *string) bool {
	return asked == nil || shown == nil || attr.Fold(*asked) == attr.Fold(*shown)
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
