package steps

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// The versions from which AWS supports a feature.
const (
	SinceTokenChange = "5.0.6"
	SinceUserGroups  = "6.0"
	SinceModeChange  = "7.0"
	SinceTLSChange   = "7.0.5"
	SinceDurability  = "9.0"
	// SinceResize is for Memcached; the other engines can always change their node type.
	SinceResize = "1.5.0"
)

// SinceLog holds the same for each type of log.
var SinceLog = map[string]string{"slow-log": "6.0", "engine-log": "6.2"}

// changeRuntime makes the changes to the runtime that cannot, or are not to, wait for the window.
func changeRuntime(c Cache, to Goal) Step {
	wanted := upgradedNow(c, to)
	if resizeIsDue(c, to) && CanResize(c.Running.Release) {
		wanted.NodeType = to.Runtime.NodeType
	}
	step := difference(c.Queued, wanted)
	if step.isEmpty() {
		step = resizeMemcached(c, to, to.Immediately)
	}
	step.Now = true
	return step.orNone()
}

// upgradedNow returns the queued runtime, with the release and the parameter group that are due now.
func upgradedNow(c Cache, to Goal) Runtime {
	wanted := c.Queued
	if c.Queued.Same(to.Runtime.Release) {
		if !migrates(c, to) && !c.hasQueuedUpgrade() {
			wanted.ParameterGroup = to.Runtime.ParameterGroup
		}
		return wanted
	}
	if !to.Immediately && !needsUpgradeNow(c, to) {
		return wanted
	}

	wanted.Release = to.Runtime.Release
	switch {
	case !migrates(c, to):
		wanted.ParameterGroup = to.Runtime.ParameterGroup
	case wanted.Family() != c.Queued.Family(): // the goal's group is for cluster mode, and comes with that
		wanted.ParameterGroup = wanted.DefaultParameterGroup(false)
	}
	return wanted
}

// resizeIsDue sees to it that the data fits at every point: the node type changes before shards go,
// even if it could wait otherwise, and after shards come.
func resizeIsDue(c Cache, to Goal) bool {
	switch {
	case len(to.Shards) < len(c.Shards):
		return true
	case len(to.Shards) > len(c.Shards) && to.Mode == ModeEnabled:
		return false
	}
	return to.Immediately || to.Mode == ModeCompatible
}

// needsUpgradeNow reports whether another change depends on the new version,
// which therefore cannot wait for the window.
func needsUpgradeNow(c Cache, to Goal) bool {
	needed := []string{to.SettingsNeed}
	for logType := range to.Logs {
		needed = append(needed, SinceLog[logType])
	}
	if c.TLS != to.TLS {
		needed = append(needed, SinceTLSChange)
	}
	if changeDurability(c, to) != nil {
		needed = append(needed, SinceDurability)
	}
	lacksFeature := slices.ContainsFunc(needed, c.Running.Version.Below)
	return lacksFeature || migrates(c, to) || resizeNeedsUpgrade(c, to) || accessNeedsUpgrade(c, to)
}

func resizeNeedsUpgrade(c Cache, to Goal) bool {
	return c.Queued.NodeType != to.Runtime.NodeType && !CanResize(c.Running.Release)
}

// CanResize reports whether the node type of a release can change in place.
func CanResize(r engine.Release) bool {
	return r.Engine != engine.Memcached || !r.Version.Below(SinceResize)
}

func accessNeedsUpgrade(c Cache, to Goal) bool {
	if len(without(to.UserGroups, c.UserGroups)) > 0 {
		// A Valkey user group does not fit a cache that still runs Redis.
		movesToValkey := c.Running.Engine == engine.Redis && to.Runtime.Engine == engine.Valkey
		return movesToValkey || c.Running.Version.Below(SinceUserGroups)
	}
	return to.Token.Token != "" && c.Running.Version.Below(SinceTokenChange)
}

// difference leaves out the node count, which travels in a call of its own.
func difference(from, to Runtime) SetRuntime {
	var step SetRuntime
	if from.Engine != to.Engine {
		step.Engine = to.Engine
	}
	if !from.Same(to.Release) {
		step.Version = to.Version
	}
	if from.ParameterGroup != to.ParameterGroup {
		step.ParameterGroup = to.ParameterGroup
	}
	if from.NodeType != to.NodeType {
		step.NodeType = to.NodeType
	}
	return step
}

// resizeMemcached returns the change of node count, if that is due. Nodes never
// move, so one in the wrong zone first gets its successor, whether due or not.
func resizeMemcached(c Cache, to Goal, due bool) SetRuntime {
	if !c.isMemcached() || len(to.Shards) == 0 {
		return SetRuntime{}
	}
	shard, goal := firstShard(c), ShardGoal{Nodes: to.Runtime.Nodes, Zones: to.Shards[0].Zones}
	missing := without(goal.Zones, shard.Zones())
	growth := goal.Nodes - len(shard.Nodes)

	step := SetRuntime{Nodes: goal.Nodes}
	switch {
	case len(missing) > max(growth, 0):
		step.Nodes = len(shard.Nodes) + len(missing)
	case !due || c.Queued.Nodes == goal.Nodes:
		return SetRuntime{}
	case growth < 0:
		step.RemoveNodes = surplus(shard, goal, earliest)
		return step
	}
	if len(missing) > 0 {
		step.AddZones = cycled(slices.Concat(missing, goal.Zones), step.Nodes-len(shard.Nodes))
	}
	if !IsSpread(shard.Zones()) { // a cluster that is spread already needs no word of it
		anyZoneWillDo := to.SpreadNodes && len(missing) == 0
		step.Spread = anyZoneWillDo || IsSpread(slices.Concat(shard.Zones(), step.AddZones))
	}
	return step
}
