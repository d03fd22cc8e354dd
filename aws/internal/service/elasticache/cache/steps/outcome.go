package steps

import (
	"fmt"
	"slices"

	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Effects says which computed values an apply may change.
type Effects struct {
	// Nodes means that nodes come, go or are renamed.
	Nodes bool
	// Roles means that a primary may change; AWS fails over to replace a node.
	Roles     bool
	Endpoints bool
	Version   bool
	NodeType  bool
	Queue     bool
}

// Outcome is what a plan has to say about an update.
type Outcome struct {
	Effects
	// End is the cache after the update.
	End Cache
	// Notices are sentences about what clients will notice, and when.
	Notices []string
}

// Foresee works out an update's outcome from its steps.
func Foresee(from Cache, to Goal) Outcome {
	all, end := Plan(from, to)
	f := forecast{Outcome: Outcome{End: end}, from: from, to: to}
	at := from
	for _, step := range all {
		f.add(at, step)
		at = step.After(at)
	}
	f.addRestarts()
	if from.HasQueue() && slices.ContainsFunc(all, releases) {
		f.addRelease()
	}
	f.addWaiting()
	return f.Outcome
}

// forecast is an Outcome in the making.
type forecast struct {
	Outcome
	from Cache
	to   Goal
	// restarts names the arguments whose change restarts nodes now, and queued those whose change is queued.
	restarts, queued []string
}

func (f *forecast) add(at Cache, step Step) {
	switch step := step.(type) {
	case SetRuntime:
		f.addRuntime(at, step)
	case AddReplicas, RemoveReplicas, Reshard:
		f.Nodes = true
	case Promote:
		f.Roles = true
		f.notice("The primary moves to another zone, which interrupts connections; failover is off while it does.")
	case SetMode:
		f.Nodes, f.Endpoints = true, true
		f.notice(modeNotice(f.to.Mode))
	case SetTLS:
		f.Endpoints, f.Roles = true, true
		f.notice("Encryption in transit changes now: the endpoints may get new names, " +
			"and clients that do not match the new mode are cut off.")
	case SetAccess:
		f.notice(accessNotice(f.from, f.to))
	}
}

func (f *forecast) addRuntime(at Cache, step SetRuntime) {
	if !step.Now {
		f.Queue = true
		f.queued = append(f.queued, step.arguments()...)
		return
	}
	if cancelsQueuedCount := step.Nodes != 0 && step.Nodes == at.Running.Nodes; cancelsQueuedCount {
		f.Queue = true
		step = difference(at.Running, at.Queued) // which that call applies
	}
	f.Version = f.Version || !step.Version.IsZero()
	f.NodeType = f.NodeType || step.NodeType != ""
	f.restarts = append(f.restarts, common(step.arguments(), []string{"engine", "engine_version", "node_type"})...)
	if step.Nodes == 0 {
		return
	}
	f.Nodes = true
	if len(step.RemoveNodes) > 0 || !f.to.Immediately {
		f.notice("Nodes are added or removed now; the keys of a node that goes are lost.")
	}
}

func (f *forecast) addRestarts() {
	if len(f.restarts) == 0 {
		return
	}
	f.Roles = true
	notice := "The change to " + sentence.List(distinct(f.restarts)) + " happens now, and interrupts connections"
	if f.from.isMemcached() {
		notice += "; Memcached starts empty"
	}
	if !f.to.Immediately && f.from.Running.Equal(f.from.Queued) {
		notice += ". It cannot wait for the maintenance window, because another change in this plan needs it"
	}
	f.notice(notice + ".")
}

func (f *forecast) addRelease() {
	f.Queue = true
	if len(f.restarts) > 0 || f.from.OthersQueued {
		f.notice("What was queued earlier for the maintenance window (see pending_changes) is applied now too: " +
			"AWS does that with any immediate change.")
	}
}

// addWaiting tells of what this update queues, and leaves queued.
func (f *forecast) addWaiting() {
	running, queued := f.End.Running, f.End.Queued
	waiting := difference(running, queued)
	if running.Nodes != queued.Nodes {
		waiting.Nodes = queued.Nodes
	}
	names := common(waiting.arguments(), f.queued)
	if len(names) == 0 {
		return
	}
	f.notice(fmt.Sprintf("The change to %s waits for the maintenance window (%s UTC), and shows in pending_changes until then; "+
		"all else happens now. Set apply_immediately = true not to wait.", sentence.List(names), f.to.Window))

	restartsNodes := waiting.NodeType != "" || !waiting.Version.IsZero()
	if restartsNodes && f.from.isMemcached() {
		f.notice("Memcached then starts empty.")
	}
	if waiting.ParameterGroup != "" && engine.IsOwnGroup(running.ParameterGroup) {
		f.notice("The parameter group " + running.ParameterGroup + " stays in use until then, so this apply cannot delete it.")
	}
}

func (o *Outcome) notice(text string) {
	if !slices.Contains(o.Notices, text) {
		o.Notices = append(o.Notices, text)
	}
}

func modeNotice(mode string) string {
	if mode == ModeEnabled {
		return "The group moves to cluster mode, for good: its endpoints change, and clients must speak the cluster protocol."
	}
	return "The cluster mode changes now, and the configuration endpoint with it."
}

func accessNotice(from Cache, to Goal) string {
	switch open := !from.TokenEnabled && len(from.UserGroups) == 0; {
	case len(to.UserGroups) > 0:
		return "Access moves to other users now; clients with the earlier credentials are cut off."
	case to.Token.Token == "":
		return "Without its user group, the cache accepts clients that have no credentials."
	case to.Token.Sole || len(from.UserGroups) > 0:
		return "From now on only the configured auth token works; clients without it are cut off."
	case open:
		return `With ROTATE, clients without a token are still let in. Apply auth_token_update_strategy = "SET" to require it.`
	}
	return `The earlier auth token stays valid beside the configured one, until auth_token_update_strategy = "SET" is applied.`
}
