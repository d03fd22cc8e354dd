package elasticache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// Each pair is today's name and the 3.x name of one argument.
var (
	descriptionArguments = []string{"description", "replication_group_description"}
	totalArguments       = []string{"num_cache_clusters", "number_cache_clusters"}
	zoneArguments        = []string{"preferred_cache_cluster_azs", "availability_zones"}
)

var sizeArguments = strings.Fields(update.SizeArguments)

// storedGroup reads a group from state, which is all that a plan has to go by.
func storedGroup(state attr.Object) update.Cache {
	c := storedCache(state)
	c.Description = cmp.Or(state.String("description"), state.String("replication_group_description"))
	c.SecurityGroupNames = foldedSet(state, "security_group_names")
	c.Failover, c.MultiAZ = state.Bool("automatic_failover_enabled"), state.Bool("multi_az_enabled")
	c.Mode = groupMode(state.Folded("cluster_mode"), state.Bool("cluster_enabled"))
	c.TLS = tlsState(state.Bool("transit_encryption_enabled"), state.Folded("transit_encryption_mode"))
	c.UserGroups, c.Durability = foldedSet(state, "user_group_ids"), state.Folded("durability")
	c.TokenEnabled = state.Bool("auth_token_enabled") || state.Has("auth_token")
	var members []groupMember
	for _, block := range state.Blocks("members") {
		members = append(members, groupMember{
			id: block.String("cluster_id"), shard: block.String("node_group_id"), role: block.String("role"), zone: block.String("availability_zone"),
		})
	}
	c.Shards = shardsOf(state.String("id"), members)
	return c
}

func groupMode(mode string, clusterEnabled bool) string {
	if clusterEnabled {
		return cmp.Or(mode, update.ModeEnabled)
	}
	return cmp.Or(mode, update.ModeDisabled)
}

func tlsState(enabled bool, mode string) string {
	if !enabled {
		return update.TLSOff
	}
	return cmp.Or(mode, update.TLSRequired)
}

// groupGoal lays the arguments that change over a group.
func groupGoal(c attr.Change, from update.Cache) update.Goal {
	to := cacheGoal(c, from)
	if key := firstGiven(c, descriptionArguments); key != "" {
		to.Description = c.New.String(key)
	}
	if given(c, "security_group_names") {
		to.SecurityGroupNames = foldedSet(c.New, "security_group_names")
	}
	if given(c, "durability") {
		to.Durability = c.New.Folded("durability")
	}
	// Also when unchanged: an update that was cut short may have been switching it
	// off for a promotion, which AWS does not show until it is done.
	if c.New.Known("multi_az_enabled") {
		to.MultiAZ = c.New.Bool("multi_az_enabled")
	}
	if c.Sets("user_group_ids") {
		to.UserGroups = foldedSet(c.New, "user_group_ids")
	}
	encrypted, mode := from.TLS != update.TLSOff, from.TLS
	if given(c, "transit_encryption_enabled") {
		encrypted = c.New.Bool("transit_encryption_enabled")
	}
	if given(c, "transit_encryption_mode") {
		mode = c.New.Folded("transit_encryption_mode")
	}
	to.TLS = tlsState(encrypted, mode)
	to.Token = tokenChange(c, from)

	to.Shards = groupLayout(c, from).Resolve(from.Shards)
	to.Mode = wantedMode(c, from, len(to.Shards))
	to.Runtime.ParameterGroup = wantedParameterGroup(c, from, to)
	if given(c, "automatic_failover_enabled") {
		to.Failover = c.New.Bool("automatic_failover_enabled")
	}
	if !c.Config.Has("automatic_failover_enabled") && to.Mode != update.ModeDisabled {
		to.Failover = true
	}
	return to
}

func firstGiven(c attr.Change, keys []string) string {
	return at(keys, slices.IndexFunc(keys, func(key string) bool { return given(c, key) }))
}

// wantedMode infers cluster mode, where it is left out, as AWS does at creation.
func wantedMode(c attr.Change, from update.Cache, shards int) string {
	if given(c, "cluster_mode") {
		return c.New.Folded("cluster_mode")
	}
	group, _ := engine.ParseDefaultGroup(c.New.Folded("parameter_group_name"))
	if !c.Config.Has("cluster_mode") && (shards > 1 || from.Mode == update.ModeDisabled && group.ClusterMode && given(c, "parameter_group_name")) {
		return update.ModeEnabled
	}
	return from.Mode
}

