package steps

import "slices"

// changeReplicas brings the one shard of a group outside cluster mode to its
// size and zones: add, promote if needed, remove.
func changeReplicas(c Cache, to Goal) Step {
	shard := firstShard(c)
	hasOnePrimary := c.Mode == ModeDisabled || c.Mode == ModeCompatible
	if !hasOnePrimary || len(shard.Nodes) == 0 {
		return nil
	}
	goal := ShardGoal{Nodes: len(shard.Nodes)}
	if i := slices.IndexFunc(to.Shards, func(g ShardGoal) bool { return g.ID == shard.ID }); i >= 0 {
		goal = to.Shards[i]
	}
	if to.Mode != ModeDisabled {
		goal.Nodes = max(goal.Nodes, 2) // the migration needs a replica
	}
	if grown, grows := growth(shard, goal); grows {
		return AddReplicas{Shards: []ShardGoal{grown}}
	}
	shrunk, leaving := shrinkage(shard, goal)
	if len(leaving) == 0 {
		return nil
	}
	if slices.Contains(leaving, shard.Nodes[0].ID) {
		return Promote{Node: shard.without(leaving).Nodes[0].ID}
	}
	zonesMatter := len(goal.Zones) > 0 || to.MultiAZ
	hasOwnResource := slices.ContainsFunc(shard.Nodes[1:], func(n Node) bool { return n.OwnResource })
	return RemoveReplicas{
		Shards: []ShardGoal{shrunk},
		Nodes:  leaving,
		ByName: zonesMatter || hasOwnResource,
	}
}

// growth returns the shard's next larger shape, if it lacks nodes and has room.
func growth(shard Shard, goal ShardGoal) (ShardGoal, bool) {
	grown := ShardGoal{ID: shard.ID, Nodes: goal.Nodes}
	if missing := without(goal.Zones, shard.Zones()); len(missing) > 0 {
		grown.Nodes = min(len(shard.Nodes)+len(missing), MaxShardNodes)
		if grown.Nodes < len(shard.Nodes)+len(missing) { // where room is short, new zones come first
			slices.SortStableFunc(missing, func(a, b string) int { return count(shard.Zones(), a) - count(shard.Zones(), b) })
		}
		grown.Zones = slices.Concat(shard.Zones(), missing)[:max(grown.Nodes, len(shard.Nodes))]
	}
	return grown, grown.Nodes > len(shard.Nodes)
}

// shrinkage returns the shard's next smaller shape, and the nodes that leave.
// A full shard that still lacks a zone makes room first, and keeps its primary,
// a replica in another zone, and all it can.
func shrinkage(shard Shard, goal ShardGoal) (ShardGoal, []string) {
	if missing := without(goal.Zones, shard.Zones()); len(missing) > 0 {
		goal.Zones = common(goal.Zones, shard.Zones())
		stay := max(len(goal.Zones), 2)
		if len(distinct(goal.Zones)) == 1 && !InOneZone(shard) { // Multi-AZ needs a node elsewhere at every step
			goal.Zones = goal.Zones[:min(len(goal.Zones), MaxShardNodes-2)]
			stay = len(goal.Zones) + 1
		}
		goal.Nodes = max(len(shard.Nodes)-len(missing), stay)
	}
	leaving := surplus(shard, goal, earliestThatSpreads)
	shrunk := ShardGoal{ID: shard.ID, Nodes: len(shard.Nodes) - len(leaving)}
	if len(goal.Zones) > 0 {
		shrunk.Zones = shard.without(leaving).Zones()
	}
	return shrunk, leaving
}

