package elasticache

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// ReplicationGroupList is the list resource aws_elasticache_replication_group.
func ReplicationGroupList() *lifecycle.List {
	return listOf(groups, "Finds the replication groups of a region.", func(g replicationGroup) bool { return staying(g.Status) })
}

// ClusterList is the list resource aws_elasticache_cluster.
func ClusterList() *lifecycle.List {
	return listOf(clusters, "Finds the clusters of a region, other than the members of replication groups.", func(c *sdk.CacheCluster) bool {
		return aws.StringValue(c.ReplicationGroupId) == "" && staying(c.CacheClusterStatus)
	})
}

// ServerlessCacheList is the list resource aws_elasticache_serverless_cache.
func ServerlessCacheList() *lifecycle.List {
	return listOf(serverlessCaches, "Finds the serverless caches of a region.", func(c serverlessCache) bool { return staying(aws.String(c.status())) })
}

// UserList is the list resource aws_elasticache_user.
func UserList() *lifecycle.List {
	return listOf(users, "Finds the users of a region, other than those built in.", func(u *sdk.User) bool {
		id := aws.StringValue(u.UserId)
		return id != "default" && !strings.HasPrefix(id, "default.") && staying(u.Status)
	})
}

// UserGroupList is the list resource aws_elasticache_user_group.
func UserGroupList() *lifecycle.List {
	return listOf(userGroups, "Finds the user groups of a region.", func(g *sdk.UserGroup) bool { return staying(g.Status) })
}

func listOf[T any](kind *find.Kind[T], description string, wanted func(T) bool) *lifecycle.List {
	return &lifecycle.List{Description: description, IDs: func(ctx context.Context, c *conn.Client) (ids []string, err error) {
		all, err := kind.All(ctx, c)
		for _, object := range all {
			if id := kind.ID(object); id != nil && wanted(object) {
				ids = append(ids, *id)
			}
		}
		return ids, err
	}}
}

// staying is false for an object that would be gone before its import.
func staying(status *string) bool {
	return aws.StringValue(status) != statusDeleting && aws.StringValue(status) != "deleted"
}
