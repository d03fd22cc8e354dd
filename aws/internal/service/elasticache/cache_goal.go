package elasticache

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// storedCache reads the shared part of a cache from state.
func storedCache(state attr.Object) update.Cache {
	c := update.Cache{Setup: update.Setup{
		Logs: expandLogs(state),
		Settings: update.Settings{
			MaintenanceWindow: canonicalWindow(update.ParseMaintenanceWindow, state.String("maintenance_window")),
			SnapshotWindow:    canonicalWindow(update.ParseSnapshotWindow, state.String("snapshot_window")),
			SnapshotRetention: state.Int("snapshot_retention_limit"),
			Topic:             state.String("notification_topic_arn"),
			IPDiscovery:       state.Folded("ip_discovery"),
			AutoMinorUpgrade:  isTrue(state.String("auto_minor_version_upgrade")),
			SecurityGroupIDs:  foldedSet(state, "security_group_ids"),
		},
	}}
	c.Queued = update.Runtime{
		Release:        engine.Release{Engine: cmp.Or(state.Folded("engine"), engine.Redis), Version: engine.Lenient(state.String("engine_version"))},
		NodeType:       state.Folded("node_type"),
		ParameterGroup: state.Folded("parameter_group_name"),
	}
	c.Running = c.Queued
	c.Running.NodeType = cmp.Or(state.Folded("node_type_actual"), c.Queued.NodeType)
	pending := state.Map("pending_changes")
	if actual := engine.Lenient(state.String("engine_version_actual")); !actual.IsZero() {
		c.Running.Release = engine.Release{Engine: engine.Of(actual), Version: actual}
		c.Queued.Version = cmp.Or(engine.Lenient(pending["engine_version"]), actual)
	}
	if pending["parameter_group_name"] != "" { // state does not name the one that runs; only its family matters
		c.Running.ParameterGroup = c.Running.DefaultParameterGroup(state.Bool("cluster_enabled"))
	}
	for key := range pending {
		c.OthersQueued = c.OthersQueued || !slices.Contains(runtimeArguments, key)
	}
	return c
}

// runtimeArguments are those of update.Runtime.
var runtimeArguments = []string{"engine", "engine_version", "node_type", "num_cache_nodes", "parameter_group_name"}

// given reports whether a change gives an argument a new value. Leaving out one
// that AWS fills in gives none.
func given(c attr.Change, key string) bool {
	return c.New.Known(key) && c.New.Has(key) && (c.Creating() || c.Changes(key))
}

// cacheGoal lays the shared arguments that change over a cache. All else stays
// as the cache has it, so an apply never undoes what its plan did not show.
func cacheGoal(c attr.Change, from update.Cache) update.Goal {
	to := from.AsItIs()
	to.Immediately = c.Config.Has("apply_immediately") && c.New.Bool("apply_immediately")
	to.ReleaseQueue = to.Immediately && c.Old.Has("apply_immediately") && !c.Old.Bool("apply_immediately")
	if given(c, "node_type") {
		to.Runtime.NodeType = c.New.Folded("node_type")
	}
	if name := c.New.Folded("engine"); given(c, "engine") && name != to.Runtime.Engine {
		switch {
		case c.Creating():
			to.Runtime.Engine = name
		case name == from.Running.Engine:
			to.Runtime.Release = from.Running.Release
		default:
			to.Runtime.Release = engine.Nearest(name)
		}
	}
	if given(c, "engine_version") || given(c, "engine") && c.Config.Has("engine_version") && c.New.Known("engine_version") {
		to.Runtime.Version = engine.Lenient(c.New.String("engine_version"))
	}
	if given(c, "ip_discovery") {
		to.IPDiscovery = c.New.Folded("ip_discovery")
	}
	if given(c, "auto_minor_version_upgrade") {
		to.AutoMinorUpgrade = isTrue(c.New.String("auto_minor_version_upgrade"))
	}
	if given(c, "security_group_ids") {
		to.SecurityGroupIDs = foldedSet(c.New, "security_group_ids")
	}
	if c.Sets("snapshot_retention_limit") {
		to.SnapshotRetention = c.New.Int("snapshot_retention_limit")
	}
	if c.Sets("notification_topic_arn") {
		to.Topic = c.New.String("notification_topic_arn")
	}
	if c.Sets("log_delivery_configuration") {
		to.Logs = expandLogs(c.New)
	}
	setWindows(c, &to.Settings)
	return to
}

// setWindows moves a window that AWS picked out of the way of a configured one.
func setWindows(c attr.Change, to *update.Settings) {
	if given(c, "maintenance_window") {
		to.MaintenanceWindow = c.New.String("maintenance_window")
	}
	if given(c, "snapshot_window") {
		to.SnapshotWindow = c.New.String("snapshot_window")
	}
	maintenance, _ := update.ParseMaintenanceWindow(to.MaintenanceWindow)
	snapshot, _ := update.ParseSnapshotWindow(to.SnapshotWindow)
	switch {
	case !maintenance.Overlaps(snapshot):
	case given(c, "maintenance_window") && !c.Config.Has("snapshot_window"):
		snapshot = snapshot.MovedPast(maintenance)
	case given(c, "snapshot_window") && !c.Config.Has("maintenance_window"):
		maintenance = maintenance.MovedPast(snapshot)
	}
	to.MaintenanceWindow, to.SnapshotWindow = maintenance.String(), snapshot.String()
}

func canonicalWindow(parse func(string) (update.Window, error), text string) string {
	window, _ := parse(text)
	return window.String()
}

// wantedParameterGroup follows the family and the cluster mode with AWS's own
// groups, unless a group is configured.
func wantedParameterGroup(c attr.Change, from update.Cache, to update.Goal) string {
	if given(c, "parameter_group_name") {
		return c.New.Folded("parameter_group_name")
	}
	if c.Creating() || c.Config.Has("parameter_group_name") {
		return from.Queued.ParameterGroup
	}
	clustered := func(mode string) bool { return mode == update.ModeCompatible || mode == update.ModeEnabled }
	if clustered(from.Mode) == clustered(to.Mode) {
		for _, runtime := range []update.Runtime{from.Queued, from.Running} {
			if runtime.Family() == to.Runtime.Family() {
				return runtime.ParameterGroup
			}
		}
	}
	return to.Runtime.DefaultParameterGroup(clustered(to.Mode))
}

func expandLogs(values attr.Object) map[string]update.Log {
	logs := map[string]update.Log{}
	for _, block := range values.Blocks("log_delivery_configuration") {
		logs[block.Folded("log_type")] = update.Log{
			DestinationType: block.Folded("destination_type"), Destination: block.String("destination"), Format: block.Folded("log_format"),
		}
	}
	return logs
}

func foldedList(values attr.Object, key string) []string {
	list := values.Strings(key)
	for i, element := range list {
		list[i] = attr.Fold(element)
	}
	return list
}

func foldedSet(values attr.Object, key string) []string {
	return slices.Compact(slices.Sorted(slices.Values(foldedList(values, key))))
}
