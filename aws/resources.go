package aws

import (
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/account"
	"terraform-provider-elasticache/aws/internal/service/elasticache"
)

func resources() map[string]*lifecycle.Resource {
	return map[string]*lifecycle.Resource{
		"aws_elasticache_global_replication_group":  elasticache.GlobalReplicationGroupResource(),
		"aws_elasticache_parameter_group":           elasticache.ParameterGroupResource(),
		"aws_elasticache_reserved_cache_node":       elasticache.ReservedCacheNodeResource(),
		"aws_elasticache_serverless_cache":          elasticache.ServerlessCacheResource(),
		"aws_elasticache_serverless_cache_snapshot": elasticache.ServerlessCacheSnapshotResource(),
		"aws_elasticache_snapshot":                  elasticache.SnapshotResource(),
		"aws_elasticache_cluster":                   elasticache.ClusterResource(),
		"aws_elasticache_replication_group":         elasticache.ReplicationGroupResource(),
		"aws_elasticache_subnet_group":              elasticache.SubnetGroupResource(),
		"aws_elasticache_user":                      elasticache.UserResource(),
		"aws_elasticache_user_group":                elasticache.UserGroupResource(),
		"aws_elasticache_user_group_association":    elasticache.UserGroupAssociationResource(),
	}
}

func dataSources() map[string]*lifecycle.DataSource {
	return map[string]*lifecycle.DataSource{
		"aws_elasticache_engine_version":               elasticache.EngineVersionDataSource(),
		"aws_elasticache_parameter_group":              elasticache.ParameterGroupDataSource(),
		"aws_elasticache_reserved_cache_node_offering": elasticache.ReservedCacheNodeOfferingDataSource(),
		"aws_elasticache_serverless_cache":             elasticache.ServerlessCacheDataSource(),
		"aws_elasticache_serverless_cache_snapshot":    elasticache.ServerlessCacheSnapshotDataSource(),
		"aws_elasticache_service_update_actions":       elasticache.ServiceUpdateActionsDataSource(),
		"aws_elasticache_service_updates":              elasticache.ServiceUpdatesDataSource(),
		"aws_elasticache_snapshot":                     elasticache.SnapshotDataSource(),
		"aws_elasticache_cluster":                      elasticache.ClusterDataSource(),
		"aws_elasticache_replication_group":            elasticache.ReplicationGroupDataSource(),
		"aws_elasticache_subnet_group":                 elasticache.SubnetGroupDataSource(),
		"aws_elasticache_user":                         elasticache.UserDataSource(),
		"aws_elasticache_user_group":                   elasticache.UserGroupDataSource(),

		"aws_caller_identity": account.CallerIdentityDataSource(),
		"aws_partition":       account.PartitionDataSource(),
		"aws_region":          account.RegionDataSource(),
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
