package parameter

import (
	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// GroupList is the list resource aws_elasticache_parameter_group.
func GroupList() *resource.List {
	isOwn := func(group *sdk.CacheParameterGroup) bool {
		name := aws.StringValue(group.CacheParameterGroupName)
		return !isDefault(name) && !engine.IsGeneratedGroup(name)
	}
	return api.ListOf(api.ParameterGroups,
		"Finds the parameter groups of a region, other than the default ones and those that AWS makes for a global datastore.", isOwn)
}
