package steps

import (
	"fmt"
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// describeRuntime is for an immediate call, which brings along all that is queued.
func (r Review) describeRuntime(at, after Cache, to Goal) (s impact.Step) {
	changes := judgeRuntime(&s, at.Running, after.Running)
	if at.Queued.Nodes != at.Running.Nodes && after.Running.Nodes == at.Running.Nodes {
		changes = append(changes, fmt.Sprintf("take num_cache_nodes %d out of the queue", at.Queued.Nodes))
	}
	s.Does = sentence.List(changes)

	restarts := !at.Running.Same(after.Running.Release) || at.Running.NodeType != after.Running.NodeType
	if restarts {
		// A plan that left these for the window has the same impacts, but not this.
		s.Takes("nodes restarted now", 1)
	}
	if after.Running.Nodes < at.Running.Nodes {
		s.Takes("nodes removed now", at.Running.Nodes-after.Running.Nodes)
	}

	released := r.queuedEarlier(at, after.Running)
	s.TakesEach("the wait for", released)
	switch {
	case len(released) > 0:
		s.Brings("What was queued earlier for the maintenance window ("+sentence.List(released)+") is applied now.", impact.ReleasesQueue)
	case restarts && !to.Immediately:
		s.Brings("It cannot wait for the maintenance window, because another change in this plan needs it.")
	}
	return s
}

// queuedEarlier names the values that waited and now run, other than those that the plan asks for itself.
func (r Review) queuedEarlier(at Cache, runs Runtime) (values []string) {
	asksForRelease := !r.To.Runtime.Same(r.From.Queued.Release) && r.To.Runtime.Same(runs.Release)
	if at.hasQueuedUpgrade() && runs.Same(at.Queued.Release) && !asksForRelease {
		values = append(values, runs.Release.String())
	}
	asksForNodeType := r.To.Runtime.NodeType != r.From.Queued.NodeType && r.To.Runtime.NodeType == runs.NodeType
	if at.Queued.NodeType != at.Running.NodeType && runs.NodeType == at.Queued.NodeType && !asksForNodeType {
		values = append(values, runs.NodeType)
	}
	// A queued count is taken out of the queue before it is sent again.
	countWaited := r.From.Queued.Nodes != r.From.Running.Nodes
	if countWaited && runs.Nodes == r.From.Queued.Nodes && runs.Nodes != at.Running.Nodes {
		values = append(values, sentence.Count(runs.Nodes, "node"))
	}
	return values
}

// describeQueuing is for a call that only edits the queue. What it puts there may be applied by a later step.
func (r Review) describeQueuing(at, after, end Cache) (s impact.Step) {
	waiting := at.Running
	if !sameUpgrade(at.Queued, after.Queued) && !sameUpgrade(end.Running, after.Queued) {
		waiting.Release, waiting.ParameterGroup = after.Queued.Release, after.Queued.ParameterGroup
	}
	if at.Queued.NodeType != after.Queued.NodeType && end.Running.NodeType != after.Queued.NodeType {
		waiting.NodeType = after.Queued.NodeType
	}
	if at.Queued.Nodes != after.Queued.Nodes && end.Running.Nodes != after.Queued.Nodes {
		waiting.Nodes = after.Queued.Nodes
	}
	if waiting.Equal(at.Running) {
		s.Does = "take the earlier " + sentence.List(fullDifference(after.Queued, at.Queued).arguments()) + " out of the queue"
		return s
	}

	s.Does, s.Waits = sentence.List(judgeRuntime(&s, at.Running, waiting)), true
	s.Brings(fmt.Sprintf("It waits for the maintenance window (%s UTC), and shows in pending_changes until then.", r.To.Window), impact.Deferred)
	if waiting.ParameterGroup != at.Running.ParameterGroup && engine.IsOwnGroup(at.Running.ParameterGroup) {
		s.Brings("The parameter group " + at.Running.ParameterGroup + " stays in use until then, so this apply cannot delete it.")
	}
	return s
}

// judgeRuntime adds the impacts of another runtime to a step, and returns each change in words.
func judgeRuntime(s *impact.Step, from, to Runtime) (changes []string) {
	if !from.Same(to.Release) {
		changes = append(changes, fmt.Sprintf("go from %s to %s", from.Release, to.Release))
		engine.JudgeUpgrade(s, from.Release, to.Release)
	}
	if from.ParameterGroup != to.ParameterGroup {
		changes = append(changes, "use the parameter group "+to.ParameterGroup)
		judgeParameterGroup(s, from, to)
	}
	if from.NodeType != to.NodeType {
		changes = append(changes, fmt.Sprintf("change node_type from %s to %s", from.NodeType, to.NodeType))
		engine.JudgeResize(s, from.Engine, from.NodeType, to.NodeType)
	}
	switch {
	case to.Nodes > from.Nodes:
		changes = append(changes, "add "+sentence.Count(to.Nodes-from.Nodes, "node"))
	case to.Nodes < from.Nodes:
		changes = append(changes, "remove "+sentence.Count(from.Nodes-to.Nodes, "node"))
		s.Takes("nodes", from.Nodes-to.Nodes)
		s.Brings("The keys of a node that goes are lost.", impact.DataLoss, impact.LessCapacity, impact.Interruption)
	}
	return changes
}

func judgeParameterGroup(s *impact.Step, from, to Runtime) {
	if from.ParameterGroup == to.ParameterGroup {
		return
	}
	if engine.IsOwnGroup(from.ParameterGroup) {
		s.Takes("parameter group "+from.ParameterGroup, 1)
	}
	areBothDefaults := !engine.IsOwnGroup(from.ParameterGroup) && !engine.IsOwnGroup(to.ParameterGroup)
	if from.Same(to.Release) && !areBothDefaults { // an upgrade starts new nodes
		s.Brings("If the two groups differ in a parameter that needs a reboot, that one waits for it.", impact.NeedsReboot)
	}
}

// foreignImpacts holds what may follow from each change that only another tool queues, by its name in pending_changes.
var foreignImpacts = map[string][]impact.Word{
	"auth_token":                 {impact.ClientLockout},
	"automatic_failover_enabled": {impact.LessResilience},
	"cluster_mode":               {impact.ClientLockout, impact.Irreversible, impact.EndpointsChange},
	"primary_cluster_id":         {impact.Interruption},
	"transit_encryption_enabled": {impact.ClientLockout, impact.LessSecurity, impact.EndpointsChange},
	"transit_encryption_mode":    {impact.ClientLockout, impact.LessSecurity, impact.EndpointsChange},
	"user_group_ids":             {impact.ClientLockout, impact.LessSecurity},
}

// judgeOthersQueue is for any immediate call.
func (r Review) judgeOthersQueue(s *impact.Step, at Cache) {
	names := slices.DeleteFunc(slices.Clone(at.OthersQueued), r.isOwnChange)
	if len(names) == 0 {
		return
	}
	s.TakesEach("the wait for", names)
	s.Brings("What was queued earlier for the maintenance window ("+sentence.List(names)+") is applied now too: "+
		"AWS does that with any immediate change.", impact.ReleasesQueue)
	for _, name := range names {
		s.Brings("", foreignImpacts[name]...)
	}
}

// isOwnChange reports a pending value that is on its way because the plan asks for it. AWS may show
// even an immediate change as pending for a while.
func (r Review) isOwnChange(name string) bool {
	from, to := r.From, r.To
	changes := map[string]bool{
		"auth_token":                 to.Token.Token != "",
		"automatic_failover_enabled": from.Failover != to.Failover,
		"cluster_mode":               from.Mode != to.Mode,
		"log_delivery_configuration": !maps.Equal(from.Logs, to.Logs),
		"transit_encryption_enabled": from.TLS != to.TLS,
		"transit_encryption_mode":    from.TLS != to.TLS,
		"user_group_ids":             !slices.Equal(from.UserGroups, to.UserGroups),
	}
	return changes[name] && !slices.Contains(from.OthersQueued, name)
}

// fullDifference is difference with the node count.
func fullDifference(from, to Runtime) SetRuntime {
	step := difference(from, to)
	if from.Nodes != to.Nodes {
		step.Nodes = to.Nodes
	}
	return step
}
