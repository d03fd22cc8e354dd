package lifecycle

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

// staleFor is how long a read that contradicts a write is taken to be stale.
// After that it is believed: someone else may have changed the object too.
const staleFor = 30 * time.Second

// ErrKept is Delete's answer for an object that leaves state but stays in AWS.
var ErrKept = errors.New("the object is kept")

// readBack is the read that follows a write. Any service may answer it as it would have before
// the write, so it is repeated until it shows what was written.
func (o operations) readBack(ctx context.Context, d *Data) error {
	start, ty := time.Now(), o.SDK.CoreConfigSchema().ImpliedType()
	return wait.Until(ctx, "the "+o.Noun+" to show its changes", func(ctx context.Context) (string, bool, error) {
		believed := time.Since(start) >= staleFor
		err := o.read(ctx, d)
		if find.IsNotFound(err) && d.Creating() && (o.Lags || !believed) {
			return "not visible", false, nil
		}
		if err != nil {
			return "", false, err
		}
		state, err := d.State().AttrsAsObjectValue(ty)
		if err != nil {
			return "", false, err
		}
		for _, key := range slices.Sorted(maps.Keys(o.SDK.Schema)) {
			if wasWritten(d, key) && !attr.Equivalent(state.GetAttr(key), d.New.Value(key)) {
				return key + " is stale", believed, nil
			}
		}
		return "", true, nil
	})
}

func wasWritten(d *Data, key string) bool {
	if d.Creating() {
		return d.New.Known(key) && d.New.Has(key)
	}
	return d.Sets(key) || slices.Contains(d.rewritten, key)
}

// awaitAbsence keeps a refresh or a replacement from meeting the deleted object.
func (o operations) awaitAbsence(ctx context.Context, d *Data) {
	ctx, cancel := context.WithTimeout(ctx, staleFor)
	defer cancel()
	// Any error ends the wait, and none undoes the delete.
	_ = wait.Until(ctx, "the "+o.Noun+" to be gone", func(ctx context.Context) (string, bool, error) {
		return "still visible", false, o.Read(ctx, d)
	})
}
