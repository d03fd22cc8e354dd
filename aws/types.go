package aws

import (
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache"
)

// Types returns the resource types by name.
func Types() map[string]*resource.Type {
	return map[string]*resource.Type{
		"aws_elasticache_cluster":           cache.Cluster(),
		"aws_elasticache_replication_group": cache.Group(),
	}
}

func declaredDataSources() map[string]*resource.DataSource {
	return map[string]*resource.DataSource{
		"aws_elasticache_cluster":           cache.ClusterDataSource(),
		"aws_elasticache_replication_group": cache.GroupDataSource(),
	}
}

func declaredLists() map[string]*resource.List {
	return map[string]*resource.List{
		"aws_elasticache_cluster":           cache.ClusterList(),
		"aws_elasticache_replication_group": cache.GroupList(),
	}
}

func declaredActions() map[string]*resource.Action {
	return map[string]*resource.Action{}
}
