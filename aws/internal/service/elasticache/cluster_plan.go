package elasticache

import (
	"cmp"
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

const (
	// spreadZone is what AWS gives as the zone of a cluster that has several.
	spreadZone        = "multiple"
	maxMemcachedNodes = 60
	clusterZones      = "preferred_availability_zones"
)

var (
	inheritedFromGroup = []string{
		"auto_minor_version_upgrade", "engine", "engine_version", "ip_discovery", "maintenance_window", "network_type", "node_type",
		"num_cache_nodes", "parameter_group_name", "port", "security_group_ids", "snapshot_window", "subnet_group_name", "transit_encryption_enabled",
	}
	// leftToGroup are inherited too, but AWS does not fill them in, so a replica's state has none.
	leftToGroup       = []string{"log_delivery_configuration", "notification_topic_arn", "snapshot_retention_limit"}
	clusterPlacements = []string{"availability_zone", "az_mode", "num_cache_nodes", clusterZones}
)

// storedCluster reads a cluster from state.
func storedCluster(state attr.Object) update.Cache {
	c := storedCache(state)
	var shard update.Shard
	for _, node := range state.Blocks("cache_nodes") {
		shard.Nodes = append(shard.Nodes, update.Node{ID: node.String("id"), Zone: node.String("availability_zone")})
	}
	c.Shards = []update.Shard{shard}
	if c.Running.Engine == engine.Memcached {
		c.Running.Nodes, c.Queued.Nodes = len(shard.Nodes), state.Int("num_cache_nodes")
	}
	return c
}

// clusterGoal lays the arguments that change over a cluster.
func clusterGoal(c attr.Change, from update.Cache) update.Goal {
	to := cacheGoal(c, from)
	to.Runtime.ParameterGroup = wantedParameterGroup(c, from, to)
	// A queued node count may have to be sent again, and then needs its zones.
	if to.Runtime.Engine != engine.Memcached || !c.Creating() && !c.Changes(clusterPlacements...) && from.Queued.Nodes == from.Running.Nodes {
		return to
	}
	zones := foldedList(c.New, clusterZones)
	if !c.Config.Has(clusterZones) {
		zones = nil
	}
	if given(c, "num_cache_nodes") {
		to.Runtime.Nodes = c.New.Int("num_cache_nodes")
	}
	to.Runtime.Nodes = cmp.Or(to.Runtime.Nodes, len(zones), 1)
	to.SpreadNodes = c.Config.Has("az_mode") && c.New.Folded("az_mode") == sdk.AZModeCrossAz
	if zone := c.New.Folded("availability_zone"); zones == nil && c.Config.Has("availability_zone") && zone != "" && zone != spreadZone && !to.SpreadNodes {
		zones = slices.Repeat([]string{zone}, to.Runtime.Nodes)
	}
	to.Shards = update.Layout{NodesPerShard: to.Runtime.Nodes, Zones: zones}.Resolve(from.Shards)
	return to
}

type clusterPlan struct{ *cachePlan }

func planCluster(fields map[string]*schema.Schema) schema.CustomizeDiffFunc {
	return func(ctx context.Context, d *schema.ResourceDiff, meta any) error {
		p := clusterPlan{newCachePlan(ctx, d, fields)}
		from := storedCluster(p.Old)
		p.replaceOn("replication_group_id", "preferred_outpost_arn")
		p.leaveUnlisted(clusterZones)
		if p.New.Has("replication_group_id") {
			return p.planReplica()
		}
		p.settleVersion(from)
		p.replaceOn("engine", "network_type", "port", "subnet_group_name", "transit_encryption_enabled")
		if from.Running.Engine != engine.Memcached {
			p.replaceOn("availability_zone")
			if zones := foldedList(p.New, clusterZones); p.Sets(clusterZones) && !p.Creating() && !update.ZonesFit(zones, from.Shards[0].Zones()) {
				p.replaceOn(clusterZones)
			}
		}
		to := clusterGoal(p.Change, from)
		// Valkey is refused before it could cost a Redis node its data.
		if to.Runtime.Engine != engine.Valkey && p.replaced("cluster_id", from, to) {
			return nil
		}
		p.check(from, to)
		if err := p.verdict(); err != nil || p.Creating() {
			return err
		}
		o := p.foresee(from, to)
		return customdiff.Sequence(p.sharedUnknowns(from, to, o), p.unknowns(from, to, o))(ctx, d, meta)
	}
}

func (p clusterPlan) planReplica() error {
	const owner = "its replication group (replication_group_id)"
	p.inherit(owner, inheritedFromGroup...)
	for _, key := range slices.Concat(leftToGroup, []string{"snapshot_arns", "snapshot_name"}) {
		if p.Config.Has("replication_group_id") {
			p.problems.Refuse(!attr.IsZero(p.Config.Value(key)), key, "%s is decided by %s; set it there", key, owner)
		} else { // a lone node that was made a group's primary outside
			p.keep(key)
		}
	}
	p.replaceOn("availability_zone")
	if !p.Creating() && update.ZonesFit(foldedList(p.New, clusterZones), []string{p.Old.Folded("availability_zone")}) {
		p.keep(clusterZones)
	}
	p.replaceOn(clusterZones)
	if protocol.Replacing(p.ctx) {
		return nil
	}
	return p.verdict()
}

func (p clusterPlan) check(from update.Cache, to update.Goal) {
	p.checkShared(from, to)
	p.problems = append(p.problems, update.CheckCache(to)...)
	const placements = "engine availability_zone az_mode num_cache_nodes preferred_availability_zones"
	memcached, tls := to.Runtime.Engine == engine.Memcached, p.New.Bool("transit_encryption_enabled")
	nodes, mode := cmp.Or(to.Runtime.Nodes, p.New.Int("num_cache_nodes"), 1), p.Config.Folded("az_mode")
	zones := foldedList(p.Config, clusterZones)
	refuse := p.problems.Refuse

	refuse(p.Creating() && (!p.Config.Has("engine") || !p.Config.Has("node_type")), "engine node_type", "engine and node_type are required, unless replication_group_id is set")
	refuse(to.Runtime.Engine == engine.Valkey, "engine", `engine "valkey" runs only in a group; use aws_elasticache_replication_group`)
	refuse(tls && !memcached, "engine transit_encryption_enabled", "transit_encryption_enabled works on a Redis node only in a group; use aws_elasticache_replication_group")
	refuse(tls && memcached && to.Runtime.Version.Below("1.6.12"), "engine_version transit_encryption_enabled", "transit_encryption_enabled needs engine_version 1.6.12 or later")
	refuse(!memcached && nodes > 1, placements, "num_cache_nodes must be 1 for Redis; for replicas use aws_elasticache_replication_group")
	p.problems.Doubt(nodes > maxMemcachedNodes, placements, "num_cache_nodes is above the default quota of %d.", maxMemcachedNodes)
	for _, key := range []string{"final_snapshot_identifier", "snapshot_arns", "snapshot_name", "snapshot_retention_limit", "snapshot_window"} {
		refuse(memcached && !attr.IsZero(p.Config.Value(key)), "engine "+key, "%s needs Redis: a Memcached cluster has no snapshots", key)
	}
	refuse(p.Creating() && p.New.Has("outpost_mode") && !p.New.Has("preferred_outpost_arn"), "outpost_mode", "outpost_mode needs preferred_outpost_arn")

	refuse(p.Creating() && mode == sdk.AZModeCrossAz && nodes == 1, placements, `az_mode "cross-az" needs num_cache_nodes of 2 or more`)
	refuse(p.Creating() && len(zones) > 0 && len(zones) != nodes, placements,
		"preferred_availability_zones has %d zones for %d nodes (num_cache_nodes); give one for each node", len(zones), nodes)
	zone := p.Config.Folded("availability_zone")
	refuse(zone != "" && zone != spreadZone && slices.ContainsFunc(zones, func(other string) bool { return other != zone }), placements,
		"availability_zone and preferred_availability_zones disagree; keep one")
	refuse(p.Creating() && zone != "" && zone != spreadZone && mode == sdk.AZModeCrossAz, placements, `availability_zone puts all nodes in one zone, but az_mode is "cross-az"; keep one`)
	if mode == sdk.AZModeSingleAz {
		if len(to.Shards[0].Zones) < nodes {
			zones = slices.Concat(zones, at(from.Shards, 0).Zones()[:min(nodes, len(at(from.Shards, 0).Nodes))])
		} else {
			zones = to.Shards[0].Zones
		}
		if spread := isSpread(zones); spread && !p.edited("az_mode") && !p.Changes("num_cache_nodes") && !p.Config.Has(clusterZones) {
			p.keep("az_mode") // spread by someone else
		} else {
			refuse(spread, placements, `az_mode is "single-az", but the nodes are in several zones; use "cross-az", or set availability_zone to move them`)
		}
	}
}

func isSpread(zones []string) bool {
	return slices.ContainsFunc(zones, func(zone string) bool { return zone != zones[0] })
}

func (p clusterPlan) unknowns(from update.Cache, to update.Goal, o update.Outcome) schema.CustomizeDiffFunc {
	open := p.anyUnknown(clusterPlacements...) && from.Running.Engine == engine.Memcached
	nodes := o.Nodes || open
	if !nodes && from.Queued.Nodes == to.Runtime.Nodes {
		p.keep(clusterZones, "availability_zone")
	}
	if !p.Old.Has(clusterZones) && !p.Config.Has(clusterZones) {
		p.keep(clusterZones) // as at creation
	}
	if nodes && to.SpreadNodes || !nodes && p.Changes("availability_zone") {
		p.leaveToAWS("availability_zone")
	}
	zones := at(o.End.Shards, 0).Zones()
	moves := open || nodes && (to.SpreadNodes || isSpread(from.Shards[0].Zones()) || len(to.Shards[0].Zones) > 0 && !update.ZonesFit(zones, slices.Repeat(from.Shards[0].Zones(), len(zones))))
	return customdiff.Sequence(
		lifecycle.UnknownIf(nodes, "cache_nodes"),
		lifecycle.UnknownIf(nodes && p.Old.Has(clusterZones), clusterZones),
		lifecycle.UnknownIf(moves, "availability_zone", "az_mode"),
	)
}
