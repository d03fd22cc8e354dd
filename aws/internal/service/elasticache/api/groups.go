package api

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
)

// The statuses that most kinds share.
const (
	StatusAvailable    = "available"
	StatusCreating     = "creating"
	StatusCreateFailed = "create-failed"
	StatusDeleting     = "deleting"
)

// Group is the SDK's type, with the fields that it lacks.
type Group struct {
	*sdk.ReplicationGroup
	NewerGroupFields
}

// Groups finds replication groups.
var Groups = &find.Kind[Group]{
	Noun:     "replication group",
	Status:   groupStatus,
	NotFound: []string{sdk.ErrCodeReplicationGroupNotFoundFault},
	ID:       func(g Group) *string { return g.ReplicationGroupId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]Group, *string, error) {
		var newer newerReply
		out, err := c.ElastiCache().DescribeReplicationGroupsWithContext(ctx, &sdk.DescribeReplicationGroupsInput{
			ReplicationGroupId: id,
			Marker:             marker,
		}, newer.receive)
		found := make([]Group, len(out.ReplicationGroups))
		for i, group := range out.ReplicationGroups {
			found[i] = Group{group, At(newer.Groups, i)}
		}
		return found, out.Marker, err
	},
}

// Clusters finds cache clusters, members of groups included.
var Clusters = &find.Kind[*sdk.CacheCluster]{
	Noun:     "cache cluster",
	Status:   clusterStatus,
	NotFound: []string{sdk.ErrCodeCacheClusterNotFoundFault},
	ID:       func(c *sdk.CacheCluster) *string { return c.CacheClusterId },
	Describe: func(ctx context.Context, c *conn.Client, id, marker *string) ([]*sdk.CacheCluster, *string, error) {
		out, err := c.ElastiCache().DescribeCacheClustersWithContext(ctx, &sdk.DescribeCacheClustersInput{
			CacheClusterId:    id,
			Marker:            marker,
			ShowCacheNodeInfo: aws.Bool(true),
		})
		return out.CacheClusters, out.Marker, err
	},
}

// ObservedGroup is a group with one of its member clusters, which alone show
// its version, parameter group, network and maintenance window.
type ObservedGroup struct {
	Group
	// Member is the primary, where AWS names one. It is nil when the group has no member.
	Member *sdk.CacheCluster
}

// ObserveGroup reads a group as it is now, in two calls.
func ObserveGroup(ctx context.Context, c *conn.Client, id string) (ObservedGroup, error) {
	group, err := Groups.Get(ctx, c, id)
	if err != nil {
		return ObservedGroup{}, err
	}
	for _, memberID := range group.primaryFirst() {
		if member, err := Clusters.Get(ctx, c, memberID); !find.IsNotFound(err) {
			return ObservedGroup{group, member}, err
		}
	}
	return ObservedGroup{Group: group}, nil
}

// PollGroup looks once whether a group, its shards and its members have all
// settled. If not, it says what is still busy.
func PollGroup(ctx context.Context, c *conn.Client, id string) (group ObservedGroup, busy string, err error) {
	if group.Group, err = Groups.Get(ctx, c, id); err != nil {
		return group, "", err
	}
	switch status := aws.StringValue(group.Status); {
	case status == StatusCreateFailed || status == StatusDeleting:
		return group, "", fmt.Errorf("replication group %q has the status %s", id, status)
	case status != StatusAvailable:
		return group, "group is " + status, nil
	case strings.HasSuffix(aws.StringValue(group.AutomaticFailover), "ing"):
		return group, "failover is " + *group.AutomaticFailover, nil
	}
	placed := 0
	for _, shard := range group.NodeGroups {
		if status := aws.StringValue(shard.Status); status != StatusAvailable {
			return group, fmt.Sprintf("shard %s is %s", aws.StringValue(shard.NodeGroupId), status), nil
		}
		placed += len(shard.NodeGroupMembers)
	}
	members, err := Clusters.Many(ctx, c, group.primaryFirst())
	if err != nil {
		return group, "", err
	}
	for _, member := range members {
		if status := aws.StringValue(member.CacheClusterStatus); status != StatusAvailable {
			return group, fmt.Sprintf("member %s is %s", aws.StringValue(member.CacheClusterId), status), nil
		}
	}
	if len(members) == 0 || len(members) != len(group.MemberClusters) || len(members) != placed {
		return group, "the shards and the members do not agree yet", nil
	}
	group.Member = members[0]
	return group, "", nil
}

// SettledGroup waits until a group can be changed, and returns it.
func SettledGroup(ctx context.Context, c *conn.Client, id string) (ObservedGroup, error) {
	return Watch(Groups.Noun, id, func(ctx context.Context) (ObservedGroup, string, error) { return PollGroup(ctx, c, id) }).Settled(ctx)
}

func groupStatus(g Group) string               { return aws.StringValue(g.Status) }
func clusterStatus(c *sdk.CacheCluster) string { return aws.StringValue(c.CacheClusterStatus) }

// DatastoreID returns the id of the global datastore that a group is in, or "".
func (g Group) DatastoreID() string {
	return aws.StringValue(OrZero(g.GlobalReplicationGroupInfo).GlobalReplicationGroupId)
}

// Primary returns the id of the member that takes writes. It is "" in cluster mode, where AWS shows no roles.
func (g Group) Primary() string {
	for _, node := range OrZero(At(g.NodeGroups, 0)).NodeGroupMembers {
		if aws.StringValue(node.CurrentRole) == "primary" {
			return aws.StringValue(node.CacheClusterId)
		}
	}
	return ""
}

// primaryFirst orders the members by how well they stand for the group: a rolling change reaches the primary last.
func (g Group) primaryFirst() []string {
	ids := aws.StringValueSlice(g.MemberClusters)
	if i := slices.Index(ids, g.Primary()); i > 0 {
		ids[0], ids[i] = ids[i], ids[0]
	}
	return ids
}

// IsOn reads a status of automatic failover, and takes one that is being switched as switched.
func IsOn(status *string) bool { return strings.HasPrefix(aws.StringValue(status), "enabl") }
