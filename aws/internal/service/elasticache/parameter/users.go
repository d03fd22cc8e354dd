package parameter

import (
	"context"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// This file finds the caches that use a parameter group.

var clustersOfRegion = &resource.Question[api.Holders]{
	Read: func(ctx context.Context, c *conn.Client, _ string) (api.Holders, error) {
		return api.LiveClusters(ctx, c)
	},
}

// usersInPlan gives none if the clusters cannot be listed.
func usersInPlan(ctx context.Context, by resource.Asker, name string) api.Holders {
	all, _ := clustersOfRegion.Ask(ctx, by, "")
	return all.Where(runsOn(name))
}

func runsOn(name string) func(*sdk.CacheCluster) bool {
	return func(cluster *sdk.CacheCluster) bool {
		return aws.StringValue(api.OrZero(cluster.CacheParameterGroup).CacheParameterGroupName) == name
	}
}

// queuedFamily is the other family to which an upgrade takes a cluster at its maintenance window, or "".
// AWS does not show which group of that family.
func queuedFamily(cluster *sdk.CacheCluster) string {
	familyOf := func(text *string) string {
		version := engine.Lenient(aws.StringValue(text))
		return engine.Release{Engine: engine.Of(version), Version: version}.Family()
	}
	if queued := familyOf(api.OrZero(cluster.PendingModifiedValues).EngineVersion); queued != familyOf(cluster.EngineVersion) {
		return queued
	}
	return ""
}
