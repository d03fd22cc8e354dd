package resource

import (
	"context"
	"slices"
	"time"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/wait"
)

// staleFor is how long a read that contradicts a write is taken to be stale. After that it is
// believed: someone else may have changed the object too.
const staleFor = 30 * time.Second

// readBack is the read that follows a write. Any service may answer it as it would have before the
// write, so it is repeated until it shows what was written.
func (t *Type) readBack(ctx context.Context, d *Data) error {
	start, written := time.Now(), d.state
	return wait.Until(ctx, "the "+t.Noun+" to show its changes", func(ctx context.Context) (string, bool, error) {
		believed := time.Since(start) >= staleFor
		d.state = written.clone()
		err := t.read(ctx, d)
		mayStillAppear := t.Lags || !believed
		if find.IsNotFound(err) && d.Creating() && mayStillAppear {
			return "not visible", false, nil
		}
		if err != nil {
			return "", false, err
		}
		for _, s := range t.specs {
			wasRewritten := slices.Contains(d.rewritten, s.Name) && written.Known(s)
			wasWritten := d.wants(s) || wasRewritten
			if wasWritten && !equivalent(d.state.get(s), written.get(s)) {
				return s.Name + " is stale", believed, nil
			}
		}
		return "", true, nil
	})
}

// awaitAbsence keeps a refresh or a replacement from meeting the deleted object.
func (t *Type) awaitAbsence(ctx context.Context, d *Data) {
	ctx, cancel := context.WithTimeout(ctx, staleFor)
	defer cancel()
	// Any error ends the wait, and none undoes the delete.
	_ = wait.Until(ctx, "the "+t.Noun+" to be gone", func(ctx context.Context) (string, bool, error) {
		return "still visible", false, t.Read(ctx, d)
	})
}
