package elasticache

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// foresee warns about what clients will notice, and widens the effects to all
// that the values which are still unknown might bring. The plan must stay true
// whatever they turn out to be.
func (p *cachePlan) foresee(from update.Cache, to update.Goal) update.Outcome {
	o := update.Foresee(from, to)
	for _, notice := range o.Notices {
		protocol.Warn(p.ctx, "%s", notice)
	}
	uncertain := false
	for key := range p.planned {
		uncertain = uncertain || key != "tags" && p.anyUnknown(key) && p.Changes(key)
	}
	// State does not name the group that runs under a queued upgrade. Taking that
	// back may therefore bring a change of group, which is immediate.
	if p.Old.Map("pending_changes")["parameter_group_name"] != "" && to.Runtime.Same(from.Running.Release) && o.End.HasQueue() {
		uncertain = true
		protocol.Warn(p.ctx, "If the cache does not run with %s already, it gets that group now, and AWS then applies what else is queued too.", to.Runtime.ParameterGroup)
	}
	p.warnOfUnknowns(from, to)
	upgrade, resize := p.anyUnknown("engine", "engine_version"), p.anyUnknown("node_type")
	o.Queue = o.Queue || upgrade || resize || p.anyUnknown("num_cache_nodes") || uncertain && (o.End.HasQueue() || from.HasQueue())
	if o.Queue && uncertain {
		o.Version = o.Version || upgrade || !from.Running.Same(to.Runtime.Release)
		o.NodeType = o.NodeType || resize || from.Running.NodeType != to.Runtime.NodeType
		o.Nodes = o.Nodes || from.Running.Nodes != to.Runtime.Nodes
		o.Roles = o.Roles || o.Version || o.NodeType
	}
	if o.Queue && !p.Config.Has("apply_immediately") {
		p.pin("apply_immediately", cty.False) // so that setting it later releases the queue
	}
	return o
}

// warnOfUnknowns stands in for the notices of steps that are not known yet.
func (p *cachePlan) warnOfUnknowns(from update.Cache, to update.Goal) {
	const (
		cutsOff  = "clients may be cut off"
		restarts = "connections are interrupted, and Memcached starts empty"
	)
	for _, risk := range [][2]string{
		{"cluster_mode", cutsOff}, {"transit_encryption_enabled", cutsOff}, {"transit_encryption_mode", cutsOff}, {"user_group_ids", cutsOff},
		{"engine", restarts}, {"engine_version", restarts}, {"node_type", restarts},
	} {
		if key, effect := risk[0], risk[1]; p.anyUnknown(key) && p.Changes(key) {
			when := "now"
			if effect == restarts && !to.Immediately {
				when = "at the maintenance window"
			}
			protocol.Warn(p.ctx, "%s is not known yet. If it changes, %s, %s.", key, effect, when)
		}
	}
	if from.HasQueue() && p.anyUnknown(slices.Concat(sizeArguments, []string{
		"automatic_failover_enabled", "cluster_mode", "durability", "log_delivery_configuration", "multi_az_enabled",
		"parameter_group_name", "transit_encryption_enabled", "transit_encryption_mode", "user_group_ids",
	})...) {
		protocol.Warn(p.ctx, "A value that is not known yet may take an immediate change, and AWS then applies what was queued earlier (see pending_changes) too.")
	}
}

// sharedUnknowns plans the shared computed values that the update may change.
func (p *cachePlan) sharedUnknowns(from update.Cache, to update.Goal, o update.Outcome) schema.CustomizeDiffFunc {
	upgrade := p.anyUnknown("engine", "engine_version")
	return customdiff.Sequence(
		lifecycle.UnknownIf(o.Version, "engine_version_actual"),
		lifecycle.UnknownIf(o.NodeType, "node_type_actual"),
		lifecycle.UnknownIf(o.Queue, "pending_changes"),
		lifecycle.UnknownIf(upgrade || !from.Queued.Same(to.Runtime.Release), "engine_version"),
		lifecycle.UnknownIf(upgrade || from.Queued.ParameterGroup != to.Runtime.ParameterGroup, "parameter_group_name"),
		lifecycle.UnknownIf(p.anyUnknown("snapshot_window") || from.MaintenanceWindow != to.MaintenanceWindow, "maintenance_window"),
		lifecycle.UnknownIf(p.anyUnknown("maintenance_window") || from.SnapshotWindow != to.SnapshotWindow, "snapshot_window"),
	)
}
