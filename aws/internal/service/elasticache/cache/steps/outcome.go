package steps

import "slices"

// Outcome says which computed values an apply may change.
type Outcome struct {
	// Nodes means that nodes come, go or are renamed.
	Nodes bool
	// Roles means that a primary may change; AWS fails over to replace a node.
	Roles     bool
	Endpoints bool
	Version   bool
	NodeType  bool
	Queue     bool

	// End is the cache after the update.
	End Cache
}

// Foresee works out an update's outcome from its steps.
func Foresee(from Cache, to Goal) Outcome {
	all, end := Plan(from, to)
	outcome := Outcome{End: end, Queue: from.HasQueue() && slices.ContainsFunc(all, releases)}
	at := from
	for _, step := range all {
		outcome.add(at, step)
		at = advance(at, step)
	}
	outcome.Roles = outcome.Roles || outcome.Version || outcome.NodeType
	return outcome
}

func (o *Outcome) add(at Cache, step Step) {
	if releases(step) {
		o.addOthersQueue(at)
	}
	switch step := step.(type) {
	case SetRuntime:
		o.addRuntime(at, step)
	case AddReplicas, RemoveReplicas, Reshard:
		o.Nodes = true
	case Promote:
		o.Roles = true
	case SetMode:
		o.Nodes, o.Endpoints = true, true
	case SetTLS:
		o.Endpoints, o.Roles = true, true
	}
}

func (o *Outcome) addOthersQueue(at Cache) {
	for _, name := range at.OthersQueued {
		switch name {
		case "cluster_mode":
			o.Nodes, o.Endpoints = true, true
		case "transit_encryption_enabled", "transit_encryption_mode":
			o.Endpoints, o.Roles = true, true
		case "primary_cluster_id":
			o.Roles = true
		}
	}
}

func (o *Outcome) addRuntime(at Cache, step SetRuntime) {
	if !step.Now {
		o.Queue = true
		return
	}
	if cancelsQueuedCount := step.Nodes != 0 && step.Nodes == at.Running.Nodes; cancelsQueuedCount {
		o.Queue = true
		step = difference(at.Running, at.Queued) // which that call applies
	}
	o.Version = o.Version || !step.Version.IsZero()
	o.NodeType = o.NodeType || step.NodeType != ""
	o.Nodes = o.Nodes || step.Nodes != 0
}
