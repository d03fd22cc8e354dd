package parameter

import (
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// TypeName is that of the resource.
const TypeName = "aws_elasticache_parameter_group"

// Describe says which caches a parameter group is for, from its state or its plan. It reports false if that is not known.
func Describe(name string, group resource.Values) (engine.DefaultGroup, bool) {
	if builtIn, isBuiltIn := engine.ParseDefaultGroup(name); isBuiltIn {
		return builtIn, true
	}
	described := engine.DefaultGroup{
		Family:      groupFamily.In(group),
		ClusterMode: valuesOf(parameters.In(group)).Holds(clusterEnabled, "yes"),
	}
	return described, described.Family != "" && group.Known(parameters)
}
