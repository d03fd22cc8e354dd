package cache

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// This file reads a group's nodes, and the counts and zones that AWS leaves to be derived from them.

// member is one node of a group.
type member struct {
	id, shard, role, zone, outpost string
	endpoint                       *sdk.Endpoint
}

// membersOf lists the nodes by shard, and then by id.
func membersOf(group api.Group) []member {
	var all []member
	for _, shard := range group.NodeGroups {
		for _, node := range shard.NodeGroupMembers {
			if node.CacheClusterId == nil {
				continue // the planner tells nodes apart by id
			}
			all = append(all, member{
				id:       *node.CacheClusterId,
				shard:    aws.StringValue(shard.NodeGroupId),
				role:     aws.StringValue(node.CurrentRole),
				zone:     aws.StringValue(node.PreferredAvailabilityZone),
				outpost:  aws.StringValue(node.PreferredOutpostArn),
				endpoint: node.ReadEndpoint,
			})
		}
	}
	slices.SortFunc(all, func(a, b member) int {
		return cmp.Or(compareShardIDs(a.shard, b.shard), cmp.Compare(a.id, b.id))
	})
	return all
}

func compareShardIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// shardsOf takes members that are sorted by shard. It orders each shard's nodes by how much they
// should stay when it shrinks: the primary, then replicas that an aws_elasticache_cluster added.
func shardsOf(groupID string, all []member) []steps.Shard {
	hasOwnName := func(m member) bool {
		suffix, hasPrefix := strings.CutPrefix(m.id, groupID+"-")
		return !hasPrefix || strings.Trim(suffix, "-0123456789") != ""
	}
	rank := func(m member) int {
		switch {
		case m.role == "primary":
			return 0
		case hasOwnName(m):
			return 1
		}
		return 2
	}
	byRank := func(a, b member) int { return rank(a) - rank(b) }

	var shards []steps.Shard
	for len(all) > 0 {
		shard := steps.Shard{ID: all[0].shard}
		size := slices.IndexFunc(all, func(m member) bool { return m.shard != shard.ID })
		if size < 0 {
			size = len(all)
		}
		for _, m := range slices.SortedStableFunc(slices.Values(all[:size]), byRank) {
			shard.Nodes = append(shard.Nodes, steps.Node{ID: m.id, Zone: m.zone, OwnResource: hasOwnName(m)})
		}
		shards, all = append(shards, shard), all[size:]
	}
	return shards
}

func storeMembers(ctx context.Context, d *resource.Data, group api.ObservedGroup) error {
	all := membersOf(group.Group)
	var unaddressed []string // in cluster mode only each member knows its address
	for _, m := range all {
		if m.endpoint == nil && m.id != aws.StringValue(group.Member.CacheClusterId) {
			unaddressed = append(unaddressed, m.id)
		}
	}
	found, err := api.Clusters.Many(ctx, d.Client, unaddressed)
	if err != nil {
		return err
	}
	found = append(found, group.Member)
	storePendingReboot(d, found...)
	endpoints := map[string]*sdk.Endpoint{}
	for _, cluster := range found {
		endpoints[aws.StringValue(cluster.CacheClusterId)] = api.OrZero(api.At(cluster.CacheNodes, 0)).Endpoint
	}

	blocks := make([]resource.Values, len(all))
	for i, m := range all {
		endpoint := api.OrZero(cmp.Or(m.endpoint, endpoints[m.id]))
		blocks[i] = resource.Block(
			memberID.Is(m.id),
			memberShard.Is(m.shard),
			memberRole.Is(m.role),
			memberAddress.Is(aws.StringValue(endpoint.Address)),
			nodePort.Is(api.Int(endpoint.Port)),
			nodeZone.Is(m.zone),
		)
	}
	d.Store(members.Is(blocks))
	return nil
}

// storeLayout counts a new member once it has its place in a shard, so that a plan made before then
// finds counts and shards that agree.
func storeLayout(d *resource.Data, group api.ObservedGroup, shards []steps.Shard) {
	var zones []string
	for _, shard := range shards {
		zones = append(zones, shard.Zones()...)
	}
	d.Store(
		memberClusters.Is(aws.StringValueSlice(group.MemberClusters)),
		totalNodes.Is(len(zones)),
		oldTotalNodes.Is(len(zones)),
		shardCount.Is(len(shards)),
		replicasPerShard.Is(tellingReplicaCount(d.Change, shards)),
		zoneSet.Is(zones),
		shardBlocks.Is(flattenShards(group, shards, shardBlocks.In(d.New))),
	)
	if d.New.Has(zoneList) && len(shards) == 1 {
		storeZoneList(d, zoneList, zones, totalNodes.In(d.New))
	}
}

// tellingReplicaCount picks, where shards differ, one that departs from the configuration.
func tellingReplicaCount(c resource.Change, shards []steps.Shard) int {
	telling := shards[0]
	if c.WasConfigured(replicasPerShard) && !c.WasConfigured(shardBlocks) {
		departs := func(shard steps.Shard) bool { return len(shard.Nodes)-1 != replicasPerShard.LastApplied(c) }
		telling = shards[max(0, slices.IndexFunc(shards, departs))]
	}
	return len(telling.Nodes) - 1
}

// flattenShards gives node_group_configuration. An earlier block that a shard still fits lends its id
// and the order of its zones, since a failover changes which node is the primary.
func flattenShards(group api.ObservedGroup, shards []steps.Shard, earlier []resource.Values) []resource.Values {
	var layout steps.Layout
	for _, block := range earlier {
		layout.PerShard = append(layout.PerShard, shardGoal(block))
	}
	continued := layout.Continues(shards)
	outposts, slots := map[string]string{}, map[string]string{}
	for _, m := range membersOf(group.Group) {
		outposts[m.id] = m.outpost
	}
	for _, shard := range group.NodeGroups {
		slots[aws.StringValue(shard.NodeGroupId)] = aws.StringValue(shard.Slots)
	}

	var blocks []resource.Values
	for _, shard := range shards {
		before := api.At(earlier, slices.Index(continued, shard.ID))
		zones := arranged(shard.Zones(), primaryZone.In(before), replicaZones.In(before))
		var ofReplicas []string
		for _, node := range shard.Nodes[1:] {
			if outposts[node.ID] != "" {
				ofReplicas = append(ofReplicas, outposts[node.ID])
			}
		}
		blocks = append(blocks, resource.Block(
			shardID.Is(cmp.Or(shardID.In(before), shard.ID)),
			shardSlots.Is(slots[shard.ID]),
			shardReplicas.Is(len(zones)-1),
			primaryZone.Is(zones[0]),
			replicaZones.Is(zones[1:]),
			primaryOutpost.Is(outposts[shard.Nodes[0].ID]),
			replicaOutposts.Is(ofReplicas),
		))
	}
	return blocks
}

// arranged orders a shard's zones as given, as far as they are its zones.
func arranged(live []string, primary string, replicas []string) []string {
	rest := slices.Clone(live)
	take := func(zone string) bool {
		i := slices.Index(rest, zone)
		if i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
		return i >= 0
	}
	var front []string
	if take(primary) {
		front = []string{primary}
	}
	replicas = slices.DeleteFunc(replicas, func(zone string) bool { return !take(zone) })
	if front == nil && len(rest) > 0 {
		front, rest = rest[:1], rest[1:]
	}
	return slices.Concat(front, replicas, rest)
}
