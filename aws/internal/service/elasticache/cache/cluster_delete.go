package cache

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
)

// refusedAtRestFor is how long to go on with a delete that AWS refuses although nothing is busy.
const refusedAtRestFor = 30 * time.Second

func removeCluster(ctx context.Context, d *resource.Data, final backup.Final) error {
	atRest := false
	deletion := api.Deletion(d.Client, api.Clusters, d.ID(), func(ctx context.Context) (err error) {
		atRest, err = sendClusterDeletion(ctx, d, final.Name)
		return err
	})
	deletion.IsInUse = func(err error) bool { return atRest && api.IsBusy(err) }
	deletion.ReleasedWithin = refusedAtRestFor
	deletion.Setback = final.Setback
	return deletion.Run(ctx)
}

// sendClusterDeletion also reports whether AWS refused while nothing was busy, so that waiting is unlikely to help.
func sendClusterDeletion(ctx context.Context, d *resource.Data, finalName *string) (atRest bool, err error) {
	cluster, err := api.Clusters.Get(ctx, d.Client, d.ID())
	if err != nil {
		return false, err
	}
	status := api.Clusters.Status(cluster)
	in := &sdk.DeleteCacheClusterInput{CacheClusterId: aws.String(d.ID()), FinalSnapshotIdentifier: finalName}
	_, err = d.Client.ElastiCache().DeleteCacheClusterWithContext(ctx, in)
	refused := api.IsInvalid(err) || conn.IsCode(err, sdk.ErrCodeInvalidCacheClusterStateFault)
	if !refused || cluster.ReplicationGroupId == nil {
		return false, err
	}

	group, busy, lookErr := api.PollGroup(ctx, d.Client, *cluster.ReplicationGroupId)
	atRest = busy == "" && status == api.StatusAvailable
	if lookErr != nil || !atRest {
		return atRest, err
	}

	if len(group.MemberClusters) == 1 {
		return false, fmt.Errorf("it is the only node of the replication group %q, which holds its data. Delete that group to be rid of "+
			"both, or keep it with a removed block for this cluster (%s)", *cluster.ReplicationGroupId, err.Error())
	}

	// AWS keeps some replicas from DeleteCacheCluster, in words that are not known, which their group
	// can give up. That call takes no final snapshot, so it is no way out when one is wanted.
	isThisReplica := func(m member) bool { return m.id == d.ID() && m.role == "replica" }
	if in.FinalSnapshotIdentifier != nil || !slices.ContainsFunc(membersOf(group.Group), isThisReplica) {
		return atRest, err
	}
	_, err = d.Client.ElastiCache().DecreaseReplicaCountWithContext(ctx, &sdk.DecreaseReplicaCountInput{
		ReplicationGroupId: cluster.ReplicationGroupId,
		ReplicasToRemove:   []*string{cluster.CacheClusterId},
		ApplyImmediately:   aws.Bool(true),
	})
	return false, err
}
