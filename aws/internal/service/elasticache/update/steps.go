package update

import (
	"fmt"
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Step is one call to AWS. Its text is for logs and errors, and holds no secret.
type Step interface {
	fmt.Stringer
	// After returns the cache as the call should leave it.
	After(Cache) Cache
}

// SetSettings changes the settings that differ. They never wait, whatever Now says.
type SetSettings struct {
	From, To Settings
	// Now is apply_immediately. It is false while anything is queued, which it would release.
	Now bool
}

// SetRuntime changes the fields that are not zero, now or at the window.
// Queuing the running value takes back a queued one.
type SetRuntime struct {
	// Engine is set only when it changes. It follows from the version.
	Engine         string
	Version        engine.Version
	ParameterGroup string
	NodeType       string
	Nodes          int
	AddZones       []string
	RemoveNodes    []string
	Spread         bool
	Now            bool
}

// SetFailover switches automatic failover.
type SetFailover struct{ On bool }

// SetMultiAZ switches Multi-AZ.
type SetMultiAZ struct{ On bool }

// SetMode moves to a neighbouring cluster mode, with the parameter group for it.
type SetMode struct{ Mode, ParameterGroup string }

// SetTLS moves to a neighbouring state of encryption in transit.
type SetTLS struct{ From, To string }

// SetAccess changes the auth token, the user groups, or one for the other.
type SetAccess struct {
	Token       string
	Strategy    string
	Add, Remove []string
}

// The strategies of a token change.
const (
	StrategyRotate = "ROTATE"
	StrategySet    = "SET"
	StrategyDelete = "DELETE"
)

// SetLogs changes log deliveries. The zero Log ends one.
type SetLogs struct{ Changed map[string]Log }

// SetDurability changes the durability mode.
type SetDurability struct{ Mode string }

// Promote makes a replica the primary.
type Promote struct{ Node string }

// AddReplicas grows shards. Zones, where given, are those of all of their nodes.
type AddReplicas struct{ Shards []ShardGoal }

// RemoveReplicas shrinks shards.
type RemoveReplicas struct {
	Shards []ShardGoal
	Nodes  []string
	// ByName says that it must be these nodes. It is never set in cluster mode, where any node may be the primary.
	ByName bool
}

// Reshard adds or removes shards.
type Reshard struct {
	Count  int
	Add    []ShardGoal
	Remove []string
}

func (SetSettings) String() string     { return "changing settings" }
func (s SetFailover) String() string   { return "switching automatic failover " + onOff(s.On) }
func (s SetMultiAZ) String() string    { return "switching Multi-AZ " + onOff(s.On) }
func (s SetMode) String() string       { return "setting cluster mode " + s.Mode }
func (SetTLS) String() string          { return "changing encryption in transit" }
func (SetAccess) String() string       { return "changing the auth token or user groups" }
func (SetLogs) String() string         { return "changing log delivery" }
func (s SetDurability) String() string { return "setting durability " + s.Mode }
func (s Promote) String() string       { return "promoting " + s.Node }
func (AddReplicas) String() string     { return "adding replicas" }
func (RemoveReplicas) String() string  { return "removing replicas" }
func (s Reshard) String() string       { return fmt.Sprintf("going to %d shards", s.Count) }

func (s SetRuntime) String() string {
	if s.Now {
		return "changing " + sentenceList(s.arguments())
	}
	return "queuing " + sentenceList(s.arguments())
}

func (s SetRuntime) arguments() []string {
	var names []string
	for name, set := range map[string]bool{
		"engine": s.Engine != "", "engine_version": !s.Version.IsZero(), "node_type": s.NodeType != "",
		"num_cache_nodes": s.Nodes != 0, "parameter_group_name": s.ParameterGroup != "",
	} {
		if set {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// After implements Step.
func (s SetSettings) After(c Cache) Cache { c.Settings = s.To; return c }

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
		c.TokenEnabled, c.TokenSent = true, TokenAccepted
	case StrategySet:
		c.TokenEnabled, c.TokenSent = true, TokenSole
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
	c.Shards = slices.DeleteFunc(slices.Clone(c.Shards), func(shard Shard) bool { return slices.Contains(s.Remove, shard.ID) })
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
	shard.Nodes = slices.DeleteFunc(slices.Clone(shard.Nodes), func(n Node) bool { return slices.Contains(remove, n.ID) })
	for serial, added := 1, 0; len(shard.Nodes) < size; serial++ {
		node := Node{ID: fmt.Sprintf("new-%s-%02d", shard.ID, serial)}
		if slices.ContainsFunc(shard.Nodes, func(n Node) bool { return n.ID == node.ID }) {
			continue
		}
		if added < len(addZones) {
			node.Zone = addZones[added]
		}
		shard.Nodes, added = append(shard.Nodes, node), added+1
	}
	return shard
}
