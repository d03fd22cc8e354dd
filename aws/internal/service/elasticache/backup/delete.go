package backup

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Final is the snapshot that a delete call is to take.
type Final struct {
	// Name is nil for none.
	Name  *string
	shelf shelfAt
}

// Setback is the converge.Deletion.Setback of the cache.
func (f Final) Setback(ctx context.Context) error {
	if f.Name == nil {
		return nil
	}
	if snapshot, _, err := f.shelf.find(ctx, *f.Name); err == nil && snapshot.hasFailed() {
		return fmt.Errorf("the final snapshot %q %w, so AWS has kept the cache", *f.Name, errFailed)
	}
	return nil
}

// Delete saves what is to outlive a cache, and only then removes it.
func (k *Keeper) Delete(ctx context.Context, d *resource.Data) error {
	old, err := k.waitOut(ctx, d.Client, d.ID())
	if err != nil && !find.IsNotFound(err) {
		return err
	}
	r := retirement{Keeper: k, d: d, shelf: k.Shelf.at(d.Client), old: old, holdsData: err == nil && !old.hasFailed()}
	isGone := err != nil
	if d.Succession != nil {
		r.fate = k.fateOf(d.Succession, old)
	} else if r.holdsData {
		r.final = k.FinalName.In(d.Old)
	}

	if err := r.prepare(ctx); err != nil {
		return fmt.Errorf("%s\n\nIt was not deleted", err.Error())
	}
	if isGone {
		return nil
	}
	if err := k.Remove(ctx, d, Final{resource.OrNil(r.final), r.shelf}); err != nil {
		return r.explain(err)
	}
	return r.awaitFinal(ctx)
}

// retirement is one delete in progress.
type retirement struct {
	*Keeper
	fate
	d         *resource.Data
	shelf     shelfAt
	old       Cache
	holdsData bool
}

func (r retirement) prepare(ctx context.Context) error {
	if err := r.copyBackups(ctx); err != nil {
		return err
	}
	if r.final != "" {
		// An earlier attempt may have left one. A role need not be allowed to look.
		if _, err := r.shelf.clearIfFailed(ctx, r.final); err != nil && !conn.IsDenied(err) {
			return err
		}
	}
	switch {
	case !r.handsOver:
		return r.retireLeftover(ctx)
	case r.holdsData:
		return r.handOver(ctx)
	}
	return nil // what an earlier apply has handed over stays
}

// copyBackups saves those of the cache's own automatic backups that the new one is to restore.
func (r retirement) copyBackups(ctx context.Context) error {
	for _, seed := range r.seeds {
		if seed.Shelf != r.Shelf || seed.Name == "" {
			continue
		}
		backup, exists, err := r.shelf.find(ctx, seed.Name)
		mayBeAutomatic := strings.HasPrefix(seed.Name, "automatic.")
		switch {
		case conn.IsDenied(err) && !mayBeAutomatic:
		case err != nil:
			return fmt.Errorf("reading the snapshot %q, which may be deleted with the cache: %w", seed.Name, err)
		case exists && backup.goesWith(r.d.ID(), r.old):
			if err := r.shelf.copy(ctx, seed.Name, copyName(seed.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r retirement) handOver(ctx context.Context) error {
	id := r.d.ID()
	name, spare := r.handOverName(id), r.spareName(id)
	save := func(name string) error {
		return r.shelf.make(ctx, name, func(ctx context.Context) error { return r.Save(ctx, r.d.Client, id, name) })
	}
	if err := r.removeIfThere(ctx, spare); err != nil {
		return err
	}
	leftover, isLeftOver, err := r.shelf.find(ctx, name)
	switch {
	case err != nil:
	case !isLeftOver:
		err = save(name)
	default:
		// The cache may only seem to be there, so the earlier one stays until another holds the data.
		err = inTurn(
			func() error { return save(spare) },
			func() error { return r.retire(ctx, leftover) },
			func() error { return r.shelf.copy(ctx, spare, name) },
			func() error { return r.shelf.remove(ctx, spare) },
		)
	}
	if err == nil {
		r.d.Bequeath(name)
	}
	return err
}

func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (r retirement) removeIfThere(ctx context.Context, name string) error {
	_, exists, err := r.shelf.find(ctx, name)
	if !exists {
		return err
	}
	return r.shelf.remove(ctx, name)
}

// retireLeftover keeps the hand-over of a replacement that was given up out of any later cache. State cannot tell
// whether there is one: the plan that was given up may have been the first to set restore_on_replace.
func (r retirement) retireLeftover(ctx context.Context) error {
	if r.Stored(r.d.Old).cannotBeSaved() != "" {
		return nil
	}
	leftover, exists, err := r.shelf.find(ctx, r.handOverName(r.d.ID()))
	switch {
	case exists:
		return r.retire(ctx, leftover)
	case RestoreOnReplace.In(r.d.Old) && !conn.IsDenied(err):
		return err
	}
	return nil // a look that nobody asked for is no reason to fail
}

// retire takes a hand-over out of use. It keeps the data, unless the live cache is the one that it was taken of.
func (r retirement) retire(ctx context.Context, handOver Snapshot) error {
	handOver, err := r.shelf.await(ctx, handOver.Name)
	hasFailed := errors.Is(err, errFailed)
	if err != nil && !hasFailed {
		return err
	}
	isOutdated := r.holdsData && !r.old.Created.IsZero() && r.old.Created.Before(handOver.TakenAt)
	if !hasFailed && !isOutdated {
		if err := setAside(ctx, r.d, r.shelf, handOver); err != nil {
			return err
		}
	}
	return r.shelf.remove(ctx, handOver.Name)
}

func setAside(ctx context.Context, d *resource.Data, shelf shelfAt, handOver Snapshot) error {
	kept := keptName(d.ID(), handOver)
	if err := shelf.copy(ctx, handOver.Name, kept); err != nil {
		return err
	}
	d.Warn("The data that an unfinished replacement saved at %s is kept as the snapshot %q. Delete that once you do not need it.",
		api.Timestamp(&handOver.TakenAt), kept)
	return nil
}

// awaitFinal sees that the snapshot was taken: AWS may delete the cache although it fails.
func (r retirement) awaitFinal(ctx context.Context) error {
	if r.final == "" {
		return nil
	}
	if _, err := r.shelf.await(ctx, r.final); err != nil && !conn.IsDenied(err) {
		return fmt.Errorf("it is deleted, but its final snapshot is not known to be complete: %w", err)
	}
	return nil
}

func (r retirement) explain(err error) error {
	if conn.IsDenied(err) && r.final != "" && r.final != r.FinalName.In(r.d.Old) {
		return fmt.Errorf("%w\n\nThe delete is to leave the snapshot %q, for which the role must be allowed to create one. "+
			"To go without, set skip_final_snapshot = true", err, r.final)
	}
	return err
}
