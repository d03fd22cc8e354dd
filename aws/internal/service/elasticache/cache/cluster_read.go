package cache

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func readCluster(ctx context.Context, d *resource.Data) error {
	cluster, err := api.Clusters.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	storeCluster(d, cluster)
	if aws.StringValue(cluster.Engine) != engine.Memcached {
		d.Store(clusterKeeper().FinalNameOf(d.ID(), cluster.CacheClusterCreateTime))
	}
	if cluster.ReplicationGroupId != nil {
		d.Store(logDeliveries.Is(nil), topic.Is(""), snapshotRetention.Is(0)) // leftToGroup
	}
	return nil
}

func storeCluster(d *resource.Data, cluster *sdk.CacheCluster) {
	c, pending := flattenCluster(cluster, parameterGroup.In(d.New)), map[string]string{}
	if len(c.OthersQueued) > 0 {
		pending[logDeliveries.Name] = logTypesOf(c)
	}
	settingsOf(ofCluster).Store(d, shownCluster(cluster))
	storeRuntime(d, c, cluster, pending)
	storeLogs(d, c.Logs)
	storeClusterZones(d, c)
	storePendingReboot(d, cluster)
	d.Store(
		clusterID.Is(d.ID()),
		cacheARN.IfShown(cluster.ARN),
		cacheNodes.Is(flattenCacheNodes(cluster)),
		clusterZone.IfShown(cluster.PreferredAvailabilityZone),
		networkType.IfShown(cluster.NetworkType),
		nodeCount.Is(cmp.Or(c.Queued.Nodes, 1)),
		outpost.Is(cmp.Or(aws.StringValue(cluster.PreferredOutpostArn), outpost.In(d.State()))),
		replicaOf.Is(aws.StringValue(cluster.ReplicationGroupId)),
	)
	if cluster.TransitEncryptionEnabled != nil || !tlsEnabled.In(d.State()) {
		d.Store(tlsEnabled.Is(aws.BoolValue(cluster.TransitEncryptionEnabled)))
	}

	storePort(d, cluster.ConfigurationEndpoint, api.OrZero(api.At(sortedNodes(cluster), 0)).Endpoint)
	if endpoint := api.OrZero(cluster.ConfigurationEndpoint); endpoint.Address != nil {
		d.Store(
			clusterAddress.Is(*endpoint.Address),
			configurationEndpoint.Is(fmt.Sprintf("%s:%d", *endpoint.Address, api.Int(endpoint.Port))),
		)
	}
}

func storeClusterZones(d *resource.Data, c steps.Cache) {
	zones := c.Shards[0].Zones()
	mode := cmp.Or(zoneMode.In(d.New), sdk.AZModeSingleAz) // AWS never returns it
	if steps.IsSpread(zones) {
		mode = sdk.AZModeCrossAz
	}
	d.Store(zoneMode.Is(mode))

	// A queued node count brings zones that AWS does not show yet.
	waitsForNodes := c.Queued.Nodes != c.Running.Nodes && d.New.Known(clusterZones)
	if d.New.Has(clusterZones) && len(zones) > 0 && !waitsForNodes {
		storeZoneList(d, clusterZones, zones, nodeCount.In(d.New))
	}
}

// flattenCacheNodes returns the list cache_nodes. A node that is coming or going has no endpoint, and is left out.
func flattenCacheNodes(cluster *sdk.CacheCluster) []resource.Values {
	var nodes []resource.Values
	for _, node := range sortedNodes(cluster) {
		if node.Endpoint == nil {
			continue
		}
		nodes = append(nodes, resource.Block(
			nodeID.Is(aws.StringValue(node.CacheNodeId)),
			nodeAddress.Is(aws.StringValue(node.Endpoint.Address)),
			nodePort.Is(api.Int(node.Endpoint.Port)),
			nodeZone.Is(aws.StringValue(node.CustomerAvailabilityZone)),
			nodeOutpost.Is(aws.StringValue(node.CustomerOutpostArn)),
		))
	}
	return nodes
}

func sortedNodes(cluster *sdk.CacheCluster) []*sdk.CacheNode {
	return slices.SortedFunc(slices.Values(cluster.CacheNodes), func(a, b *sdk.CacheNode) int {
		return cmp.Compare(aws.StringValue(a.CacheNodeId), aws.StringValue(b.CacheNodeId))
	})
}

func shownCluster(cluster *sdk.CacheCluster) shown {
	return shown{group: &sdk.ReplicationGroup{}, node: cluster}
}

// flattenCluster gives a cluster as the planner takes it.
func flattenCluster(cluster *sdk.CacheCluster, knownParameterGroup string) steps.Cache {
	var c steps.Cache
	queued := api.OrZero(cluster.PendingModifiedValues)
	c.Running, c.Queued = flattenRuntime(cluster, knownParameterGroup)
	c.Logs = flattenLogs(cluster.LogDeliveryConfigurations, queued.LogDeliveryConfigurations)
	if len(queued.LogDeliveryConfigurations) > 0 {
		c.OthersQueued = []string{logDeliveries.Name}
	}

	var shard steps.Shard
	for _, node := range sortedNodes(cluster) {
		shard.Nodes = append(shard.Nodes, steps.Node{ID: aws.StringValue(node.CacheNodeId), Zone: aws.StringValue(node.CustomerAvailabilityZone)})
	}
	c.Shards = []steps.Shard{shard}
	if c.Running.Engine == engine.Memcached {
		c.Running.Nodes = cmp.Or(api.Int(cluster.NumCacheNodes), len(shard.Nodes))
		c.Queued.Nodes = cmp.Or(api.Int(queued.NumCacheNodes), c.Running.Nodes)
	}
	return c
}
