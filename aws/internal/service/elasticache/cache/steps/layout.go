package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Layout is what a configuration says about shards, nodes and zones. A zero
// field leaves that as it is.
type Layout struct {
	Shards        int
	NodesPerShard int
	// Zones and ZoneSet place the nodes of a single shard.
	Zones, ZoneSet []string
	// PerShard describes every shard, each as far as the configuration does.
	PerShard []ShardGoal
}

// Resolve gives each wanted shard its size, its zones and, where it continues a
// live shard, that one's id.
func (l Layout) Resolve(live []Shard) []ShardGoal {
	goals := slices.Clone(l.PerShard)
	if len(goals) == 0 {
		goals = make([]ShardGoal, cmp.Or(l.Shards, len(live), 1))
	}
	shards := assign(goals, live)
	taken := shardIDs(live)
	for _, goal := range goals {
		taken = append(taken, goal.ID)
	}
	sizeOfNew := smallest(live)
	for i, shard := range shards {
		goal := &goals[i]
		goal.ID = cmp.Or(shard.ID, goal.ID)
		goal.Nodes = cmp.Or(goal.Nodes, l.NodesPerShard, len(shard.Nodes), sizeOfNew, 1)
		switch single := len(goals) == 1; {
		case len(goal.Zones) > 0:
			goal.Zones = fromList(goal.Zones, shard.Zones(), goal.Nodes)
		case single && len(l.Zones) > 0:
			goal.Zones = fromList(l.Zones, shard.Zones(), goal.Nodes)
		case single && len(l.ZoneSet) > 0:
			goal.Zones = fromSet(l.ZoneSet, shard.Zones(), goal.Nodes)
		}
		if goal.ID == "" && len(goal.Zones) > 0 {
			goal.ID = freeShardID(taken)
			taken = append(taken, goal.ID)
		}
	}
	return goals
}

// Continues returns, for each described shard, the id of the live shard that it
// stands for, or "".
func (l Layout) Continues(live []Shard) []string { return shardIDs(assign(l.PerShard, live)) }

// assign pairs each goal with a live shard, or with the zero Shard: by id, then
// by the closest fit, then in order.
func assign(goals []ShardGoal, live []Shard) []Shard {
	shards, free := assignByID(goals, live)
	for _, pass := range []struct {
		// isFor spares a large group the search for what no shard could match.
		isFor   func(ShardGoal) bool
		matches func(ShardGoal, Shard) bool
	}{
		{namesZones, hasZonesAndPrimary},
		{namesZones, hasZonesAndSize},
		{namesSize, hasSize},
		{namesZones, hasZones},
		{isAnonymous, takesAnyShard},
	} {
		for i, goal := range goals {
			if shards[i].ID != "" || !isAnonymous(goal) || !pass.isFor(goal) {
				continue
			}
			if j := slices.IndexFunc(free, func(s Shard) bool { return pass.matches(goal, s) }); j >= 0 {
				shards[i] = free[j]
				free = slices.Delete(free, j, j+1)
			}
		}
	}
	return shards
}

// assignByID also returns the shards that no goal names.
func assignByID(goals []ShardGoal, live []Shard) (shards, free []Shard) {
	shards = make([]Shard, len(goals))
	places := make(map[string]int, len(goals))
	for i, goal := range slices.Backward(goals) {
		if !isAnonymous(goal) {
			places[shardNumber(goal.ID)] = i
		}
	}
	for _, shard := range live {
		if i, isNamed := places[shardNumber(shard.ID)]; isNamed && shard.ID != "" && shards[i].ID == "" {
			shards[i] = shard
		} else {
			free = append(free, shard)
		}
	}
	return shards, free
}

func isAnonymous(goal ShardGoal) bool { return goal.ID == "" }
func namesZones(goal ShardGoal) bool  { return len(goal.Zones) > 0 }
func namesSize(goal ShardGoal) bool   { return goal.Nodes > 0 }

func takesAnyShard(goal ShardGoal, _ Shard) bool { return goal.ID == "" }

// couldBe reports a goal without an id whose zones, if it has any, the shard is in.
func couldBe(goal ShardGoal, shard Shard) bool {
	return goal.ID == "" && len(without(goal.Zones, shard.Zones())) == 0
}

func hasZones(goal ShardGoal, shard Shard) bool { return couldBe(goal, shard) && len(goal.Zones) > 0 }

func hasSize(goal ShardGoal, shard Shard) bool {
	return couldBe(goal, shard) && goal.Nodes == len(shard.Nodes)
}

func hasZonesAndSize(goal ShardGoal, shard Shard) bool {
	sizeFits := goal.Nodes == 0 || hasSize(goal, shard)
	return hasZones(goal, shard) && sizeFits
}

func hasZonesAndPrimary(goal ShardGoal, shard Shard) bool {
	return hasZonesAndSize(goal, shard) && goal.Zones[0] == shard.Nodes[0].Zone
}

// sameShardID takes 1 and 0001 as one id.
func sameShardID(a, b string) bool { return a != "" && b != "" && shardNumber(a) == shardNumber(b) }

func shardNumber(id string) string { return strings.TrimLeft(id, "0") }

func freeShardID(taken []string) string {
	for n := 1; ; n++ {
		id := fmt.Sprintf("%04d", n)
		if !slices.ContainsFunc(taken, func(other string) bool { return sameShardID(id, other) }) {
			return id
		}
	}
}

func shardIDs(shards []Shard) []string {
	ids := make([]string, len(shards))
	for i, shard := range shards {
		ids[i] = shard.ID
	}
	return ids
}

// smallest returns the size that AWS gives a new shard.
func smallest(shards []Shard) int {
	if len(shards) == 0 {
		return 0
	}
	return len(slices.MinFunc(shards, func(a, b Shard) int { return len(a.Nodes) - len(b.Nodes) }).Nodes)
}
