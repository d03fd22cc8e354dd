package cache

import (
	"context"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// Cluster is aws_elasticache_cluster.
func Cluster() *resource.Type {
	return &resource.Type{
		Noun:      api.Clusters.Noun,
		Arguments: ofCluster,
		Identity:  resource.Arguments{clusterID},
		SDK: &schema.Resource{
			Description: "A Memcached cluster, a single Redis node, or one more replica in a replication group.",
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(40 * time.Minute),
				Update: schema.DefaultTimeout(80 * time.Minute),
				Delete: schema.DefaultTimeout(40 * time.Minute),
			},
			CustomizeDiff: customdiff.Sequence(
				customdiff.ComputedIf(cacheNodes.Name, resource.Expects(nodesChange)),
			),
			Importer: resource.Importer(importCluster),
		},

		Normalize:      dropSameRelease,
		Owner:          clusterOwner,
		Plan:           planCluster,
		CheckSuccessor: checkClusterSuccessor,
		ChecksCreates:  true,
		CheckUpdate:    checkClusterUpdate,
		Protections:    resource.Arguments{tlsEnabled},

		Create: createCluster,
		Read:   readCluster,
		Update: clusterDriver().update,
		Delete: clusterKeeper().Delete,

		Tags:         api.Tagging(settleCluster),
		LastEvent:    api.LastEvent(sdk.SourceTypeCacheCluster),
		Redundant:    redundantInCluster,
		ShowsChanges: true,
		HoldsData:    true,
		Safeguards:   clusterKeeper().Safeguards(),
		IfDestroyed:  clusterKeeper().IfDestroyed,
		OwnAttribute: nodeTypeActual,
	}
}

// ClusterDataSource is the data source aws_elasticache_cluster.
func ClusterDataSource() *resource.DataSource {
	id := &resource.String{Name: clusterID.Name, Doc: "The cluster's id.", Use: resource.Required, Standard: resource.AnyCase}
	version := &resource.String{Name: engineVersion.Name, Doc: engineVersionActual.Doc, Use: resource.ReadOnly}
	tags := &resource.Map{Name: resource.Tags.Name, Doc: "Its tags.", Use: resource.Filled}
	return &resource.DataSource{
		Noun: api.Clusters.Noun,
		SDK:  &schema.Resource{Description: "Looks up a cache cluster, or a member of a replication group, by id."},
		Arguments: append(resource.Shown(
			cacheARN, clusterZone, cacheNodes, clusterAddress, configurationEndpoint, clusterEngine, ipDiscovery, logDeliveries,
			maintenanceWindow, networkType, nodeType, topic, nodeCount, parameterGroup, port, outpost, replicaOf, securityGroupIDs,
			snapshotRetention, snapshotWindow, subnetGroup,
		), id, version, tags),
		Tags: api.Tagging(nil),
		Read: func(ctx context.Context, d *resource.Data) error {
			d.SetID(id.In(d.Config))
			cluster, err := api.Clusters.Get(ctx, d.Client, d.ID())
			if err != nil {
				return err
			}
			running := *cluster
			running.PendingModifiedValues = nil
			storeCluster(d, &running)
			d.Store(version.IfShown(cluster.EngineVersion), topic.IsOrNull(topic.In(d.State())))
			return nil
		},
	}
}

// ClusterList is the list resource aws_elasticache_cluster.
func ClusterList() *resource.List {
	isAlone := func(cluster *sdk.CacheCluster) bool { return aws.StringValue(cluster.ReplicationGroupId) == "" }
	return api.ListOf(api.Clusters, "Finds the clusters of a region, other than the members of replication groups.", isAlone)
}

// importCluster fills in the zones of Memcached nodes.
func importCluster(ctx context.Context, d *resource.Data) error {
	if err := api.ImportLowerCase(ctx, d); err != nil {
		return err
	}
	cluster, err := api.Clusters.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if zones := flattenCluster(cluster, "").Shards[0].Zones(); steps.IsSpread(zones) {
		d.Store(clusterZones.Is(zones))
	}
	return nil
}

// redundantInCluster leaves one argument for each setting, and none that a group decides.
func redundantInCluster(state resource.Values) resource.Arguments {
	switch {
	case state.Has(replicaOf):
		inherited := ofCluster.Where(func(s resource.Spec) bool { return slices.Contains(s.DecidedBy, itsGroup) })
		return slices.Concat(inherited, leftToGroup, resource.Arguments{zoneMode, clusterZones})
	case clusterZone.In(state) == severalZones:
		return append(defaultParameterGroupIn(state), clusterZone, clusterZones)
	}
	return append(defaultParameterGroupIn(state), zoneMode, clusterZones)
}
