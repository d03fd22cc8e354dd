package aws

import (
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/service/elasticache"
)

func resources() map[string]*lifecycle.Resource {
	return map[string]*lifecycle.Resource{
		"aws_elasticache_subnet_group": elasticache.SubnetGroupResource(),
	}
}

func dataSources() map[string]*lifecycle.DataSource {
	return map[string]*lifecycle.DataSource{
		"aws_elasticache_subnet_group": elasticache.SubnetGroupDataSource(),
	}
}
