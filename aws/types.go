package aws

import (
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/account"
	"terraform-provider-elasticache/aws/internal/service/ec2"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engineversion"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
	"terraform-provider-elasticache/aws/internal/service/elasticache/reservation"
	"terraform-provider-elasticache/aws/internal/service/elasticache/serverless"
	"terraform-provider-elasticache/aws/internal/service/elasticache/serviceupdate"
	"terraform-provider-elasticache/aws/internal/service/elasticache/snapshot"
	"terraform-provider-elasticache/aws/internal/service/elasticache/subnet"
	"terraform-provider-elasticache/aws/internal/service/logs"
)

// Types returns the resource types by name.
func Types() map[string]*resource.Type {
	return map[string]*resource.Type{
		"aws_elasticache_cluster":                   cache.Cluster(),
		"aws_elasticache_global_replication_group":  global.Datastore(),
		"aws_elasticache_parameter_group":           parameter.Group(),
		"aws_elasticache_replication_group":         cache.Group(),
		"aws_elasticache_reserved_cache_node":       reservation.Node(),
		"aws_elasticache_serverless_cache":          serverless.Cache(),
		"aws_elasticache_serverless_cache_snapshot": snapshot.Serverless(),
		"aws_elasticache_snapshot":                  snapshot.NodeBased(),
		"aws_elasticache_subnet_group":              subnet.Group(),
		"aws_elasticache_user":                      access.User(),
		"aws_elasticache_user_group":                access.Group(),
		"aws_elasticache_user_group_association":    access.Association(),

		"aws_cloudwatch_log_group":            logs.LogGroup(),
		"aws_security_group":                  ec2.SecurityGroup(),
		"aws_security_group_rule":             ec2.SecurityGroupRule(),
		"aws_subnet":                          ec2.Subnet(),
		"aws_vpc":                             ec2.VPC(),
		"aws_vpc_security_group_egress_rule":  ec2.EgressRule(),
		"aws_vpc_security_group_ingress_rule": ec2.IngressRule(),
	}
}

func dataSources() map[string]*resource.DataSource {
	return map[string]*resource.DataSource{
		"aws_elasticache_cluster":                      cache.ClusterDataSource(),
		"aws_elasticache_engine_version":               engineversion.DataSource(),
		"aws_elasticache_parameter_group":              parameter.GroupDataSource(),
		"aws_elasticache_replication_group":            cache.GroupDataSource(),
		"aws_elasticache_reserved_cache_node_offering": reservation.OfferingDataSource(),
		"aws_elasticache_serverless_cache":             serverless.DataSource(),
		"aws_elasticache_serverless_cache_snapshot":    snapshot.ServerlessDataSource(),
		"aws_elasticache_service_update_actions":       serviceupdate.UpdateActionsDataSource(),
		"aws_elasticache_service_updates":              serviceupdate.UpdatesDataSource(),
		"aws_elasticache_snapshot":                     snapshot.NodeBasedDataSource(),
		"aws_elasticache_subnet_group":                 subnet.GroupDataSource(),
		"aws_elasticache_user":                         access.UserDataSource(),
		"aws_elasticache_user_group":                   access.GroupDataSource(),

		"aws_availability_zones": ec2.AvailabilityZonesDataSource(),
		"aws_caller_identity":    account.CallerIdentityDataSource(),
		"aws_partition":          account.PartitionDataSource(),
		"aws_region":             account.RegionDataSource(),
		"aws_subnet":             ec2.SubnetDataSource(),
		"aws_subnets":            ec2.SubnetsDataSource(),
		"aws_vpc":                ec2.VPCDataSource(),
	}
}

func listResources() map[string]*resource.List {
	return map[string]*resource.List{
		"aws_elasticache_cluster":                   cache.ClusterList(),
		"aws_elasticache_global_replication_group":  global.List(),
		"aws_elasticache_parameter_group":           parameter.GroupList(),
		"aws_elasticache_replication_group":         cache.GroupList(),
		"aws_elasticache_serverless_cache":          serverless.List(),
		"aws_elasticache_serverless_cache_snapshot": snapshot.ServerlessList(),
		"aws_elasticache_snapshot":                  snapshot.NodeBasedList(),
		"aws_elasticache_subnet_group":              subnet.GroupList(),
		"aws_elasticache_user":                      access.UserList(),
		"aws_elasticache_user_group":                access.GroupList(),
	}
}

func actions() map[string]*resource.Action {
	return map[string]*resource.Action{
		"aws_elasticache_apply_service_update": serviceupdate.ApplyAction(),
		"aws_elasticache_reboot":               cache.RebootAction(),
		"aws_elasticache_test_failover":        cache.TestFailoverAction(),
	}
}
