package elasticache

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
)

const (
	statusAvailable    = "available"
	statusCreating     = "creating"
	statusCreateFailed = "create-failed"
	statusDeleting     = "deleting"
)

// replicationGroup is the SDK's type, with the fields that it lacks.
type replicationGroup struct {
	*sdk.ReplicationGroup
	newerGroupFields
}

var groups = &find.Kind[replicationGroup]{
	Noun:     "replication group",
	Status:   groupStatus,
	NotFound: []string{sdk.ErrCodeReplicationGroupNotFoundFault},
	ID:       func(g replicationGroup) *string { return g.ReplicationGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]replicationGroup, *string, error) {
		var newer newerReply
		out, err := c.ElastiCache().DescribeReplicationGroupsWithContext(ctx, &sdk.DescribeReplicationGroupsInput{ReplicationGroupId: id, Marker: marker}, newer.receive)
		found := make([]replicationGroup, len(out.ReplicationGroups))
		for i, group := range out.ReplicationGroups {
			found[i] = replicationGroup{group, at(newer.Groups, i)}
		}
		return found, out.Marker, err
	},
}

var clusters = &find.Kind[*sdk.CacheCluster]{
	Noun:     "cache cluster",
	Status:   clusterStatus,
	NotFound: []string{sdk.ErrCodeCacheClusterNotFoundFault},
	ID:       func(c *sdk.CacheCluster) *string { return c.CacheClusterId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.CacheCluster, *string, error) {
		out, err := c.ElastiCache().DescribeCacheClustersWithContext(ctx, &sdk.DescribeCacheClustersInput{CacheClusterId: id, Marker: marker, ShowCacheNodeInfo: aws.Bool(true)})
		return out.CacheClusters, out.Marker, err
	},
}

// observedGroup is a group with one of its member clusters, which alone show
// its version, parameter group, network and maintenance window.
type observedGroup struct {
	replicationGroup
	// member is nil when the group has none.
	member *sdk.CacheCluster
}

// observeGroup reads a group as it is now, in two calls.
func observeGroup(ctx context.Context, c *conn.Client, id string) (observedGroup, error) {
	group, err := groups.Get(ctx, c, id)
	if err != nil {
		return observedGroup{}, err
	}
	for _, memberID := range group.MemberClusters {
		if member, err := clusters.Get(ctx, c, aws.StringValue(memberID)); !find.IsNotFound(err) {
			return observedGroup{group, member}, err
		}
	}
	return observedGroup{replicationGroup: group}, nil
}

// pollGroup looks once whether a group, its shards and its members have all
// settled. If not, it says what is still busy.
func pollGroup(ctx context.Context, c *conn.Client, id string) (group observedGroup, busy string, err error) {
	if group.replicationGroup, err = groups.Get(ctx, c, id); err != nil {
		return group, "", err
	}
	switch status := aws.StringValue(group.Status); {
	case status == statusCreateFailed || status == statusDeleting:
		return group, "", fmt.Errorf("replication group %q has the status %s", id, status)
	case status != statusAvailable:
		return group, "group is " + status, nil
	case strings.HasSuffix(aws.StringValue(group.AutomaticFailover), "ing"):
		return group, "failover is " + *group.AutomaticFailover, nil
	}
	placed := 0
	for _, shard := range group.NodeGroups {
		if status := aws.StringValue(shard.Status); status != statusAvailable {
			return group, fmt.Sprintf("shard %s is %s", aws.StringValue(shard.NodeGroupId), status), nil
		}
		placed += len(shard.NodeGroupMembers)
	}
	members, err := clusters.Many(ctx, c, aws.StringValueSlice(group.MemberClusters))
	if err != nil {
		return group, "", err
	}
	for _, member := range members {
		if status := aws.StringValue(member.CacheClusterStatus); status != statusAvailable {
			return group, fmt.Sprintf("member %s is %s", aws.StringValue(member.CacheClusterId), status), nil
		}
	}
	if len(members) == 0 || len(members) != len(group.MemberClusters) || len(members) != placed {
		return group, "the shards and the members do not agree yet", nil
	}
	group.member = members[0]
	return group, "", nil
}

// settledGroup waits until a group can be changed, and returns it.
func settledGroup(ctx context.Context, c *conn.Client, id string) (observedGroup, error) {
	return watch(groups.Noun, id, func(ctx context.Context) (observedGroup, string, error) { return pollGroup(ctx, c, id) }).Settled(ctx)
}

func groupStatus(g replicationGroup) string    { return aws.StringValue(g.Status) }
func clusterStatus(c *sdk.CacheCluster) string { return aws.StringValue(c.CacheClusterStatus) }
