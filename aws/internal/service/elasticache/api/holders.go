package api

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// This file finds the caches that keep an object from being changed or deleted. AWS's refusals do not name them.

// Holders are cache clusters, members of groups included.
type Holders []*sdk.CacheCluster

// LiveClusters lists those of a region that are not being deleted.
func LiveClusters(ctx context.Context, c *conn.Client) (Holders, error) {
	all, err := Clusters.All(ctx, c)
	return slices.DeleteFunc(all, Clusters.IsLeaving), err
}

// RestingClusters lists those that are available, and so are not about to let go of anything. It gives none if it cannot list.
func RestingClusters(ctx context.Context, c *conn.Client) Holders {
	live, _ := resource.ReadOptional(ctx, func(ctx context.Context) (Holders, error) { return LiveClusters(ctx, c) })
	return live.Where(IsResting)
}

// IsResting reports whether nothing is being done to a cluster.
func IsResting(cluster *sdk.CacheCluster) bool { return Clusters.Status(cluster) == StatusAvailable }

// Where returns those that pass a test.
func (h Holders) Where(passes func(*sdk.CacheCluster) bool) Holders {
	return slices.DeleteFunc(slices.Clone(h), func(cluster *sdk.CacheCluster) bool { return !passes(cluster) })
}

// Names names each cache once: a member goes by its group.
func (h Holders) Names() []string {
	var names []string
	for _, cluster := range h {
		if group := aws.StringValue(cluster.ReplicationGroupId); group != "" {
			names = append(names, NameOf(Groups.Noun, group))
		} else {
			names = append(names, NameOf(Clusters.Noun, aws.StringValue(cluster.CacheClusterId)))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (h Holders) String() string { return sentence.Few(h.Names()) }

// NameOf is how a message calls an object.
func NameOf(noun, id string) string { return fmt.Sprintf("the %s %q", noun, id) }

// RestingServerless names those of some serverless caches that are available, and pass a test.
func RestingServerless(caches []ServerlessCache, passes func(ServerlessCache) bool) (names []string) {
	for _, cache := range caches {
		if ServerlessCaches.Status(cache) == StatusAvailable && passes(cache) {
			names = append(names, NameOf(ServerlessCaches.Noun, aws.StringValue(cache.ServerlessCacheName)))
		}
	}
	return names
}
