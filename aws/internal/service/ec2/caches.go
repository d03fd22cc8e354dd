package ec2

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
)

// heldByCaches tells the network interfaces of a live cache, which stay, from those of a deleted one, which linger.
// What it may not read counts as lingering.
func heldByCaches(ctx context.Context, d *resource.Data, usesIt *ec2.Filter) error {
	interfaces, _ := someInterfaces(ctx, d.Client, usesIt)
	if len(interfaces) == 0 {
		return nil
	}
	var owners []string
	for _, found := range interfaces {
		owner, isOfCache := strings.CutPrefix(aws.StringValue(found.Description), "ElastiCache ")
		if isID := api.StandardName(api.MaxNameLength)(owner) == nil; isOfCache && isID {
			owners = append(owners, owner)
		}
	}
	clusters, _ := api.Clusters.Many(ctx, d.Client, owners)
	holders := api.Holders(clusters).Where(api.IsResting).Where(func(cluster *elasticache.CacheCluster) bool { return mayStillUse(cluster, d.ID()) })

	serverless, _ := api.ServerlessCaches.All(ctx, d.Client) // whose interfaces are those of a VPC endpoint, and do not name it
	names := append(holders.Names(), api.RestingServerless(serverless, func(cache api.ServerlessCache) bool {
		return slices.Contains(aws.StringValueSlice(slices.Concat(cache.SubnetIds, cache.SecurityGroupIds)), d.ID())
	})...)
	if len(names) == 0 {
		return nil
	}
	advice := "Keep it until the cache is deleted or replaced"
	if isSecurityGroup(d.ID()) {
		advice = "Take it off the cache first: in an apply of its own, or with create_before_destroy on this security group"
	}
	return fmt.Errorf("it is in use by %s. %s", sentence.Few(names), advice)
}

func isSecurityGroup(id string) bool { return strings.HasPrefix(id, "sg-") }

// mayStillUse allows for an interface that trails a change of security groups.
func mayStillUse(cluster *elasticache.CacheCluster, id string) bool {
	isIt := func(group *elasticache.SecurityGroupMembership) bool {
		return aws.StringValue(group.SecurityGroupId) == id
	}
	return !isSecurityGroup(id) || slices.ContainsFunc(cluster.SecurityGroups, isIt)
}
