package elasticache

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

// importCluster fills in the zones of Memcached nodes.
func importCluster(ctx context.Context, d *lifecycle.Data) error {
	if err := importLowerCase(ctx, d); err != nil {
		return err
	}
	cluster, err := clusters.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	if zones := flattenCluster(cluster, "").Shards[0].Zones(); isSpread(zones) {
		return d.Set(clusterZones, zones)
	}
	return nil
}

func readCluster(ctx context.Context, d *lifecycle.Data) error {
	cluster, err := clusters.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	warnOfFailedLogs(ctx, flattenLogs(cluster.LogDeliveryConfigurations, nil), d.New)
	values := clusterValues(cluster, d.New)
	if cluster.ReplicationGroupId != nil {
		for _, key := range leftToGroup {
			values[key] = nil
		}
	}
	return d.Store(values)
}

func sortedNodes(cluster *sdk.CacheCluster) []*sdk.CacheNode {
	return slices.SortedFunc(slices.Values(cluster.CacheNodes), func(a, b *sdk.CacheNode) int {
		return cmp.Compare(aws.StringValue(a.CacheNodeId), aws.StringValue(b.CacheNodeId))
	})
}

// flattenCluster gives a cluster as the planner takes it.
func flattenCluster(cluster *sdk.CacheCluster, knownParameterGroup string) update.Cache {
	c, queued := flattenMember(cluster, knownParameterGroup), orZero(cluster.PendingModifiedValues)
	c.Logs = flattenLogs(cluster.LogDeliveryConfigurations, queued.LogDeliveryConfigurations)
	c.OthersQueued = len(queued.LogDeliveryConfigurations) > 0
	var shard update.Shard
	for _, node := range sortedNodes(cluster) {
		shard.Nodes = append(shard.Nodes, update.Node{ID: aws.StringValue(node.CacheNodeId), Zone: aws.StringValue(node.CustomerAvailabilityZone)})
	}
	c.Shards = []update.Shard{shard}
	if c.Running.Engine == engine.Memcached {
		c.Running.Nodes = cmp.Or(int(aws.Int64Value(cluster.NumCacheNodes)), len(shard.Nodes))
		c.Queued.Nodes = cmp.Or(int(aws.Int64Value(queued.NumCacheNodes)), c.Running.Nodes)
	}
	return c
}

func clusterValues(cluster *sdk.CacheCluster, earlier attr.Object) attr.Values {
	c, pending := flattenCluster(cluster, earlier.Folded("parameter_group_name")), map[string]string{}
	if c.OthersQueued {
		pending["log_delivery_configuration"] = strings.Join(slices.Sorted(maps.Keys(c.Logs)), ",")
	}
	values := cacheValues(c, cluster, pending, earlier)
	maps.Copy(values, attr.Values{
		"arn":                        cluster.ARN,
		"availability_zone":          cluster.PreferredAvailabilityZone,
		"az_mode":                    cmp.Or(earlier.String("az_mode"), sdk.AZModeSingleAz), // AWS never returns it
		"cluster_id":                 cluster.CacheClusterId,
		"network_type":               cluster.NetworkType,
		"num_cache_nodes":            cmp.Or(c.Queued.Nodes, 1),
		"preferred_outpost_arn":      cluster.PreferredOutpostArn,
		"replication_group_id":       cluster.ReplicationGroupId,
		"transit_encryption_enabled": aws.BoolValue(cluster.TransitEncryptionEnabled),
	})
	keepFixed(values, earlier, map[string]bool{
		"availability_zone": cluster.PreferredAvailabilityZone == nil, "engine": cluster.Engine == nil, "network_type": cluster.NetworkType == nil,
		"preferred_outpost_arn": cluster.PreferredOutpostArn == nil, "subnet_group_name": cluster.CacheSubnetGroupName == nil,
		"transit_encryption_enabled": cluster.TransitEncryptionEnabled == nil,
	})
	zones := c.Shards[0].Zones()
	if isSpread(zones) && attr.Fold(values["az_mode"].(string)) != sdk.AZModeCrossAz {
		values["az_mode"] = sdk.AZModeCrossAz
	}
	// A queued node count brings zones that AWS does not show yet.
	if earlier.Has(clusterZones) && len(zones) > 0 && (c.Queued.Nodes == c.Running.Nodes || !earlier.Known(clusterZones)) {
		values[clusterZones] = zoneList(zones, earlier, clusterZones, earlier.Int("num_cache_nodes"))
	}

	nodes := sortedNodes(cluster)
	var blocks []attr.Values
	for _, node := range nodes {
		if endpoint := node.Endpoint; endpoint != nil { // none while it comes or goes
			blocks = append(blocks, attr.Values{
				"address": aws.StringValue(endpoint.Address), "availability_zone": aws.StringValue(node.CustomerAvailabilityZone),
				"id": aws.StringValue(node.CacheNodeId), "outpost_arn": aws.StringValue(node.CustomerOutpostArn), "port": aws.Int64Value(endpoint.Port),
			})
		}
	}
	values["cache_nodes"] = blocks
	if port := orZero(cmp.Or(cluster.ConfigurationEndpoint, orZero(at(nodes, 0)).Endpoint)).Port; port != nil {
		values["port"] = *port
	}
	if endpoint := orZero(cluster.ConfigurationEndpoint); endpoint.Address != nil {
		values["cluster_address"] = *endpoint.Address
		values["configuration_endpoint"] = fmt.Sprintf("%s:%d", *endpoint.Address, aws.Int64Value(endpoint.Port))
	}
	return values
}
