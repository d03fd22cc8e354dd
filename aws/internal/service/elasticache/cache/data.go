package cache

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file tells package backup how groups and clusters are saved and restored.

func groupKeeper() *backup.Keeper {
	return &backup.Keeper{
		Noun:      api.Groups.Noun,
		Shelf:     backup.Nodes,
		FinalName: finalSnapshot,
		Retention: &snapshotRetention.Arg,
		Owner:     datastoreID,
		Seeds:     seedsIn,
		Stored:    storedContents,
		Look: func(ctx context.Context, c *conn.Client, id string) (backup.Cache, error) {
			group, err := api.Groups.Get(ctx, c, id)
			if err != nil {
				return backup.Cache{}, err
			}
			return backup.Cache{
				Status:  api.Groups.Status(group),
				Created: aws.TimeValue(group.ReplicationGroupCreateTime),
				Members: aws.StringValueSlice(group.MemberClusters),
			}, nil
		},
		Save:   saveGroup,
		Remove: removeGroup,
	}
}

func clusterKeeper() *backup.Keeper {
	return &backup.Keeper{
		Noun:      api.Clusters.Noun,
		Shelf:     backup.Nodes,
		FinalName: finalSnapshot,
		Retention: &snapshotRetention.Arg,
		Owner:     replicaOf,
		Seeds:     seedsIn,
		Stored:    storedContents,
		Look: func(ctx context.Context, c *conn.Client, id string) (backup.Cache, error) {
			cluster, err := api.Clusters.Get(ctx, c, id)
			if err != nil {
				return backup.Cache{}, err
			}
			return backup.Cache{Status: api.Clusters.Status(cluster), Created: aws.TimeValue(cluster.CacheClusterCreateTime)}, nil
		},
		Save:   saveCluster,
		Remove: removeCluster,
	}
}

func saveGroup(ctx context.Context, c *conn.Client, id, name string) error {
	group, err := api.SettledGroup(ctx, c, id)
	if err != nil {
		return err
	}
	if member := api.MemberToSave(group); member != "" {
		return saveCluster(ctx, c, member, name)
	}
	_, err = c.ElastiCache().CreateSnapshotWithContext(ctx, &sdk.CreateSnapshotInput{ReplicationGroupId: &id, SnapshotName: &name})
	return err
}

func saveCluster(ctx context.Context, c *conn.Client, id, name string) error {
	_, err := c.ElastiCache().CreateSnapshotWithContext(ctx, &sdk.CreateSnapshotInput{CacheClusterId: &id, SnapshotName: &name})
	return err
}

// dataSources are the arguments that give a new cache its data.
var dataSources = resource.Arguments{snapshotName, snapshotARNs, serverlessSnapshotName, primaryCluster}

func seedsIn(config resource.Values) []backup.Seed {
	return slices.Concat(
		backup.SeedsIn(config, snapshotName, backup.Nodes, snapshotName.In(config)),
		backup.SeedsIn(config, serverlessSnapshotName, backup.Serverless, serverlessSnapshotName.In(config)),
		backup.SeedsIn(config, snapshotARNs, nil, snapshotARNs.In(config)...),
	)
}

// seedFields are the fields of a create that say what to restore.
type seedFields struct {
	snapshot, serverlessSnapshot *string
	files                        []*string
}

func expandSeeds(seeds []backup.Seed) (fields seedFields) {
	for _, seed := range seeds {
		switch {
		case seed.ARN != "" && seed.Argument == snapshotARNs:
			fields.files = append(fields.files, &seed.ARN)
		case seed.Shelf == backup.Serverless:
			fields.serverlessSnapshot = &seed.Name
		default:
			fields.snapshot = &seed.Name
		}
	}
	return fields
}

func storedContents(state resource.Values) backup.Contents {
	running := engine.Lenient(cmp.Or(engineVersionActual.In(state), engineVersion.AsWritten(state)))
	release := engine.Release{Engine: engineName.In(state), Version: running}
	if !running.IsZero() {
		release.Engine = engine.Of(running) // state names the one that is queued
	}
	return backup.Contents{
		Release:     release,
		NodeType:    cmp.Or(nodeTypeActual.In(state), nodeType.In(state)),
		ClusterMode: groupMode(clusterMode.In(state), clusterEnabled.In(state)) == steps.ModeEnabled,
		Tiered:      dataTiering.In(state),
		Encrypted:   isTrue(atRestEncryption.In(state)),
	}
}
