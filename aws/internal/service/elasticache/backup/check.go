package backup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// Check is the part of a cache's CheckSuccessor that is about its data. It also says what becomes of that.
func (k *Keeper) Check(ctx context.Context, s *resource.Succession, to Target) {
	c := checker{Keeper: k, s: s, to: to, id: resource.ID.In(s.Old)}
	if !s.Old.Exists() {
		c.checkSeeds(ctx, k.Seeds(s.New))
		return
	}
	var err error
	c.old, err = k.Look(ctx, s.OldClient, c.id)
	isGone := find.IsNotFound(err) || c.old.Status == api.StatusDeleting
	if !isGone && !s.Answered("the "+k.Noun+" to be deleted", err) {
		return
	}
	c.holdsData, c.fate = !isGone && !c.old.hasFailed(), k.fateOf(s, c.old)

	c.checkRestoreOnReplace()
	c.checkFinal(ctx)
	c.tell(c.checkSeeds(ctx, c.seeds))
}

// checker holds the checks of one replacement.
type checker struct {
	*Keeper
	fate
	s         *resource.Succession
	to        Target
	id        string
	old       Cache
	holdsData bool
}

func (c checker) checkRestoreOnReplace() {
	const otherwise = "To go ahead without the data, set restore_on_replace = false."
	s := c.s
	s.Refuse(!s.New.Known(RestoreOnReplace), "restore_on_replace is not known yet, and the delete would never learn it. "+
		"Give it a value that the plan knows.")
	if !RestoreOnReplace.In(s.New) {
		return
	}
	if c.joinsOthers(s.New) {
		s.Refuse(c.holdsData && c.changesOwner(), "restore_on_replace cannot keep the data: the new %s gets that of its %s. %s",
			c.Noun, c.Owner.Name, otherwise)
		return
	}
	if !s.KeepsID() {
		s.Refuse(true, "restore_on_replace keeps the data only of a %s whose id and region are known to stay. Keep them. "+
			"Or set it to false, name a snapshot in %s, and have the new one restore that.", c.Noun, c.FinalName.Name)
		return
	}
	if !c.handsOver || !c.holdsData {
		return
	}
	for _, seed := range c.Seeds(s.New) {
		s.Refuse(s.Changes(seed.Argument), "%s is new in state, and restore_on_replace is true, so it is not clear which data the new "+
			"%s is to hold. Leave out one of them.", seed.Argument.Spec().Name, c.Noun)
	}
	from := c.Stored(s.Old)
	obstacle := cmp.Or(from.cannotBeSaved(), from.obstacle(c.to))
	s.Refuse(obstacle != "", "restore_on_replace cannot keep the data: %s. %s", obstacle, otherwise)
	from.warnOfRisks(s, c.to)
}

func (c checker) changesOwner() bool { return !c.s.Old.Has(c.Owner) || c.s.Differs(c.Owner) }

func (c checker) checkFinal(ctx context.Context) {
	if !c.holdsData || c.final == "" {
		return
	}
	c.s.Warn(!c.s.New.Known(c.FinalName), "%s is not known yet, and the delete comes too early to learn it, so it uses %q.",
		c.FinalName.Name, c.final)
	if c.final == DefaultFinalName.In(c.s.Old) {
		return // no other cache has had that name
	}
	existing, exists, err := c.Shelf.at(c.s.OldClient).find(ctx, c.final)
	if c.s.Answered(fmt.Sprintf("the name %q", c.final), err) {
		c.s.Refuse(exists && !existing.hasFailed(), "%s: the snapshot %q exists already. Choose another name, or delete that one.",
			c.FinalName.Name, c.final)
	}
}

// checkSeeds returns how a message calls each.
func (c checker) checkSeeds(ctx context.Context, seeds []Seed) (sources []string) {
	for _, seed := range seeds {
		source := cmp.Or(seed.Name, seed.ARN, "what is not known yet")
		if seed.Shelf != nil && seed.Name != "" {
			source = fmt.Sprintf("the snapshot %q", seed.Name) + c.checkSnapshot(ctx, seed)
		}
		sources = append(sources, fmt.Sprintf("%s (%s)", source, seed.Argument.Spec().Name))
	}
	return sources
}

