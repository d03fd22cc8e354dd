package elasticache

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
	"terraform-provider-elasticache/aws/internal/wait"
)

// deadEnds are the statuses that a cluster does not leave by itself.
var deadEnds = []string{statusCreateFailed, statusDeleting, "deleted", "incompatible-network", "restore-failed"}

// pollCluster looks once whether a cluster and its nodes have settled.
func pollCluster(ctx context.Context, c *conn.Client, id string) (cluster *sdk.CacheCluster, busy string, err error) {
	if cluster, err = clusters.Get(ctx, c, id); err != nil {
		return nil, "", err
	}
	switch status := aws.StringValue(cluster.CacheClusterStatus); {
	case slices.Contains(deadEnds, status):
		return nil, "", fmt.Errorf("cache cluster %q has the status %s", id, status)
	case status != statusAvailable:
		return cluster, "cluster is " + status, nil
	case int64(len(cluster.CacheNodes)) != aws.Int64Value(cluster.NumCacheNodes):
		return cluster, "the nodes and their count do not agree yet", nil
	}
	for _, node := range cluster.CacheNodes {
		if status := aws.StringValue(node.CacheNodeStatus); status != statusAvailable || node.Endpoint == nil {
			return cluster, fmt.Sprintf("node %s is %s", aws.StringValue(node.CacheNodeId), status), nil
		}
	}
	return cluster, "", nil
}

func settleCluster(ctx context.Context, d *lifecycle.Data) error {
	return wait.Until(ctx, fmt.Sprintf("cache cluster %q to settle", d.Id()), func(ctx context.Context) (string, bool, error) {
		_, busy, err := pollCluster(ctx, d.Client, d.Id())
		return busy, busy == "", err
	})
}

func createCluster(ctx context.Context, d *lifecycle.Data) error {
	in := clusterCreation(d)
	err := createNamed(ctx, d, clusters, *in.CacheClusterId, converge.Creation[*sdk.CacheCluster]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateCacheClusterWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.CacheCluster) bool {
			sameGroup := aws.StringValue(in.ReplicationGroupId) == aws.StringValue(found.ReplicationGroupId)
			sameSize := in.NumCacheNodes == nil || *in.NumCacheNodes == aws.Int64Value(found.NumCacheNodes)
			return sameGroup && sameSize &&
				agrees(in.Engine, found.Engine) &&
				agrees(in.CacheNodeType, found.CacheNodeType) &&
				agrees(in.CacheSubnetGroupName, found.CacheSubnetGroupName)
		},
	})
	if err != nil {
		return err
	}
	return clusterUpdate(d).awaitNewCache(ctx)
}

// clusterCreation sends what is configured, and the defaults that hashicorp/aws spells out.
// What a replica inherits is unknown in its plan, and so left out.
func clusterCreation(d *lifecycle.Data) *sdk.CreateCacheClusterInput {
	values, to := d.New, clusterGoal(d.Change, storedCluster(d.Old))
	in := &sdk.CreateCacheClusterInput{
		CacheClusterId:             aws.String(values.Folded("cluster_id")),
		AutoMinorVersionUpgrade:    cmp.Or(boolTextOrNil(values, "auto_minor_version_upgrade"), aws.Bool(true)),
		CacheNodeType:              attr.OrNil(to.Runtime.NodeType),
		CacheParameterGroupName:    attr.OrNil(to.Runtime.ParameterGroup),
		CacheSubnetGroupName:       attr.OrNil(values.Folded("subnet_group_name")),
		Engine:                     attr.OrNil(values.Folded("engine")),
		EngineVersion:              attr.OrNil(to.Runtime.Version.String()),
		IpDiscovery:                attr.OrNil(to.IPDiscovery),
		LogDeliveryConfigurations:  logRequests(to.Logs),
		NetworkType:                attr.OrNil(values.Folded("network_type")),
		NotificationTopicArn:       attr.OrNil(to.Topic),
		OutpostMode:                attr.OrNil(values.Folded("outpost_mode")),
		Port:                       attr.OrNil(values.Int64("port")),
		PreferredMaintenanceWindow: attr.OrNil(to.MaintenanceWindow),
		PreferredOutpostArn:        attr.OrNil(values.String("preferred_outpost_arn")),
		ReplicationGroupId:         attr.OrNil(values.Folded("replication_group_id")),
		SnapshotArns:               listOrNil(values.Strings("snapshot_arns")),
		SnapshotName:               attr.OrNil(values.Folded("snapshot_name")),
		SnapshotRetentionLimit:     attr.OrNil(int64(to.SnapshotRetention)),
		SnapshotWindow:             attr.OrNil(to.SnapshotWindow),
		Tags:                       expandTags(d.TagsToCreate()),
		TransitEncryptionEnabled:   attr.OrNil(values.Bool("transit_encryption_enabled")),
	}
	if in.ReplicationGroupId == nil {
		in.NumCacheNodes = aws.Int64(int64(cmp.Or(to.Runtime.Nodes, 1)))
		in.SecurityGroupIds = aws.StringSlice(to.SecurityGroupIDs)
	}
	zones := foldedList(values, clusterZones)
	if zone := values.Folded("availability_zone"); zone != "" && zone != spreadZone {
		zones = []string{zone}
	}
	if isSpread(zones) {
		in.PreferredAvailabilityZones = aws.StringSlice(zones)
	} else {
		in.PreferredAvailabilityZone = attr.OrNil(at(zones, 0))
	}
	switch {
	case to.Runtime.Engine != engine.Memcached:
	case isSpread(zones):
		in.AZMode = aws.String(sdk.AZModeCrossAz)
	case len(zones) == 0:
		in.AZMode = attr.OrNil(values.Folded("az_mode"))
	}
	return in
}