func hasAuthToken(c attr.Change) bool {
	return c.New.Has("auth_token") || c.Config.Has("auth_token_wo")
}

func tokenChange(c attr.Change, from update.Cache) update.TokenChange {
	if !hasAuthToken(c) {
		return update.TokenChange{}
	}
	changed := c.Changes("auth_token")
	if c.Config.Has("auth_token_wo") {
		changed = c.Changes("auth_token_wo_version") || !from.TokenEnabled
	}
	strategy := ""
	if c.Config.Has("auth_token_update_strategy") {
		strategy = strings.ToUpper(c.New.Folded("auth_token_update_strategy"))
	}
	if !changed && (strategy != update.StrategySet || !c.Changes("auth_token_update_strategy")) {
		return update.TokenChange{}
	}
	return update.TokenChange{
		Token: cmp.Or(c.Config.String("auth_token_wo"), c.New.String("auth_token"), "(known after apply)"),
		Sole:  strategy == update.StrategySet || strategy == "" && !from.TokenEnabled,
		Held:  !changed,
	}
}

// groupLayout reads the arguments about size. One that changes wins over one
// that does not, which may be a stored value that ignore_changes put there.
func groupLayout(c attr.Change, from update.Cache) update.Layout {
	var layout update.Layout
	if !c.Creating() && !c.Changes(sizeArguments...) {
		return layout
	}
	configured := func(key string) bool { return c.Config.Has(key) && c.New.Known(key) && c.New.Has(key) }
	if given(c, "num_node_groups") {
		layout.Shards = c.New.Int("num_node_groups")
	}
	if c.Config.Has("node_group_configuration") && c.Changes("node_group_configuration") {
		for _, block := range c.New.Blocks("node_group_configuration") {
			layout.PerShard = append(layout.PerShard, shardGoal(block))
		}
	}
	shards := cmp.Or(len(layout.PerShard), layout.Shards, len(from.Shards), 1)
	total := firstGiven(c, totalArguments)
	if total == "" && !configured("replicas_per_node_group") && shards != len(from.Shards) {
		total = at(totalArguments, slices.IndexFunc(totalArguments, configured))
	}
	switch {
	case given(c, "replicas_per_node_group") || total == "" && configured("replicas_per_node_group") && shards != len(from.Shards):
		layout.NodesPerShard = c.New.Int("replicas_per_node_group") + 1
	case total != "" && c.New.Int(total)%shards == 0:
		layout.NodesPerShard = c.New.Int(total) / shards
	case shards == 1 && len(from.Shards) == 1 && c.New.Known("replicas_per_node_group") && c.New.Has("replicas_per_node_group"):
		// The plan may have seen a replica that was on its way in or out.
		layout.NodesPerShard = c.New.Int("replicas_per_node_group") + 1
	}

	if configured("preferred_cache_cluster_azs") {
		layout.Zones = foldedList(c.New, "preferred_cache_cluster_azs")
	}
	if c.Config.Has("availability_zones") {
		// The plan has it as unknown where there are fewer nodes than zones.
		if layout.ZoneSet = foldedSet(c.New, "availability_zones"); layout.ZoneSet == nil {
			layout.ZoneSet = foldedSet(c.Config, "availability_zones")
		}
	}
	if c.Creating() && shards == 1 {
		layout.NodesPerShard = cmp.Or(layout.NodesPerShard, len(layout.Zones), len(layout.ZoneSet))
	}
	return layout
}

// shardGoal reads a node_group_configuration block, whose gaps are null in the
// configuration and unknown in the plan.
func shardGoal(block attr.Object) update.ShardGoal {
	goal := update.ShardGoal{ID: block.String("node_group_id"), Zones: foldedList(block, "replica_availability_zones")}
	switch {
	case block.Known("replica_count") && block.Has("replica_count"):
		goal.Nodes = block.Int("replica_count") + 1
	case len(goal.Zones) > 0:
		goal.Nodes = len(goal.Zones) + 1
	}
	if zone := block.Folded("primary_availability_zone"); zone != "" {
		goal.Zones = append([]string{zone}, goal.Zones...)
	}
	return goal
}
