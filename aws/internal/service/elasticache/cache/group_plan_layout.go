package cache

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// expectOfLayout plans the counts and zones, each of which describes the others.
func expectOfLayout(p *resource.Plan, from steps.Cache, to steps.Goal, end steps.Cache) {
	if !p.Expects(nodesChange) {
		keepLayout(p, from)
		return
	}
	sizeIsOpen := p.Unknown(sizeArguments...)
	total, resizesAShard := 0, false
	for _, shard := range end.Shards {
		total += len(shard.Nodes)
		resizesAShard = resizesAShard || len(shard.Nodes) != replicasPerShard.In(p.Old)+1
	}
	p.Expect(totalChanges, sizeIsOpen || total != totalNodes.In(p.Old))
	p.Expect(shardSizeChanges, sizeIsOpen || resizesAShard)
	p.Expect(shardCountChanges, p.Unknown(shardBlocks) || len(end.Shards) != len(from.Shards))
	p.Expect(zoneListChanges, !leaveUnlisted(p, zoneList, zoneSet))

	// The set shows the zones in use, which are then others than those configured.
	if sizeIsOpen || len(to.Shards) > 1 || to.Shards[0].Nodes < len(zoneSet.In(p.New)) {
		p.MarkUnknown(zoneSet)
	}
	if sizeIsOpen && p.Changes(zoneList) {
		p.MarkUnknown(zoneList) // it may turn out to move no node
	}
	warnOfCreateOnlyFields(p, from, p.Expects(shardCountChanges) || losesAShard(from, end))
	planShardBlocks(p)
}

func losesAShard(from, end steps.Cache) bool {
	return !slices.EqualFunc(from.Shards, end.Shards, func(a, b steps.Shard) bool { return a.ID == b.ID })
}

// keepLayout drops the differences that move no node.
func keepLayout(p *resource.Plan, from steps.Cache) {
	if len(from.Shards) == 1 && p.Changes(zoneList) && p.Edited(zoneList) {
		p.Warn("preferred_cache_cluster_azs has %d zones for %d nodes, and fits where they are, so no node moves.",
			len(zoneList.In(p.New)), len(from.Shards[0].Nodes))
	}
	if len(from.Shards) == 1 && p.Changes(zoneSet) && p.Edited(zoneSet) {
		p.Warn("availability_zones has more zones than the group has nodes, so no node moves.")
	}
	warnOfCreateOnlyFields(p, from, false)
	p.Keep(zoneList, zoneSet, shardBlocks)
}

func warnOfCreateOnlyFields(p *resource.Plan, from steps.Cache, reshards bool) {
	namesSlots := slices.ContainsFunc(shardBlocks.In(p.Config), func(block resource.Values) bool { return block.Has(shardSlots) })
	switch {
	case reshards && namesSlots:
		p.Warn("AWS spreads the slots itself when shards come or go, so those in node_group_configuration have no effect.")
	case slotsDiffer(p, from):
		p.Warn("The slots in node_group_configuration differ from the group's. AWS takes them only at creation, so they are left as they are.")
	}
	if outpostsDiffer(p) {
		p.Warn("The Outposts in node_group_configuration differ from the group's. They are used only at creation, so no node moves.")
	}
}

func slotsDiffer(p *resource.Plan, from steps.Cache) bool {
	stored := shardBlocks.In(p.Old)
	return len(stored) == len(from.Shards) && slices.ContainsFunc(shardBlocks.In(p.Config), func(wanted resource.Values) bool {
		hasSameSlots := func(block resource.Values) bool { return shardSlots.In(block) == shardSlots.In(wanted) }
		return wanted.Has(shardSlots) && !slices.ContainsFunc(stored, hasSameSlots)
	})
}

func outpostsDiffer(p *resource.Plan) bool {
	outpostsIn := func(values resource.Values) (outposts []string) {
		for _, block := range shardBlocks.In(values) {
			outposts = append(append(outposts, replicaOutposts.In(block)...), primaryOutpost.In(block))
		}
		return outposts
	}
	inUse := outpostsIn(p.Old)
	return slices.ContainsFunc(outpostsIn(p.Config), func(outpost string) bool { return outpost != "" && !slices.Contains(inUse, outpost) })
}

// planShardBlocks plans node_group_configuration for nodes that are new or change. What a block
// leaves out is unknown, and so are slots and Outposts after the creation.
func planShardBlocks(p *resource.Plan) {
	mayProveSame := !p.Creating() && p.Unknown(sizeArguments...)
	if !p.Configured(shardBlocks) || mayProveSame || !shardBlocks.HasKnownLength(p.Config) {
		p.MarkUnknown(shardBlocks)
		return
	}
	var planned []resource.Values
	for _, block := range shardBlocks.In(p.Config) {
		fields := []resource.Field{
			orUnknown(block, shardID),
			orUnknown(block, shardReplicas),
			orUnknown(block, primaryZone),
			orUnknown(block, replicaZones),
		}
		createOnly := block
		if !p.Creating() {
			createOnly = resource.Values{}
		}
		fields = append(fields, orUnknown(createOnly, shardSlots), orUnknown(createOnly, primaryOutpost), orUnknown(createOnly, replicaOutposts))
		planned = append(planned, resource.Block(fields...))
	}
	p.Set(shardBlocks.Is(planned))
}

func orUnknown[T resource.Value](block resource.Values, field *resource.Arg[T]) resource.Field {
	if block.Has(field) {
		return field.AsIn(block)
	}
	return field.IsUnknown()
}
