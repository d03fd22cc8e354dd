package steps

import (
	"fmt"
	"slices"
	"strings"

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
	steps, end := Plan(from, to)
	o := Outcome{End: end}
	var restarts, queued []string
	restarting := []string{"engine", "engine_version", "node_type"}
	at := from
	for _, step := range steps {
		switch step := step.(type) {
		case SetRuntime:
			switch {
			case step.Now && step.Nodes != 0 && step.Nodes == at.Running.Nodes: // it cancels a queued count
				o.Queue = true
				o.Version = o.Version || !at.Running.Same(at.Queued.Release)
				o.NodeType = o.NodeType || at.Running.NodeType != at.Queued.NodeType
				restarts = append(restarts, common(difference(at.Running, at.Queued).arguments(), restarting)...)
			case step.Now:
				o.Version = o.Version || !step.Version.IsZero()
				o.NodeType = o.NodeType || step.NodeType != ""
				o.Nodes = o.Nodes || step.Nodes != 0
				restarts = append(restarts, common(step.arguments(), restarting)...)
				if step.Nodes != 0 && (len(step.RemoveNodes) > 0 || !to.Immediately) {
					o.notice("Nodes are added or removed now; the keys of a node that goes are lost.")
				}
			default:
				o.Queue = true
				queued = append(queued, step.arguments()...)
			}
		case AddReplicas, RemoveReplicas, Reshard:
			o.Nodes = true
		case Promote:
			o.Roles = true
			o.notice("The primary moves to another zone, which interrupts connections; failover is off while it does.")
		case SetMode:
			o.Nodes, o.Endpoints = true, true
			o.notice(modeNotice(to.Mode))
		case SetTLS:
			o.Endpoints, o.Roles = true, true
			o.notice("Encryption in transit changes now: the endpoints may get new names, and clients that do not match the new mode are cut off.")
		case SetAccess:
			o.notice(accessNotice(from, to))
		}
		at = step.After(at)
	}
	if len(restarts) > 0 {
		o.Roles = true
		o.notice(restartNotice(from, to, distinct(restarts)))
	}
	if from.HasQueue() && slices.ContainsFunc(steps, releases) {
		o.Queue = true
		if len(restarts) > 0 || from.OthersQueued {
			o.notice("What was queued earlier for the maintenance window (see pending_changes) is applied now too: AWS does that with any immediate change.")
		}
	}
	waiting := difference(end.Running, end.Queued)
	if end.Running.Nodes != end.Queued.Nodes {
		waiting.Nodes = end.Queued.Nodes
	}
	if names := common(waiting.arguments(), queued); len(names) > 0 {
		o.notice(fmt.Sprintf("The change to %s waits for the maintenance window (%s UTC), and shows in pending_changes until then; all else happens now. Set apply_immediately = true not to wait.",
			sentenceList(names), to.Window))
		if from.Running.Nodes > 0 && (waiting.NodeType != "" || !waiting.Version.IsZero()) {
			o.notice("Memcached then starts empty.")
		}
		if waiting.ParameterGroup != "" && engine.IsOwnGroup(end.Running.ParameterGroup) {
			o.notice("The parameter group " + end.Running.ParameterGroup + " stays in use until then, so this apply cannot delete it.")
		}
	}
	return o
}

func (o *Outcome) notice(sentence string) {
	if sentence != "" && !slices.Contains(o.Notices, sentence) {
		o.Notices = append(o.Notices, sentence)
	}
}

func restartNotice(from Cache, to Goal, arguments []string) string {
	sentence := "The change to " + sentenceList(arguments) + " happens now, and interrupts connections"
	if from.Running.Nodes > 0 {
		sentence += "; Memcached starts empty"
	}
	if !to.Immediately && from.Running.Equal(from.Queued) {
		sentence += ". It cannot wait for the maintenance window, because another change in this plan needs it"
	}
	return sentence + "."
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

// sentenceList joins names as in "a, b and c".
func sentenceList(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
