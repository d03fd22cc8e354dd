package snapshot

import (
	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// NodeBasedList is the list resource aws_elasticache_snapshot.
func NodeBasedList() *resource.List {
	return api.ListOf(api.Snapshots, "Finds the manual snapshots of a region's groups and clusters, other than those that failed.",
		func(s *sdk.Snapshot) bool { return isWorthImporting(s.SnapshotSource, api.Snapshots.Status(s)) })
}

// ServerlessList is the list resource aws_elasticache_serverless_cache_snapshot.
func ServerlessList() *resource.List {
	return api.ListOf(api.ServerlessSnapshots, "Finds the manual snapshots of a region's serverless caches, other than those that failed.",
		func(s *sdk.ServerlessCacheSnapshot) bool {
			return isWorthImporting(s.SnapshotType, api.ServerlessSnapshots.Status(s))
		})
}

// isWorthImporting leaves out automatic backups, which AWS deletes when they expire.
func isWorthImporting(origin *string, status string) bool {
	return resource.AnyCase(aws.StringValue(origin)) == "manual" && status != "failed"
}
