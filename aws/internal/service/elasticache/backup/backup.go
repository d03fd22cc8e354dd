// Package backup sees to the data of a cache that is deleted, and of the one that takes its place. It serves groups,
// clusters and serverless caches alike.
//
// A replacement may leave three kinds of snapshot:
//
//   - The final snapshot, which the delete call takes, and which stays.
//   - A copy of the automatic backup that the new cache is to restore, since that goes with the old one. It stays too.
//   - The hand-over of restore_on_replace. It is complete before the delete is sent, and goes once the new cache is
//     available. A create is told nothing of the delete before it, so it finds this one by a name that follows from the id.
package backup

import (
	"context"
	"fmt"
	"slices"
	"time"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// The arguments of every cache.
var (
	SkipFinal = &resource.Bool{
		Name:    "skip_final_snapshot",
		Doc:     "If true, replacing a cache that has daily backups leaves no snapshot, unless a final one is named.",
		Changes: resource.StateOnly,
	}
	RestoreOnReplace = &resource.Bool{
		Name: "restore_on_replace",
		Doc: "If true, a replacement saves the old cache and restores the new one from that, so it must keep the id and the region. " +
			"What clients write after the snapshot has begun is lost. See [Keeping your data](../guides/data.html.markdown).",
		Changes: resource.StateOnly,
	}
	DefaultFinalName = &resource.String{
		Name: "replacement_snapshot_name",
		Doc:  "The name of the snapshot that a replacement leaves of this cache, if it has daily backups and no final snapshot is named.",
		Use:  resource.ReadOnly,
	}
)

// Keeper describes one type of cache.
type Keeper struct {
	Noun string
	// Shelf holds its snapshots.
	Shelf *Shelf
	// FinalName names the final snapshot, and Retention holds the days of backups.
	FinalName *resource.String
	Retention *resource.Int
	// Owner, if set, is the argument with which a new cache joins others, and gets their data.
	Owner *resource.String
	// Seeds gives what a configuration asks to restore.
	Seeds func(config resource.Values) []Seed
	// Stored describes the data of a cache in state.
	Stored func(state resource.Values) Contents

	Look func(ctx context.Context, c *conn.Client, id string) (Cache, error)
	// Save starts a snapshot.
	Save func(ctx context.Context, c *conn.Client, id, name string) error
	// Remove deletes the cache, and waits until it is gone.
	Remove func(ctx context.Context, d *resource.Data, final Final) error
}

// Cache is what this package needs to know of a live one.
type Cache struct {
	Status  string
	Created time.Time
	// Members holds the ids of a group's nodes, under which AWS files its automatic backups.
	Members []string
}

// failedStatuses are those of a cache that cannot be saved.
var failedStatuses = []string{api.StatusCreateFailed, "restore-failed", "incompatible-network"}

func (c Cache) isComingOrGoing() bool {
	return slices.Contains([]string{api.StatusCreating, api.StatusDeleting, "deleted"}, c.Status)
}

func (c Cache) hasFailed() bool { return slices.Contains(failedStatuses, c.Status) }

// Seed is something that a new cache is restored from.
type Seed struct {
	// Argument names it in the configuration.
	Argument resource.Argument
	// Shelf is nil for a file in S3, which has only an ARN.
	Shelf     *Shelf
	Name, ARN string
}

// Safeguards is the resource.Type.Safeguards of the cache.
func (k *Keeper) Safeguards() resource.Arguments {
	return resource.Arguments{k.FinalName, SkipFinal, RestoreOnReplace}
}

// Plan adds the rules about the arguments of this package.
func (k *Keeper) Plan(p *resource.Plan) {
	p.About(SkipFinal, k.FinalName).Warn(SkipFinal.In(p.New) && p.New.Has(k.FinalName),
		"skip_final_snapshot has no effect while %s names a snapshot.", k.FinalName.Name)
	if p.Creating() || p.Replacing() || !RestoreOnReplace.In(p.New) {
		return
	}
	for _, seed := range k.Seeds(p.New) {
		p.About(seed.Argument).Warn(true, "While restore_on_replace is true, any later replacement keeps the cache's own data, "+
			"and does not restore %s. One that is forced in this plan does.", seed.Argument.Spec().Name)
	}
}

// IfDestroyed is the resource.Type.IfDestroyed of the cache.
func (k *Keeper) IfDestroyed(stored resource.Values) (sentences []string) {
	switch final := k.FinalName.In(stored); {
	case k.Retention.In(stored) == 0:
	case final != "":
		sentences = append(sentences, fmt.Sprintf("Its automatic backups are deleted with it. Its data is saved as the snapshot %q.", final))
	default:
		sentences = append(sentences, "Its automatic backups are deleted with it, and no snapshot is taken. To keep one, apply "+
			k.FinalName.Name+" first.")
	}
	if RestoreOnReplace.In(stored) {
		sentences = append(sentences, "This is no replacement, so restore_on_replace does not carry its data to another cache.")
	}
	return sentences
}

// waitOut waits while a cache is being created or deleted, since nothing can be decided about its data until then.
func (k *Keeper) waitOut(ctx context.Context, c *conn.Client, id string) (Cache, error) {
	return api.Watch(k.Noun, id, func(ctx context.Context) (Cache, string, error) {
		cache, err := k.Look(ctx, c, id)
		if cache.isComingOrGoing() {
			return cache, cache.Status, err
		}
		return cache, "", err
	}).Settled(ctx)
}
