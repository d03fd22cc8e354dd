package backup

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go/aws/arn"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Create makes a cache with the data that is meant for it. The first function sends the create, and sets the id. The
// second waits until the cache is available.
func (k *Keeper) Create(ctx context.Context, d *resource.Data, id string, send func(seeds []Seed) error, await func() error) error {
	shelf := k.Shelf.at(d.Client)
	handOver, isHandedOver, err := k.findHandOver(ctx, d, id)
	if err != nil {
		return fmt.Errorf("looking for the data of a replaced %s (restore_on_replace): %w", k.Noun, err)
	}
	if !isHandedOver {
		seeds, err := withCopies(ctx, d.Client, k.Seeds(d.New))
		if err != nil {
			return err
		}
		return inTurn(func() error { return send(seeds) }, await)
	}

	isUnderWay, err := k.resume(ctx, d, id, handOver)
	if err == nil && !isUnderWay {
		err = send([]Seed{{Argument: RestoreOnReplace, Shelf: k.Shelf, Name: handOver.Name, ARN: handOver.ARN}})
	}
	if err == nil {
		err = await()
	}
	if err != nil {
		return fmt.Errorf("%w\n\nThe data is safe in the snapshot %q, which the next apply restores", err, handOver.Name)
	}

	if d.Bequest(id) == "" && !isUnderWay {
		d.Warn("It was restored from what an unfinished replacement saved at %s.", api.Timestamp(&handOver.TakenAt))
	}
	// This comes last of all. Until then, an apply that follows a kill can tell that the cache is its own.
	d.Afterwards = func(ctx context.Context) {
		var err error
		if isUnderWay { // nothing shows what such a cache was restored from
			err = setAside(ctx, d, shelf, handOver)
		}
		if err == nil {
			err = shelf.discard(ctx, handOver.Name)
		}
		if err != nil {
			d.Warn("It has its data, but the snapshot %q is left over: %v. Delete that, or the next destroy or replacement sets it aside.",
				handOver.Name, err)
		}
	}
	return nil
}

func (k *Keeper) findHandOver(ctx context.Context, d *resource.Data, id string) (Snapshot, bool, error) {
	if !RestoreOnReplace.In(d.New) || k.joinsOthers(d.Config) {
		return Snapshot{}, false, nil
	}
	shelf, name := k.Shelf.at(d.Client), k.handOverName(id)
	// One that this apply has just taken is there, whatever a read says.
	if d.Bequest(id) == "" {
		if snapshot, exists, err := shelf.find(ctx, name); !exists || snapshot.hasFailed() {
			return snapshot, false, err
		}
	}
	snapshot, err := shelf.await(ctx, name)
	return snapshot, true, err
}

// resume looks for a cache that a killed apply has begun to restore, and takes it over. One that has failed makes way.
func (k *Keeper) resume(ctx context.Context, d *resource.Data, id string, handOver Snapshot) (isUnderWay bool, err error) {
	if d.Bequest(id) != "" {
		return false, nil
	}
	cache, err := k.waitOut(ctx, d.Client, id)
	switch {
	case find.IsNotFound(err):
		return false, nil
	case err != nil:
		return false, err
	case !cache.Created.After(handOver.TakenAt):
		return false, nil // the create will say that the id is taken
	}
	d.SetID(id)
	if !cache.hasFailed() {
		return true, nil
	}
	if err := k.Remove(ctx, d, Final{}); err != nil && !find.IsNotFound(err) {
		return false, err
	}
	d.SetID("")
	return false, nil
}

// withCopies puts in place of each automatic backup the copy that a delete has made of it.
func withCopies(ctx context.Context, c *conn.Client, seeds []Seed) ([]Seed, error) {
	for i, seed := range seeds {
		if seed.Shelf == nil {
			continue
		}
		switch copied, exists, err := seed.Shelf.at(c).find(ctx, copyName(seed.Name)); {
		case exists && !copied.hasFailed():
			seeds[i].Name, seeds[i].ARN = copied.Name, copied.ARN
		case err != nil && !conn.IsDenied(err):
			return nil, fmt.Errorf("%s: %w", seed.Argument.Spec().Name, err)
		}
	}
	return seeds, nil
}

// SeedsIn gives the seeds that an argument names. Without a shelf it holds ARNs, of files or of snapshots of either kind.
func SeedsIn(config resource.Values, argument resource.Argument, shelf *Shelf, texts ...string) (seeds []Seed) {
	if !config.Has(argument) {
		return nil
	}
	for _, text := range texts {
		seed := Seed{Argument: argument, Shelf: shelf, Name: text}
		if shelf == nil {
			seed = seedAt(argument, text)
		}
		seeds = append(seeds, seed)
	}
	if len(seeds) == 0 { // it is not known yet
		return []Seed{{Argument: argument}}
	}
	return seeds
}

func seedAt(argument resource.Argument, text string) Seed {
	parsed, _ := arn.Parse(text)
	kind, name, _ := strings.Cut(parsed.Resource, ":")
	shelf := map[string]*Shelf{"snapshot": Nodes, "serverlesscachesnapshot": Serverless}[kind]
	if shelf == nil || parsed.Service != sdk.EndpointsID {
		return Seed{Argument: argument, ARN: text}
	}
	return Seed{Argument: argument, Shelf: shelf, Name: resource.AnyCase(name), ARN: text}
}
