package steps

import (
	"fmt"

	"terraform-provider-elasticache/aws/internal/sentence"
)

// This file holds the steps that put values in the queue for the maintenance window, take them out
// of it, or apply them early. Any immediate call applies all that is queued.

// queueRuntime queues what is still to change.
func queueRuntime(c Cache, to Goal) Step {
	from := c.Queued
	if !sameUpgrade(c.Queued, to.Runtime) { // an upgrade is queued whole, with its engine and parameter group
		from.Release, from.ParameterGroup = c.Running.Release, c.Running.ParameterGroup
	}
	if step := difference(from, to.Runtime); !step.isEmpty() {
		return step
	}
	return resizeMemcached(c, to, true).orNone()
}

// releaseQueued applies queued values by a call of their own, where the next
// immediate call would apply them as a side effect or be blocked by them.
func releaseQueued(c Cache, to Goal, immediateCallFollows bool) Step {
	if !immediateCallFollows && !wantsQueueNow(c, to) {
		return nil
	}
	step := difference(c.Running, c.Queued)
	step.Now = true
	return step.orNone()
}

func wantsQueueNow(c Cache, to Goal) bool {
	changesRuntimeNow := to.Immediately && !c.Queued.Equal(to.Runtime)
	needsQueuedUpgrade := c.hasQueuedUpgrade() && needsUpgradeNow(c, to)
	return to.ReleaseQueue || changesRuntimeNow || needsQueuedUpgrade
}

// takeBackQueued deals with queued values that the goal no longer wants, before an immediate call
// could apply them. AWS documents that a newer value replaces a queued one, but not that the
// running value cancels it, so that is the last resort.
func takeBackQueued(c Cache, to Goal) Step {
	releasing := wantsQueueNow(c, to) || nextImmediate(c, to) != nil
	step := takeBackUpgrade(c, to, releasing)
	step.NodeType = takeBackNodeType(c, to, releasing)
	if !step.isEmpty() {
		return step
	}
	return takeBackNodeCount(c, to, releasing)
}

// takeBackNodeType returns the node type to queue in place of an unwanted one, or "".
func takeBackNodeType(c Cache, to Goal, releasing bool) string {
	isUnwanted := c.Queued.NodeType != c.Running.NodeType && c.Queued.NodeType != to.Runtime.NodeType
	switch {
	case !isUnwanted:
		return ""
	case to.Immediately:
		return to.Runtime.NodeType
	case releasing || to.Runtime.NodeType == c.Running.NodeType:
		return c.Running.NodeType
	}
	return "" // queueRuntime replaces it
}

func takeBackUpgrade(c Cache, to Goal, releasing bool) SetRuntime {
	if !c.hasQueuedUpgrade() || sameUpgrade(c.Queued, to.Runtime) {
		return SetRuntime{}
	}
	cancel := SetRuntime{Version: c.Running.Version}
	upgradesNow := to.Immediately || needsUpgradeNow(c, to)
	switch {
	case to.Runtime.Same(c.Running.Release):
		return cancel
	case upgradesNow && c.Mode == to.Mode:
		return difference(c.Running, to.Runtime)
	case releasing:
		return cancel
	}
	return SetRuntime{} // queueRuntime replaces it
}

// takeBackNodeCount cancels a queued node count even where a new one follows, since AWS refuses
// most edits to it. The documented call is an immediate one, which would apply all else that is queued.
func takeBackNodeCount(c Cache, to Goal, releasing bool) Step {
	stillWanted := c.Queued.Nodes == to.Runtime.Nodes && !releasing
	if c.Queued.Nodes == c.Running.Nodes || stillWanted {
		return nil
	}
	queuedAlone := len(c.OthersQueued) == 0 && difference(c.Running, c.Queued).isEmpty()
	return SetRuntime{Nodes: c.Running.Nodes, Now: queuedAlone || releasing}
}

// TakesBack names the queued values that the step tries to cancel in a way that AWS does not document.
func (s SetRuntime) TakesBack(c Cache) string {
	var queued []string
	if s.NodeType == c.Running.NodeType {
		queued = append(queued, "node_type "+c.Queued.NodeType)
	}
	if s.CancelsUpgrade(c) {
		queued = append(queued, "engine_version "+c.Queued.Version.String())
	}
	if s.Nodes != 0 && s.Nodes == c.Running.Nodes && !s.Now {
		queued = append(queued, fmt.Sprintf("num_cache_nodes %d", c.Queued.Nodes))
	}
	return sentence.List(queued)
}

// CancelsUpgrade reports whether the step queues the version that runs.
func (s SetRuntime) CancelsUpgrade(c Cache) bool {
	return !s.Version.IsZero() && s.Version.Compare(c.Running.Version) == 0
}
