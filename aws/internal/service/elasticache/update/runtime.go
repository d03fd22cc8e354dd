package update

import (
	"fmt"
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
	SinceDurability  = "9.0"
	// sinceResize is for Memcached; the other engines can always change their node type.
	sinceResize = "1.5.0"
)

var sinceLog = map[string]string{"slow-log": "6.0", "engine-log": "6.2"}

// takeBackQueued deals with queued values that the goal no longer wants, before an immediate call
// could apply them. AWS documents that a newer value replaces a queued one, but not that the
// running value cancels it, so that is the last resort.
func takeBackQueued(c Cache, to Goal) Step {
	var step SetRuntime
	releasing := wantsQueueNow(c, to) || nextImmediate(c, to) != nil

	unwantedResize := c.Queued.NodeType != c.Running.NodeType && c.Queued.NodeType != to.Runtime.NodeType
	switch {
	case !unwantedResize:
	case to.Immediately:
		step.NodeType = to.Runtime.NodeType
	case releasing || to.Runtime.NodeType == c.Running.NodeType:
		step.NodeType = c.Running.NodeType
	}

	unwantedUpgrade := !c.Queued.Same(c.Running.Release) && !sameUpgrade(c.Queued, to.Runtime)
	switch {
	case !unwantedUpgrade:
	case to.Runtime.Same(c.Running.Release):
		step.Version = c.Running.Version
	case c.Mode == to.Mode && (to.Immediately || needsUpgradeNow(c, to)):
		upgrade := difference(c.Running, to.Runtime)
		step.Engine, step.Version, step.ParameterGroup = upgrade.Engine, upgrade.Version, upgrade.ParameterGroup
	case releasing:
		step.Version = c.Running.Version
	}
	if orNone(step) != nil {
		return step
	}
	return takeBackNodeCount(c, to, releasing)
}

// takeBackNodeCount cancels a queued node count even where a new one follows, since AWS refuses
// most edits to it. The documented call is an immediate one, which would apply all else that is queued.
func takeBackNodeCount(c Cache, to Goal, releasing bool) Step {
	stillWanted := c.Queued.Nodes == to.Runtime.Nodes && !releasing
	if c.Queued.Nodes == c.Running.Nodes || stillWanted {
		return nil
	}
	queuedAlone := !c.OthersQueued && orNone(difference(c.Running, c.Queued)) == nil
	return SetRuntime{Nodes: c.Running.Nodes, Now: queuedAlone || releasing}
}

// TakesBack names the queued values that the step tries to cancel in a way that AWS does not document.
func (s SetRuntime) TakesBack(c Cache) string {
	var queued []string
	if s.NodeType == c.Running.NodeType {
		queued = append(queued, "node_type "+c.Queued.NodeType)
	}
	if !s.Version.IsZero() && s.Version.Compare(c.Running.Version) == 0 {
		queued = append(queued, "engine_version "+c.Queued.Version.String())
	}
	if s.Nodes != 0 && s.Nodes == c.Running.Nodes && !s.Now {
		queued = append(queued, fmt.Sprintf("num_cache_nodes %d", c.Queued.Nodes))
	}
	return sentenceList(queued)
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
	due := shrinking || !growing && (to.Immediately || to.Mode == ModeCompatible)
	if due && canResize(c.Running.Release) {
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
		changeDurability(c, to) != nil && running.Below(SinceDurability) ||
		resizeNeedsUpgrade(c, to) ||
		accessNeedsUpgrade(c, to)
}

func resizeNeedsUpgrade(c Cache, to Goal) bool {
	return c.Queued.NodeType != to.Runtime.NodeType && !canResize(c.Running.Release)
}

func canResize(r engine.Release) bool {
	return r.Engine != engine.Memcached || !r.Version.Below(sinceResize)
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
	if len(distinct(shard.Zones())) <= 1 { // a cluster that is spread already needs no word of it
		anyZoneWillDo := to.SpreadNodes && len(missing) == 0
		step.Spread = anyZoneWillDo || len(distinct(slices.Concat(shard.Zones(), step.AddZones))) > 1
	}
	return step
}

func orNone(step SetRuntime) Step {
	if len(step.arguments()) == 0 {
		return nil
	}
	return step
}
