package steps

import (
	"fmt"
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file says what each step should do to a cache.

// After implements Step.
func (s SetFailover) After(c Cache) Cache { c.Failover = s.On; return c }

// After implements Step.
func (s SetMultiAZ) After(c Cache) Cache { c.MultiAZ = s.On; return c }

// After implements Step.
func (s SetTLS) After(c Cache) Cache { c.TLS = s.To; return c }

// After implements Step.
func (s SetDurability) After(c Cache) Cache { c.Durability = s.Mode; return c }

// After implements Step.
func (s SetMode) After(c Cache) Cache {
	c.Mode = s.Mode
	return SetRuntime{ParameterGroup: s.ParameterGroup, Now: true}.After(c)
}

// After implements Step.
func (s SetRuntime) After(c Cache) Cache {
	if !s.Version.IsZero() {
		c.Queued.Release = engine.Release{Engine: engine.Of(s.Version), Version: s.Version}
		c.Queued.ParameterGroup = c.Running.ParameterGroup
	}
	if s.ParameterGroup != "" {
		c.Queued.ParameterGroup = s.ParameterGroup
	}
	if s.NodeType != "" {
		c.Queued.NodeType = s.NodeType
	}
	if s.Nodes != 0 {
		c.Queued.Nodes = s.Nodes
	}
	if s.Now {
		c.Running = c.Queued
		if s.Nodes != 0 {
			c.Shards = []Shard{resized(firstShard(c), s.Nodes, s.AddZones, s.RemoveNodes)}
		}
	}
	return c
}

// After implements Step.
func (s SetAccess) After(c Cache) Cache {
	c.UserGroups = append(without(c.UserGroups, s.Remove), s.Add...)
	slices.Sort(c.UserGroups)
	switch s.Strategy {
	case StrategyRotate:
		c.TokenEnabled, c.TokenIsSole, c.TokenSent = true, false, TokenAccepted
	case StrategySet:
		c.TokenEnabled, c.TokenIsSole, c.TokenSent = true, true, TokenSole
	case StrategyDelete:
		c.TokenEnabled = false
	}
	return c
}

// After implements Step.
func (s SetLogs) After(c Cache) Cache {
	logs := map[string]Log{}
	maps.Copy(logs, c.Logs)
	maps.Copy(logs, s.Changed)
	maps.DeleteFunc(logs, func(_ string, log Log) bool { return log == Log{} })
	c.Logs = logs
	return c
}

// After implements Step.
func (s Promote) After(c Cache) Cache {
	shard := firstShard(c)
	shard.Nodes = slices.Clone(shard.Nodes)
	i := slices.IndexFunc(shard.Nodes, func(n Node) bool { return n.ID == s.Node })
	shard.Nodes[0], shard.Nodes[i] = shard.Nodes[i], shard.Nodes[0]
	c.Shards = []Shard{shard}
	return c
}

// After implements Step.
func (s AddReplicas) After(c Cache) Cache {
	return reshaped(c, s.Shards, func(shard Shard, goal ShardGoal) Shard {
		return resized(shard, goal.Nodes, without(goal.Zones, shard.Zones()), nil)
	})
}

// After implements Step.
func (s RemoveReplicas) After(c Cache) Cache {
	return reshaped(c, s.Shards, func(shard Shard, goal ShardGoal) Shard {
		return resized(shard, goal.Nodes, nil, s.Nodes)
	})
}

// After implements Step.
func (s Reshard) After(c Cache) Cache {
	size := smallest(c.Shards)
	leaves := func(shard Shard) bool { return slices.Contains(s.Remove, shard.ID) }
	c.Shards = slices.DeleteFunc(slices.Clone(c.Shards), leaves)
	taken := shardIDs(c.Shards)
	for _, goal := range s.Add {
		taken = append(taken, goal.ID)
	}
	for _, goal := range s.Add {
		if goal.ID == "" {
			goal.ID = freeShardID(taken)
			taken = append(taken, goal.ID)
		}
		c.Shards = append(c.Shards, resized(Shard{ID: goal.ID}, size, goal.Zones, nil))
	}
	return c
}

func reshaped(c Cache, goals []ShardGoal, change func(Shard, ShardGoal) Shard) Cache {
	c.Shards = slices.Clone(c.Shards)
	for _, goal := range goals {
		i := slices.IndexFunc(c.Shards, func(shard Shard) bool { return shard.ID == goal.ID })
		c.Shards[i] = change(c.Shards[i], goal)
	}
	return c
}

// resized gives new nodes made-up ids, and the zone "" where AWS picks it.
func resized(shard Shard, size int, addZones, remove []string) Shard {
	shard = shard.without(remove)
	for serial, added := 1, 0; len(shard.Nodes) < size; serial++ {
		node := Node{ID: fmt.Sprintf("new-%s-%02d", shard.ID, serial)}
		if slices.ContainsFunc(shard.Nodes, func(n Node) bool { return n.ID == node.ID }) {
			continue
		}
		if added < len(addZones) {
			node.Zone = addZones[added]
		}
		shard.Nodes = append(shard.Nodes, node)
		added++
	}
	return shard
}

func (s Shard) without(nodes []string) Shard {
	s.Nodes = slices.DeleteFunc(slices.Clone(s.Nodes), func(n Node) bool { return slices.Contains(nodes, n.ID) })
	return s
}