func updateCluster(ctx context.Context, d *lifecycle.Data) error {
	return clusterUpdate(d).run(ctx, storedCluster(d.Old), func(from update.Cache) update.Goal { return clusterGoal(d.Change, from) })
}

func clusterUpdate(d *lifecycle.Data) *cacheUpdate {
	return &cacheUpdate{
		d:          d,
		noun:       clusters.Noun,
		sourceType: sdk.SourceTypeCacheCluster,
		look: func(ctx context.Context, queuedParameterGroup string) (liveCache, string, error) {
			cluster, busy, err := pollCluster(ctx, d.Client, d.Id())
			if err != nil {
				return liveCache{}, "", err
			}
			return liveCache{
				Cache:        flattenCluster(cluster, queuedParameterGroup),
				logsChanging: logsChanging(cluster.LogDeliveryConfigurations),
			}, busy, nil
		},
		send: func(ctx context.Context, c update.Cache, step update.Step) error {
			// A cluster never changes its engine.
			in, _ := cacheModification(c, step)
			in.CacheClusterId = aws.String(d.Id())
			_, err := d.Client.ElastiCache().ModifyCacheClusterWithContext(ctx, in)
			return err
		},
	}
}

func deleteCluster(ctx context.Context, d *lifecycle.Data) error {
	// atRest says that nothing was busy when AWS last refused, so that waiting is unlikely to help.
	atRest := false
	removal := deletion(d.Client, clusters, d.Id(), func(ctx context.Context) error {
		cluster, err := clusters.Get(ctx, d.Client, d.Id())
		if err != nil {
			return err
		}
		in := &sdk.DeleteCacheClusterInput{CacheClusterId: aws.String(d.Id())}
		if !slices.Contains(deadEnds, clusterStatus(cluster)) {
			in.FinalSnapshotIdentifier = attr.OrNil(d.Old.Folded("final_snapshot_identifier"))
		}
		_, err = d.Client.ElastiCache().DeleteCacheClusterWithContext(ctx, in)
		refused := conn.IsCode(err, sdk.ErrCodeInvalidCacheClusterStateFault, codeBadValue, codeBadCombination)
		if atRest = false; !refused || cluster.ReplicationGroupId == nil {
			return err
		}

		group, busy, lookErr := pollGroup(ctx, d.Client, *cluster.ReplicationGroupId)
		atRest = busy == "" && clusterStatus(cluster) == statusAvailable
		// The group's call takes no final snapshot, so it is no way out when one is wanted.
		if lookErr != nil || !atRest || in.FinalSnapshotIdentifier != nil || !group.hasReplica(d.Id()) {
			return err
		}
		// AWS keeps some replicas from DeleteCacheCluster, in words that are not known, which their group can give up.
		_, err = d.Client.ElastiCache().DecreaseReplicaCountWithContext(ctx, &sdk.DecreaseReplicaCountInput{
			ReplicationGroupId: cluster.ReplicationGroupId,
			ReplicasToRemove:   []*string{cluster.CacheClusterId},
			ApplyImmediately:   aws.Bool(true),
		})
		atRest = false
		return err
	})
	removal.IsInUse = func(err error) bool { return atRest && isBusy(err) }
	removal.ReleasedWithin = siblingTime
	return removal.Run(ctx)
}

func (g replicationGroup) hasReplica(id string) bool {
	return slices.ContainsFunc(g.members(), func(m groupMember) bool { return m.id == id && m.role == "replica" })
}
