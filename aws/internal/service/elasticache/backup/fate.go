package backup

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
)

// fate is what a delete does about the data. The plan and the delete both take it from here.
type fate struct {
	// final names the final snapshot, or is "".
	final     string
	handsOver bool
	// seeds are what the new cache is restored from, where there is no hand-over.
	seeds []Seed
}

// fateOf is for a replacement.
func (k *Keeper) fateOf(s *resource.Succession, old Cache) fate {
	f := fate{final: k.FinalName.In(s.New), seeds: k.Seeds(s.New)}
	nameIsOpen := !s.New.Known(k.FinalName) // and the delete never learns it
	if nameIsOpen {
		f.final = k.FinalName.In(s.Old)
	}

	wantsData := RestoreOnReplace.In(s.New) && !k.joinsOthers(s.New)
	isOverruled := wantsData && slices.ContainsFunc(f.seeds, func(seed Seed) bool { return s.Edited(seed.Argument) })
	if wantsData && !isOverruled && s.KeepsID() {
		f.handsOver, f.seeds = true, nil
	}

	isWorthSaving := k.Retention.In(s.Old) > 0 || nameIsOpen || isOverruled
	takesDefault := f.final == "" && isWorthSaving && !SkipFinal.In(s.New)
	// The name that a half-made cache has was as a rule used by the one before it.
	mayBeUsedUp := f.final != "" && s.HalfMade() && f.final == k.FinalName.In(s.Old)
	if takesDefault || mayBeUsedUp {
		f.final = cmp.Or(DefaultFinalName.In(s.Old), k.finalName(resource.ID.In(s.Old), old.Created))
	}
	if old.hasFailed() || k.Stored(s.Old).cannotBeSaved() != "" {
		f.final = ""
	}
	return f
}

func (k *Keeper) joinsOthers(config resource.Values) bool {
	return k.Owner != nil && config.Has(k.Owner)
}

// goesWith reports whether AWS deletes a snapshot with a cache.
func (s Snapshot) goesWith(id string, cache Cache) bool {
	isOfIt := s.Source == id || slices.Contains(cache.Members, s.Source)
	return s.IsAutomatic && isOfIt
}
