package elasticache

import (
	"slices"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// These are the protocol.Traits.Redundant of each type. They leave one argument
// for each setting, and none that would have to be edited along with another.

func redundantInGroup(state attr.Object) []string {
	keys := []string{
		"number_cache_clusters", "replication_group_description", "availability_zones",
		"preferred_cache_cluster_azs", "security_group_names",
	}
	shards := state.Blocks("node_group_configuration")
	uneven := slices.ContainsFunc(shards, func(shard attr.Object) bool { return shard.Int("replica_count") != shards[0].Int("replica_count") })
	switch {
	case state.String("cluster_mode") != update.ModeEnabled:
		keys = append(keys, "num_node_groups", "replicas_per_node_group", "node_group_configuration")
	case uneven:
		keys = append(keys, "num_cache_clusters", "num_node_groups", "replicas_per_node_group")
	default:
		keys = append(keys, "num_cache_clusters", "node_group_configuration")
	}
	if state.Has("global_replication_group_id") {
		// State does not say whether this is the primary, which must not name its datastore.
		keys = append(keys, "global_replication_group_id", "parameter_group_name")
	}
	return append(keys, defaultParameterGroupIn(state)...)
}

func redundantInCluster(state attr.Object) []string {
	switch {
	case state.Has("replication_group_id"):
		return slices.Concat(inheritedFromGroup, leftToGroup, []string{"az_mode", clusterZones})
	case state.Folded("availability_zone") == spreadZone:
		return append(defaultParameterGroupIn(state), "availability_zone", clusterZones)
	}
	return append(defaultParameterGroupIn(state), "az_mode", clusterZones)
}

// defaultParameterGroupIn names a default group, which follows from the version.
func defaultParameterGroupIn(state attr.Object) []string {
	if _, isDefault := engine.ParseDefaultGroup(state.String("parameter_group_name")); isDefault {
		return []string{"parameter_group_name"}
	}
	return nil
}

func redundantInGlobalGroup(state attr.Object) []string {
	if state.Bool("cluster_enabled") {
		return []string{"primary_region"}
	}
	return []string{"primary_region", "num_node_groups"}
}

func redundantInSnapshot(state attr.Object) []string {
	if state.Has("replication_group_id") {
		return []string{"cache_cluster_id"}
	}
	return nil
}

func redundantInUser(attr.Object) []string { return []string{"no_password_required"} }
