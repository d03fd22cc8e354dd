package aws

import (
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache"
)

func resources() map[string]*lifecycle.Resource {
	return map[string]*lifecycle.Resource{
		"aws_elasticache_global_replication_group":  elasticache.GlobalReplicationGroupResource(),
		"aws_elasticache_serverless_cache":          elasticache.ServerlessCacheResource(),
		"aws_elasticache_serverless_cache_snapshot": elasticache.ServerlessCacheSnapshotResource(),
		"aws_elasticache_snapshot":                  elasticache.SnapshotResource(),
		"aws_elasticache_cluster":                   elasticache.ClusterResource(),
		"aws_elasticache_replication_group":         elasticache.ReplicationGroupResource(),
		"aws_elasticache_user":                      elasticache.UserResource(),
		"aws_elasticache_user_group":                elasticache.UserGroupResource(),
	}
}

func dataSources() map[string]*lifecycle.DataSource {
	return map[string]*lifecycle.DataSource{
		"aws_elasticache_serverless_cache":          elasticache.ServerlessCacheDataSource(),
		"aws_elasticache_serverless_cache_snapshot": elasticache.ServerlessCacheSnapshotDataSource(),
		"aws_elasticache_snapshot":                  elasticache.SnapshotDataSource(),
		"aws_elasticache_cluster":                   elasticache.ClusterDataSource(),
		"aws_elasticache_replication_group":         elasticache.ReplicationGroupDataSource(),
	}
}

func listResources() map[string]*lifecycle.List {
	return map[string]*lifecycle.List{
		"aws_elasticache_cluster":           elasticache.ClusterList(),
		"aws_elasticache_replication_group": elasticache.ReplicationGroupList(),
		"aws_elasticache_serverless_cache":  elasticache.ServerlessCacheList(),
		"aws_elasticache_user":              elasticache.UserList(),
		"aws_elasticache_user_group":        elasticache.UserGroupList(),
	}
}

func actions() map[string]*lifecycle.Action {
	return map[string]*lifecycle.Action{
		"aws_elasticache_apply_service_update": elasticache.ApplyServiceUpdateAction(),
	}
}
