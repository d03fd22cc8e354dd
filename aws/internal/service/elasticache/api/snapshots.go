package api

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
)

// Snapshots finds the snapshots of groups and clusters.
var Snapshots = &find.Kind[*sdk.Snapshot]{
	Noun:          "snapshot",
	Status:        func(s *sdk.Snapshot) string { return resource.AnyCase(aws.StringValue(s.SnapshotStatus)) },
	NotFound:      []string{sdk.ErrCodeSnapshotNotFoundFault},
	EmptyIfAbsent: true,
	ID:            func(s *sdk.Snapshot) *string { return s.SnapshotName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.Snapshot, *string, error) {
		out, err := c.ElastiCache().DescribeSnapshotsWithContext(ctx, &sdk.DescribeSnapshotsInput{SnapshotName: id, Marker: marker})
		return out.Snapshots, out.Marker, err
	},
}

// ServerlessSnapshots finds the snapshots of serverless caches.
var ServerlessSnapshots = &find.Kind[*sdk.ServerlessCacheSnapshot]{
	Noun:          "serverless cache snapshot",
	Status:        func(s *sdk.ServerlessCacheSnapshot) string { return resource.AnyCase(aws.StringValue(s.Status)) },
	NotFound:      []string{sdk.ErrCodeServerlessCacheSnapshotNotFoundFault},
	EmptyIfAbsent: true,
	ID:            func(s *sdk.ServerlessCacheSnapshot) *string { return s.ServerlessCacheSnapshotName },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.ServerlessCacheSnapshot, *string, error) {
		out, err := c.ElastiCache().DescribeServerlessCacheSnapshotsWithContext(ctx,
			&sdk.DescribeServerlessCacheSnapshotsInput{ServerlessCacheSnapshotName: id, NextToken: marker})
		return out.ServerlessCacheSnapshots, out.NextToken, err
	},
}

// LastNodeSavedAt is nil until a node has been saved.
func LastNodeSavedAt(s *sdk.Snapshot) (latest *time.Time) {
	for _, node := range s.NodeSnapshots {
		if aws.TimeValue(node.SnapshotCreateTime).After(aws.TimeValue(latest)) {
			latest = node.SnapshotCreateTime
		}
	}
	return latest
}

// MemberToSave picks the node of a settled group whose snapshot stands for the group's. It gives "" in cluster mode,
// where the snapshot is of the whole group.
func MemberToSave(group ObservedGroup) string {
	if aws.BoolValue(group.ClusterEnabled) {
		return ""
	}
	// Saving takes memory and time, which a replica can best spare.
	for _, node := range group.NodeGroups[0].NodeGroupMembers {
		if aws.StringValue(node.CurrentRole) == "replica" && node.CacheClusterId != nil {
			return *node.CacheClusterId
		}
	}
	return aws.StringValue(group.Member.CacheClusterId)
}

// SendSnapshotDeletion does not wait.
func SendSnapshotDeletion(ctx context.Context, c *conn.Client, name string) error {
	_, err := c.ElastiCache().DeleteSnapshotWithContext(ctx, &sdk.DeleteSnapshotInput{SnapshotName: &name})
	return err
}

// SendServerlessSnapshotDeletion does not wait.
func SendServerlessSnapshotDeletion(ctx context.Context, c *conn.Client, name string) error {
	in := &sdk.DeleteServerlessCacheSnapshotInput{ServerlessCacheSnapshotName: &name}
	_, err := c.ElastiCache().DeleteServerlessCacheSnapshotWithContext(ctx, in)
	return err
}
