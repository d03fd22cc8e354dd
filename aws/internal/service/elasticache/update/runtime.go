package update

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// The versions from which AWS supports a feature.
const (
	sinceTokenChange = "5.0.6"
	sinceUserGroups  = "6.0"
	sinceIPv6        = "6.2"
	sinceModeChange  = "7.0"
	sinceTLSChange   = "7.0.5"
	sinceDurability  = "9.0"
)

var sinceLog = map[string]string{"slow-log": "6.0", "engine-log": "6.2"}

// takeBackQueued cancels queued values that the goal no longer wants, unless a
// newer queued value can simply replace them. AWS refuses most edits to a queued
// node count, so that is always queued anew.
func takeBackQueued(c Cache, to Goal) Step {
	var step SetRuntime
	releasing := wantsQueueNow(c, to) || nextImmediate(c, to) != nil
	if c.Queued.NodeType != c.Running.NodeType && c.Queued.NodeType != to.Runtime.NodeType && (releasing || to.Runtime.NodeType == c.Running.NodeType) {
		step.NodeType = c.Running.NodeType
	}
	if !c.Queued.Same(c.Running.Release) && !sameUpgrade(c.Queued, to.Runtime) && (releasing || to.Runtime.Same(c.Running.Release)) {
		step.Version = c.Running.Version
	}
	if c.Queued.Nodes != c.Running.Nodes && (c.Queued.Nodes != to.Runtime.Nodes || releasing) {
		step.Nodes = c.Running.Nodes
	}
	return orNone(step)
}

// releaseQueued applies queued values by a call of their own, where the next
// immediate call would apply them as a side effect or be blocked by them.
func releaseQueued(c Cache, to Goal, urgent bool) Step {
	if !urgent && !wantsQueueNow(c, to) {
		return nil
	}
	step := difference(c.Running, c.Queued)
	step.Now = true
	return orNone(step)
}

func sameUpgrade(a, b Runtime) bool { return a.Same(b.Release) && a.ParameterGroup == b.ParameterGroup }

func wantsQueueNow(c Cache, to Goal) bool {
	return to.ReleaseQueue || to.Immediately && !c.Queued.Equal(to.Runtime) ||
		!c.Queued.Same(c.Running.Release) && needsUpgradeNow(c, to)
}

func changeRuntime(c Cache, to Goal) Step {
	wanted := c.Queued
	migrating := c.Mode == ModeDisabled && to.Mode != ModeDisabled
	switch upgrading := !c.Queued.Same(to.Runtime.Release); {
	case upgrading && (to.Immediately || needsUpgradeNow(c, to)):
		wanted.Release, wanted.ParameterGroup = to.Runtime.Release, to.Runtime.ParameterGroup
		if migrating { // the wanted group is for cluster mode, and comes with it
			wanted.ParameterGroup = c.Queued.ParameterGroup
			if wanted.Family() != c.Queued.Family() {
				wanted.ParameterGroup = wanted.DefaultParameterGroup(false)
			}
		}
	case !upgrading && !migrating && c.Queued.Same(c.Running.Release):
		wanted.ParameterGroup = to.Runtime.ParameterGroup
	}
	// The data must fit at every point: the node type changes before shards go,
	// even if it could wait otherwise, and after shards come.
	shrinking, growing := len(to.Shards) < len(c.Shards), to.Mode == ModeEnabled && len(to.Shards) > len(c.Shards)
	if shrinking || !growing && (to.Immediately || to.Mode == ModeCompatible) {
		wanted.NodeType = to.Runtime.NodeType
	}
	step := difference(c.Queued, wanted)
	if orNone(step) == nil {
		step = resizeMemcached(c, to, to.Immediately)
	}
	step.Now = true
	return orNone(step)
}

func queueRuntime(c Cache, to Goal) Step {
	from := c.Running // an upgrade is queued whole, with its engine and parameter group
	if from.NodeType = c.Queued.NodeType; sameUpgrade(c.Queued, to.Runtime) {
		from = c.Queued
	}
	if step := orNone(difference(from, to.Runtime)); step != nil {
		return step
	}
	return orNone(resizeMemcached(c, to, true))
}

// needsUpgradeNow reports whether another change depends on the new version,
// which therefore cannot wait for the window.
func needsUpgradeNow(c Cache, to Goal) bool {
	running := c.Running.Version
	for logType := range to.Logs {
		if running.Below(sinceLog[logType]) {
			return true
		}
	}
	return c.Mode == ModeDisabled && to.Mode != ModeDisabled ||
		c.TLS != to.TLS && running.Below(sinceTLSChange) ||
		c.IPDiscovery != to.IPDiscovery && c.Running.Engine == engine.Redis && running.Below(sinceIPv6) ||
		c.Durability != to.Durability && running.Below(sinceDurability) ||
		accessNeedsUpgrade(c, to)
}

func accessNeedsUpgrade(c Cache, to Goal) bool {
	if len(without(to.UserGroups, c.UserGroups)) > 0 {
		// A Valkey user group does not fit a cache that still runs Redis.
		return c.Running.Version.Below(sinceUserGroups) || c.Running.Engine == engine.Redis && to.Runtime.Engine == engine.Valkey
	}
	return to.Token.Token != "" && c.Running.Version.Below(sinceTokenChange)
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
	if c.Running.Nodes == 0 || len(to.Shards) == 0 {
		return SetRuntime{}
	}
	shard, goal := firstShard(c), ShardGoal{Nodes: to.Runtime.Nodes, Zones: to.Shards[0].Zones}
	missing, growth := without(goal.Zones, shard.Zones()), goal.Nodes-len(shard.Nodes)
	step := SetRuntime{Nodes: goal.Nodes}
	switch {
	case len(missing) > max(growth, 0):
		step.Nodes = len(shard.Nodes) + len(missing)
	case !due || c.Queued.Nodes == goal.Nodes:
		return SetRuntime{}
	case growth < 0:
		step.RemoveNodes = surplus(shard, goal, false)
		return step
	}
	if len(missing) > 0 {
		step.AddZones = cycled(slices.Concat(missing, goal.Zones), step.Nodes-len(shard.Nodes))
	}
	step.Spread = len(distinct(slices.Concat(shard.Zones(), step.AddZones))) > 1 || to.SpreadNodes && len(missing) == 0
	return step
}

func orNone(step SetRuntime) Step {
	if len(step.arguments()) == 0 {
		return nil
	}
	return step
}
