package cache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

// validateGroup lets two arguments that say one thing both be given, as generated configuration does.
func validateGroup(config resource.Values, rules *resource.Rules) {
	validateTwins(config, rules, &description.Arg, &oldDescription.Arg)
	validateTwins(config, rules, totalNodes, oldTotalNodes)
	rules.About(description).Refuse(!config.Has(description, oldDescription),
		"description is required, or its earlier name replication_group_description")
	rules.About(authToken, authTokenWriteOnly).Refuse(config.Has(authToken) && config.Has(authTokenWriteOnly),
		"auth_token and auth_token_wo exclude each other; keep one")

	listed := slices.Compact(slices.Sorted(slices.Values(zoneList.In(config))))
	rules.About(zoneList, zoneSet).Refuse(config.Has(zoneList) && config.Has(zoneSet) && !slices.Equal(listed, zoneSet.In(config)),
		"preferred_cache_cluster_azs and availability_zones are two forms of one argument, and disagree; keep one")

	shards, blocks := shardCount.In(config), shardBlocks.In(config)
	rules.About(shardCount, shardBlocks).Refuse(shards > 0 && len(blocks) > 0 && shards != len(blocks),
		"num_node_groups is %d, but node_group_configuration has %d different blocks", shards, len(blocks))
	validateShardBlocks(blocks, rules.About(shardBlocks))

	if len(blocks) > 0 || !config.Has(replicasPerShard) {
		return
	}
	for _, total := range []*resource.Int{totalNodes, oldTotalNodes} {
		nodes, size := total.In(config), replicasPerShard.In(config)+1
		rules.About(total, shardCount, replicasPerShard).Refuse(nodes > 0 && size > 0 && nodes != size*cmp.Or(shards, nodes/size),
			"%s is %d, which disagrees with num_node_groups and replicas_per_node_group; keep one way to give the size", total.Name, nodes)
	}
}

func validateTwins[T string | int](config resource.Values, rules *resource.Rules, a, b *resource.Arg[T]) {
	rules.About(a, b).Refuse(config.Has(a) && config.Has(b) && a.In(config) != b.In(config),
		"%s and %s are two names of one argument, and disagree; keep one", a.Name, b.Name)
}

func validateShardBlocks(blocks []resource.Values, rule resource.Rule) {
	seen := map[string]bool{}
	for _, block := range blocks {
		zones, replicas := len(replicaZones.In(block)), shardReplicas.In(block)
		rule.Refuse(zones > 0 && block.Has(shardReplicas) && zones != replicas,
			"node_group_configuration: replica_count is %d, but replica_availability_zones has %d zones", replicas, zones)
		if block.Has(shardID) {
			id := strings.TrimLeft(shardID.In(block), "0")
			rule.Refuse(seen[id], "node_group_configuration: two blocks have the node_group_id %s", shardID.In(block))
			seen[id] = true
		}
	}
}
