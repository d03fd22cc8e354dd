package cache

import (
	"slices"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// storedCluster reads a cluster from state.
func storedCluster(change resource.Change) steps.Cache {
	c, state := storedCache(change), change.Old
	var shard steps.Shard
	for _, node := range cacheNodes.In(state) {
		shard.Nodes = append(shard.Nodes, steps.Node{ID: nodeID.In(node), Zone: nodeZone.In(node)})
	}
	c.Shards = []steps.Shard{shard}
	if c.Running.Engine == engine.Memcached {
		c.Running.Nodes, c.Queued.Nodes = len(shard.Nodes), nodeCount.In(state)
	}
	return c
}

// clusterGoal lays the arguments that change over a cluster.
func clusterGoal(c resource.Change, from steps.Cache) steps.Goal {
	to := cacheGoal(c, from)
	to.Runtime.ParameterGroup = wantedParameterGroup(c, from, to)

	// A queued node count may have to be sent again, and then needs its zones.
	placesNodes := c.Creating() || c.Changes(placementArguments...) || from.Queued.Nodes != from.Running.Nodes
	if to.Runtime.Engine != engine.Memcached || !placesNodes {
		return to
	}
	var zones []string
	if c.Configured(clusterZones) && c.New.Known(clusterZones) {
		zones = clusterZones.In(c.New)
	}
	countFollowsZones := !c.Configured(nodeCount) && c.Changes(clusterZones) && c.Edited(clusterZones)
	if count, ok := nodeCount.Wanted(c); ok {
		to.Runtime.Nodes = count
	} else if countFollowsZones && len(zones) > 0 {
		to.Runtime.Nodes = len(zones)
	}
	to.Runtime.Nodes = max(to.Runtime.Nodes, 1)

	to.SpreadNodes = c.Configured(zoneMode) && zoneMode.In(c.New) == sdk.AZModeCrossAz
	zone := singleZone(c.New)
	if !c.New.Known(clusterZone) { // the plan has it so while nodes are on their way there
		zone = singleZone(c.Config)
	}
	if zones == nil && zone != "" && c.Configured(clusterZone) && !to.SpreadNodes {
		zones = slices.Repeat([]string{zone}, to.Runtime.Nodes)
	}
	to.Shards = steps.Layout{NodesPerShard: to.Runtime.Nodes, Zones: zones}.Resolve(from.Shards)
	return to
}

// singleZone returns availability_zone if that names a zone.
func singleZone(values resource.Values) string {
	if zone := clusterZone.In(values); zone != severalZones {
		return zone
	}
	return ""
}