// checkSnapshot returns what there is to add to its name.
func (c checker) checkSnapshot(ctx context.Context, seed Seed) (details string) {
	s, shelf := c.s, seed.Shelf.at(c.s.Client)
	staysInRegion := s.OldClient.Region == s.Client.Region
	if c.holdsData && staysInRegion && seed.Shelf == c.Shelf && seed.Name == c.final {
		c.checkFit(seed, c.Stored(s.Old))
		return ""
	}

	snapshot, exists, err := shelf.find(ctx, copyName(seed.Name))
	if !s.Answered(fmt.Sprintf("the snapshot %q", seed.Name), err) {
		return ""
	}
	if !exists || snapshot.hasFailed() {
		planned := s.Need(ctx, seed.Argument, seed.Shelf.typeName, seed.Name)
		if snapshot, exists, err = shelf.find(ctx, seed.Name); !s.Answered(fmt.Sprintf("the snapshot %q", seed.Name), err) {
			return ""
		}
		if !exists {
			s.Refuse(c.isSourceOf(planned), "%s names a snapshot that this plan has yet to take of the %s that it deletes. "+
				"Use restore_on_replace in its place.", seed.Argument.Spec().Name, c.Noun)
			return ""
		}
	}

	s.Refuse(snapshot.hasFailed(), "%s names the snapshot %q, which has failed. Name another.", seed.Argument.Spec().Name, seed.Name)
	c.checkFit(seed, snapshot.Contents)
	if !snapshot.TakenAt.IsZero() {
		details = " of " + snapshot.TakenAt.UTC().Format("2006-01-02 15:04 MST")
	}
	if staysInRegion && snapshot.goesWith(c.id, c.old) {
		details += fmt.Sprintf(", which is first copied to %q", copyName(seed.Name))
	}
	return details
}

func (c checker) checkFit(seed Seed, from Contents) {
	obstacle := from.obstacle(c.to)
	c.s.Refuse(obstacle != "", "%s names the snapshot %q, but %s.", seed.Argument.Spec().Name, seed.Name, obstacle)
	from.warnOfRisks(c.s, c.to)
}

// snapshotSources are the arguments with which a snapshot's resource names what it saves.
var snapshotSources = []*resource.String{
	{Name: "replication_group_id", Standard: resource.AnyCase},
	{Name: "cache_cluster_id", Standard: resource.AnyCase},
	{Name: "serverless_cache_name", Standard: resource.AnyCase},
}

func (c checker) isSourceOf(snapshot resource.Values) bool {
	return c.holdsData && slices.ContainsFunc(snapshotSources, func(source *resource.String) bool {
		return source.In(snapshot) == c.id || slices.Contains(c.old.Members, source.In(snapshot))
	})
}

func (c checker) tell(sources []string) {
	s, joins := c.s, c.joinsOthers(c.s.New)
	isKeptByOthers := joins && !c.changesOwner()
	switch {
	case !c.holdsData:
		s.Tell("The old %s holds no data that could be saved.", c.Noun)
	case c.final != "":
		s.Tell("Its data is saved as the snapshot %q, which stays until you delete it.", c.final)
	case !c.handsOver && !isKeptByOthers:
		s.Tell("The %s is deleted and made anew, and all of its data is lost.", c.Noun)
	}
	if c.holdsData && c.Retention.In(s.Old) > 0 {
		s.Tell("Its automatic backups are deleted with it.")
	}

	switch {
	case joins:
		s.Tell("The new one gets the data of its %s.", c.Owner.Name)
	case c.handsOver && c.holdsData:
		s.Tell("The new one is restored from the snapshot %q, which is taken just before the delete, and deleted once the new one is "+
			"available. What clients write after it has begun is lost.", c.handOverName(c.id))
	case c.handsOver:
		s.Tell("The new one is restored from the snapshot %q, if an earlier apply has left that.", c.handOverName(c.id))
	case len(sources) > 0:
		s.Tell("The new one is restored from %s.", sentence.Few(sources))
	default:
		s.Tell("The new one starts empty.")
	}
}
