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
	for i, shard := range shards {
		goal := &goals[i]
		goal.ID = cmp.Or(shard.ID, goal.ID)
		goal.Nodes = cmp.Or(goal.Nodes, l.NodesPerShard, len(shard.Nodes), smallest(live), 1)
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
	shards, free := make([]Shard, len(goals)), slices.Clone(live)
	fits := func(g ShardGoal, s Shard) bool { return g.ID == "" && len(without(g.Zones, s.Zones())) == 0 }
	sized := func(g ShardGoal, s Shard) bool { return g.Nodes == len(s.Nodes) }
	for _, pairs := range []func(ShardGoal, Shard) bool{
		func(g ShardGoal, s Shard) bool { return sameShardID(g.ID, s.ID) },
		func(g ShardGoal, s Shard) bool {
			return fits(g, s) && len(g.Zones) > 0 && len(s.Nodes) > 0 && g.Zones[0] == s.Nodes[0].Zone && (g.Nodes == 0 || sized(g, s))
		},
		func(g ShardGoal, s Shard) bool {
			return fits(g, s) && len(g.Zones) > 0 && (g.Nodes == 0 || sized(g, s))
		},
		func(g ShardGoal, s Shard) bool { return fits(g, s) && sized(g, s) },
		func(g ShardGoal, s Shard) bool { return fits(g, s) && len(g.Zones) > 0 },
		func(g ShardGoal, _ Shard) bool { return g.ID == "" },
	} {
		for i, goal := range goals {
			if shards[i].ID != "" {
				continue
			}
			if j := slices.IndexFunc(free, func(s Shard) bool { return pairs(goal, s) }); j >= 0 {
				shards[i] = free[j]
				free = slices.Delete(free, j, j+1)
			}
		}
	}
	return shards
}

// sameShardID takes 1 and 0001 as one id.
func sameShardID(a, b string) bool {
	return a != "" && b != "" && strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
}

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

func firstShard(c Cache) Shard {
	if len(c.Shards) == 0 {
		return Shard{}
	}
	return c.Shards[0]
}
