package snapshot

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

func createNodeBased(ctx context.Context, d *resource.Data) error {
	saved, err := chooseSource(ctx, d)
	if err != nil {
		return err
	}
	in := &sdk.CreateSnapshotInput{
		SnapshotName:   aws.String(name.In(d.New)),
		CacheClusterId: resource.OrNil(saved.cluster),
		KmsKeyId:       api.KeyToSend(d, nodeKey),
		Tags:           api.ExpandTags(d.TagsToCreate()),
	}
	if saved.cluster == "" {
		in.ReplicationGroupId = &saved.group
	}
	err = take(ctx, d, api.Snapshots, converge.Creation[*sdk.Snapshot]{
		Send: func(ctx context.Context) error {
			_, err := d.Client.ElastiCache().CreateSnapshotWithContext(ctx, in)
			return err
		},
		Matches: func(found *sdk.Snapshot) bool {
			return aws.StringValue(found.CacheClusterId) == saved.cluster && api.Agrees(in.ReplicationGroupId, found.ReplicationGroupId)
		},
	})
	if err != nil || saved.group == "" {
		return err
	}
	_, err = api.SettledGroup(ctx, d.Client, saved.group) // the snapshot keeps it busy
	return err
}

// source is what a snapshot saves: a whole group in cluster mode, and else one cluster, which may be in a group.
type source struct{ group, cluster string }

func chooseSource(ctx context.Context, d *resource.Data) (source, error) {
	named := source{groupID.In(d.New), clusterID.In(d.New)}
	if named.cluster == "" {
		return sourceInGroup(ctx, d, named.group)
	}
	cluster, err := api.Clusters.Get(ctx, d.Client, named.cluster)
	if err != nil {
		return source{}, fmt.Errorf("%s: %w", clusterID.Name, err)
	}
	itsGroup := aws.StringValue(cluster.ReplicationGroupId)
	if named.group != "" && named.group != itsGroup {
		return source{}, fmt.Errorf("cache_cluster_id %q is no member of replication_group_id %q; set only one of them",
			named.cluster, named.group)
	}
	return source{itsGroup, named.cluster}, nil
}

func sourceInGroup(ctx context.Context, d *resource.Data, id string) (source, error) {
	group, err := api.SettledGroup(ctx, d.Client, id)
	if err != nil {
		return source{}, fmt.Errorf("%s: %w", groupID.Name, err)
	}
	return source{id, api.MemberToSave(group)}, nil
}
