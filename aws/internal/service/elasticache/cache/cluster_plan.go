package cache

import (
	"cmp"
	"context"
	"slices"
	"strings"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// maxMemcachedNodes is the default quota.
const maxMemcachedNodes = 60

const zonesFitNotice = "preferred_availability_zones fits where the nodes are, so no node moves."

func clusterOwner(p *resource.Plan) resource.Owner {
	if isMember(p, replicaOf) {
		return itsGroup
	}
	return ""
}

func planCluster(ctx context.Context, p *resource.Plan) error {
	leaveUnlisted(p, clusterZones)
	from := storedCluster(p.Change)
	if from.Running.Engine != engine.Memcached {
		fixZone(p)
	}
	lacksOutpost := p.Creating() && p.Configured(outpostMode) && !p.Configured(outpost)
	p.About(outpostMode).Refuse(lacksOutpost, "outpost_mode needs preferred_outpost_arn")
	if isMember(p, replicaOf) {
		planReplica(p)
		return nil
	}
	keepNewerRelease(p, from)
	to := clusterGoal(p.Change, from)
	replaceRuntime(p, from, to)
	if p.Replacing() {
		return nil
	}
	planWindows(p)
	checkCache(p, from, to)
	checkClusterEngine(p, to)
	clusterKeeper().Plan(p)
	checkPlacement(p, from, to)
	if p.Creating() {
		return nil
	}
	expectOfCluster(p, from, to, foresee(p, ofCluster, from, to))
	return checkNeighbours(ctx, p, &api.Resizable{CacheClusterId: idOf(p.Old)}, from, to)
}

// fixZone is for a single Redis node, which cannot move.
func fixZone(p *resource.Plan) {
	if p.Creating() {
		return
	}
	if p.New.Known(clusterZones) && steps.ZonesFit(clusterZones.In(p.New), []string{clusterZone.In(p.Old)}) {
		if len(clusterZones.In(p.New)) > 1 && p.Edited(clusterZones) {
			p.Warn(zonesFitNotice)
		}
		p.Keep(clusterZones)
	}
	p.Fix(clusterZone, clusterZones)
}

func planReplica(p *resource.Plan) {
	p.About(clusterZones).Refuse(p.Creating() && len(clusterZones.In(p.Config)) > 1,
		"a replica is one node, so preferred_availability_zones can hold only one zone")
	for _, s := range slices.Concat(leftToGroup, resource.Arguments{snapshotARNs, snapshotName}).Specs() {
		if p.Configured(replicaOf) {
			p.About(s).Refuse(p.Config.NonZero(s), "%s is decided by %s; set it there", s.Name, itsGroup)
			continue
		}
		// It is a lone node that was made a group's primary outside.
		if s.Changes == resource.Now && p.Changes(s) {
			p.Warn("%s has no effect: it is decided by %s.", s.Name, itsGroup)
		}
		p.Keep(s)
	}
}

func checkClusterEngine(p *resource.Plan, to steps.Goal) {
	isMemcached, hasTLS := to.Runtime.Engine == engine.Memcached, tlsEnabled.In(p.New)
	rule := p.About(engineName)
	namesBoth := p.Configured(engineName) && p.Configured(nodeType)
	rule.And(nodeType).Refuse(p.Creating() && !namesBoth, "engine and node_type are required, unless replication_group_id is set")
	rule.Refuse(to.Runtime.Engine == engine.Valkey, `engine "valkey" runs only in a group; use aws_elasticache_replication_group`)
	rule.And(tlsEnabled).Refuse(hasTLS && !isMemcached,
		"transit_encryption_enabled works on a Redis node only in a group; use aws_elasticache_replication_group")
	p.About(engineVersion, tlsEnabled).Refuse(hasTLS && isMemcached && to.Runtime.Version.Below("1.6.12"),
		"transit_encryption_enabled needs engine_version 1.6.12 or later")
	p.About(nodeType).Warn(strings.Contains(to.Runtime.NodeType, ".r6gd."),
		"node_type %s tiers data, which is known to work only in a group; AWS may refuse it.", to.Runtime.NodeType)
	aboutSnapshots := resource.Arguments{finalSnapshot, backup.RestoreOnReplace, snapshotARNs, snapshotName, snapshotRetention, snapshotWindow}
	for _, s := range aboutSnapshots.Specs() {
		rule.And(s).Refuse(isMemcached && p.Config.NonZero(s), "%s needs Redis: a Memcached cluster has no snapshots", s.Name)
	}
}

func checkPlacement(p *resource.Plan, from steps.Cache, to steps.Goal) {
	rule := p.About(placementArguments...).And(engineName)
	nodes := cmp.Or(to.Runtime.Nodes, nodeCount.In(p.New), 1)
	zone, zones, mode := singleZone(p.Config), clusterZones.In(p.Config), zoneMode.In(p.Config)

	rule.Refuse(to.Runtime.Engine != engine.Memcached && nodes > 1,
		"num_cache_nodes must be 1 for Redis; for replicas use aws_elasticache_replication_group")
	rule.Warn(nodes > maxMemcachedNodes, "num_cache_nodes is above the default quota of %d.", maxMemcachedNodes)
	isElsewhere := func(other string) bool { return other != zone }
	rule.Refuse(zone != "" && slices.ContainsFunc(zones, isElsewhere), "availability_zone and preferred_availability_zones disagree; keep one")
	if mode == sdk.AZModeSingleAz {
		checkSingleZone(p, from, to, nodes)
	}
	if !p.Creating() {
		return
	}
	rule.Refuse(mode == sdk.AZModeCrossAz && nodes == 1, `az_mode "cross-az" needs num_cache_nodes of 2 or more`)
	rule.Refuse(mode == sdk.AZModeCrossAz && zone != "", `availability_zone puts all nodes in one zone, but az_mode is "cross-az"; keep one`)
	rule.Refuse(len(zones) > 0 && len(zones) != nodes,
		"preferred_availability_zones has %d zones for %d nodes (num_cache_nodes); give one for each node", len(zones), nodes)
}

func checkSingleZone(p *resource.Plan, from steps.Cache, to steps.Goal, nodes int) {
	zones := to.Shards[0].Zones
	if len(zones) < nodes { // the rest stay where they are
		live := from.Shards[0].Zones()
		zones = slices.Concat(clusterZones.In(p.Config), live[:min(nodes, len(live))])
	}
	if !steps.IsSpread(zones) {
		return
	}
	spreadByOthers := !p.Changes(nodeCount) && !p.Configured(clusterZones) && p.KeepUnlessEdited("", zoneMode)
	p.About(placementArguments...).Refuse(!spreadByOthers,
		`az_mode is "single-az", but the nodes are in several zones; use "cross-az", or set availability_zone to move them`)
}

func expectOfCluster(p *resource.Plan, from steps.Cache, to steps.Goal, outcome steps.Outcome) {
	placementIsOpen := from.Running.Engine == engine.Memcached && p.Unknown(placementArguments...)
	changesNow, changesAtAll := outcome.Nodes || placementIsOpen, from.Queued.Nodes != to.Runtime.Nodes
	live := from.Shards[0].Zones()
	if !changesNow && !changesAtAll {
		keepPlacement(p, live)
	}
	p.Expect(nodesChange, changesNow)
	expectOfReboots(p, outcome.Roles)
	p.Expect(totalChanges, changesAtAll || placementIsOpen)
	p.Expect(zoneListChanges, changesNow && p.Old.Has(clusterZones))
	if placementIsOpen && p.Changes(clusterZones) {
		p.MarkUnknown(clusterZones) // it may turn out to move no node
	}

	// availability_zone shows where the nodes are, which is then not where it says.
	asksForSpread := to.SpreadNodes || p.Unknown(zoneMode)
	mayBeSpread := changesNow && asksForSpread
	endsLater := !changesNow || outcome.End.Running.Nodes != outcome.End.Queued.Nodes
	mayEndLater := endsLater || placementIsOpen
	mayMoveLater := mayEndLater && p.Changes(clusterZone)
	if mayBeSpread || mayMoveLater {
		p.MarkUnknown(clusterZone)
	}

	reachesNewZone := slices.ContainsFunc(to.Shards[0].Zones, func(zone string) bool { return !slices.Contains(live, zone) })
	involvesSeveralZones := to.SpreadNodes || steps.IsSpread(live) || reachesNewZone
	p.Expect(spreadChanges, placementIsOpen)
	p.Expect(spreadChanges, changesNow && involvesSeveralZones)
}

// keepPlacement drops the differences that move no node, and says so for an edit.
func keepPlacement(p *resource.Plan, live []string) {
	isIdleEdit := func(argument resource.Argument) bool { return p.Changes(argument) && p.Edited(argument) }
	if p.Changes(zoneMode) && !p.Adopted() && zoneMode.In(p.New) == sdk.AZModeCrossAz && !steps.IsSpread(live) {
		p.Warn(`az_mode "cross-az" steers only new nodes. Those that there are stay in %s; `+
			"to move some, set preferred_availability_zones.", api.At(live, 0))
	}
	if isIdleEdit(clusterZones) {
		p.Warn(zonesFitNotice)
	}
	if isIdleEdit(clusterZone) {
		p.Warn("availability_zone has no effect here, so no node moves.")
	}
	p.Keep(clusterZones, clusterZone)
}
