package aws

import (
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
	"terraform-provider-elasticache/aws/internal/service/elasticache/serverless"
	"terraform-provider-elasticache/aws/internal/service/elasticache/snapshot"
)

// Types returns the resource types by name.
func Types() map[string]*resource.Type {
	return map[string]*resource.Type{
		"aws_elasticache_cluster":                   cache.Cluster(),
		"aws_elasticache_global_replication_group":  global.Datastore(),
		"aws_elasticache_replication_group":         cache.Group(),
		"aws_elasticache_serverless_cache":          serverless.Cache(),
		"aws_elasticache_serverless_cache_snapshot": snapshot.Serverless(),
		"aws_elasticache_snapshot":                  snapshot.NodeBased(),
	}
}

func declaredDataSources() map[string]*resource.DataSource {
	return map[string]*resource.DataSource{
		"aws_elasticache_cluster":                   cache.ClusterDataSource(),
		"aws_elasticache_replication_group":         cache.GroupDataSource(),
		"aws_elasticache_serverless_cache":          serverless.DataSource(),
		"aws_elasticache_serverless_cache_snapshot": snapshot.ServerlessDataSource(),
		"aws_elasticache_snapshot":                  snapshot.NodeBasedDataSource(),
	}
}

func declaredLists() map[string]*resource.List {
	return map[string]*resource.List{
		"aws_elasticache_cluster":           cache.ClusterList(),
		"aws_elasticache_replication_group": cache.GroupList(),
		"aws_elasticache_serverless_cache":  serverless.List(),
	}
}

func declaredActions() map[string]*resource.Action {
	return map[string]*resource.Action{}
}