// surplus picks the nodes that a goal has no place for. Those in its zones stay, and then those
// that pick chooses among the rest.
func surplus(shard Shard, goal ShardGoal, pick func(shard Shard, kept, rest []Node) int) []string {
	wanted := goal.Zones
	var kept, rest []Node
	for _, node := range shard.Nodes {
		if slices.Contains(wanted, node.Zone) {
			kept = append(kept, node)
			wanted = without(wanted, []string{node.Zone})
		} else {
			rest = append(rest, node)
		}
	}
	for places := goal.Nodes - len(goal.Zones); places > 0 && len(rest) > 0; places-- {
		i := pick(shard, kept, rest)
		kept = append(kept, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	var ids []string
	for _, node := range rest {
		ids = append(ids, node.ID)
	}
	return ids
}

func earliest(Shard, []Node, []Node) int { return 0 }

// earliestThatSpreads keeps the primary first, and then a node in a second zone.
func earliestThatSpreads(shard Shard, kept, rest []Node) int {
	zones := distinct(Shard{Nodes: kept}.Zones())
	if rest[0] == shard.Nodes[0] || len(zones) != 1 {
		return 0
	}
	return max(0, slices.IndexFunc(rest, func(n Node) bool { return n.Zone != zones[0] }))
}

// changeShards does the same in cluster mode: replicas first, then shards.
//
// There a primary cannot be chosen. A shard whose primary is in a wrong zone is
// built anew instead, while a spare shard holds its share of the data.
func changeShards(c Cache, to Goal) Step {
	if c.Mode != ModeEnabled || len(c.Shards) == 0 {
		return nil
	}
	var add AddReplicas
	var remove RemoveReplicas
	var absent []ShardGoal
	var misplaced []string
	isWanted := map[string]bool{}
	for i, shard := range pair(to.Shards, c.Shards) {
		goal := to.Shards[i]
		if shard.ID == "" {
			absent = append(absent, goal)
			continue
		}
		isWanted[shard.ID] = true
		if hasMisplacedPrimary(shard, goal) {
			misplaced = append(misplaced, shard.ID)
		} else if grown, grows := growth(shard, goal); grows {
			add.Shards = append(add.Shards, grown)
		} else if shrunk, leaving := shrinkage(shard, goal); len(leaving) > 0 {
			remove.Shards = append(remove.Shards, shrunk)
			remove.Nodes = append(remove.Nodes, leaving...)
		}
	}
	unwanted := slices.DeleteFunc(shardIDs(c.Shards), func(id string) bool { return isWanted[id] })
	switch {
	case len(add.Shards) > 0:
		return add
	case len(remove.Shards) > 0:
		return remove
	case len(absent) > 0:
		return addShards(c, to, absent)
	case len(misplaced) > 0 && len(unwanted) == 0:
		return addShards(c, to, []ShardGoal{{ID: freeShardID(shardIDs(c.Shards))}})
	case len(misplaced) > 0:
		return Reshard{Count: len(c.Shards) - 1, Remove: misplaced[:1]}
	case len(unwanted) > 0:
		return Reshard{Count: len(c.Shards) - len(unwanted), Remove: unwanted}
	}
	return nil
}

func hasMisplacedPrimary(shard Shard, goal ShardGoal) bool {
	placesEveryNode := len(goal.Zones) == goal.Nodes
	return placesEveryNode && len(shard.Nodes) > 0 && !slices.Contains(goal.Zones, shard.Nodes[0].Zone)
}

// pair is assign for resolved goals, where one without an id takes any shard
// that no other goal names.
func pair(goals []ShardGoal, live []Shard) []Shard {
	ids := make([]ShardGoal, len(goals))
	for i, goal := range goals {
		ids[i].ID = goal.ID
	}
	return assign(ids, live)
}

// addShards cuts each new shard's zones to the size that AWS will give it.
func addShards(c Cache, to Goal, goals []ShardGoal) Step {
	step, size := Reshard{Count: len(c.Shards) + len(goals)}, smallest(c.Shards)
	for _, goal := range goals {
		repeats := without(goal.Zones, distinct(goal.Zones))
		zones := slices.Concat(distinct(goal.Zones), repeats) // so that a cut keeps all the zones that it can
		if to.MultiAZ && len(distinct(zones)) == 1 {
			zones = distinct(slices.Concat(zones, firstShard(c).Zones()))
		}
		goal.Nodes, goal.Zones = size, nil
		if len(zones) > 0 {
			goal.Zones = cycled(zones, size)
		}
		step.Add = append(step.Add, goal)
	}
	return step
}

// InOneZone reports a shard of several nodes that are all known to be in the same zone.
func InOneZone(shard Shard) bool {
	zones := distinct(shard.Zones())
	return len(shard.Nodes) > 1 && len(zones) == 1 && zones[0] != ""
}

// ChangesReplicas reports whether a group outside cluster mode gains, loses or moves a node.
func ChangesReplicas(from Cache, to Goal) bool { return changeReplicas(from, to) != nil }
