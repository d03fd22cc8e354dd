package cache

import (
	"context"
	"maps"
	"slices"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/find"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/access"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engineversion"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
	"terraform-provider-elasticache/aws/internal/service/elasticache/subnet"
)

// This file holds what a replacement checks before it deletes a cache. The rules that need no call are in the plan already.

func checkGroupSuccessor(ctx context.Context, s *resource.Succession) {
	c := s.Creation()
	to := groupGoal(c, storedGroup(c))
	checkNetworkOfSuccessor(ctx, s, zonesOf(to), to.MultiAZ)
	api.CheckKey(ctx, s, kmsKey)
	checkPrimaryOfSuccessor(s)

	var target backup.Target
	if s.New.Has(datastoreID) {
		checkSecondary(ctx, s)
	} else {
		target = checkRuntimeOfSuccessor(ctx, s, to, &api.Resizable{ReplicationGroupId: idOf(s.Old)})
		access.CheckFit(ctx, s, userGroups, target.Release)
	}
	groupKeeper().Check(ctx, s, target)
}

func checkClusterSuccessor(ctx context.Context, s *resource.Succession) {
	zones := zonesOfCluster(s.New)
	var target backup.Target
	if s.New.Has(replicaOf) {
		checkReplica(ctx, s, zones)
	} else {
		c := s.Creation()
		checkNetworkOfSuccessor(ctx, s, zones, false)
		to := clusterGoal(c, storedCluster(c))
		target = checkRuntimeOfSuccessor(ctx, s, to, &api.Resizable{CacheClusterId: idOf(s.Old)})
	}
	clusterKeeper().Check(ctx, s, target)
}

func zonesOf(to steps.Goal) (named []string) {
	for _, shard := range to.Shards {
		named = append(named, shard.Zones...)
	}
	return slices.DeleteFunc(named, func(zone string) bool { return zone == "" })
}

func zonesOfCluster(config resource.Values) []string {
	zones := clusterZones.In(config)
	if zone := singleZone(config); zone != "" {
		zones = append(zones, zone)
	}
	return zones
}

func idOf(state resource.Values) *string { return resource.OrNil(resource.ID.In(state)) }

func checkNetworkOfSuccessor(ctx context.Context, s *resource.Succession, zones []string, spreads bool) {
	namesNothing := !s.New.Has(subnetGroup, securityGroupIDs, networkType) && len(zones) == 0
	if isNotWorthACall := s.OnlyAdvises() && namesNothing; isNotWorthACall || !s.New.Known(subnetGroup) {
		return
	}
	place := subnet.PlaceOfGroup(ctx, s, subnetGroup.In(s.New))
	place.CheckZones(s, zones)
	place.CheckNetworkType(s, networkType)
	place.CheckSecurityGroups(ctx, s, securityGroupIDs)
	s.Refuse(spreads && len(place.Zones) == 1, "multi_az_enabled needs two zones or more, but %s has only %s.", place.Name, api.At(place.Zones, 0))
}

// checkRuntimeOfSuccessor returns what the new cache will be able to restore.
func checkRuntimeOfSuccessor(
	ctx context.Context, s *resource.Succession, to steps.Goal, old *api.Resizable,
) backup.Target {
	release := to.Runtime.Release
	if !s.OnlyAdvises() { // these would cost each first plan calls, whatever it names
		checkOffersAndLogs(ctx, s, to, old)
	}
	checkNoFallback(s)

	isEncrypted := release.Engine == engine.Valkey
	if s.New.Has(atRestEncryption) {
		isEncrypted = isTrue(atRestEncryption.In(s.New))
	}
	isInClusterMode, isSure := checkParameterGroupOfSuccessor(ctx, s, to)
	return backup.Target{
		Contents: backup.Contents{
			Release:     release,
			NodeType:    to.Runtime.NodeType,
			ClusterMode: isInClusterMode,
			Tiered:      dataTiering.In(s.New),
			Encrypted:   isEncrypted,
		},
		IsOpen: !isSure || !s.New.Known(engineName, engineVersion, dataTiering, atRestEncryption),
	}
}

func checkOffersAndLogs(ctx context.Context, s *resource.Succession, to steps.Goal, old *api.Resizable) {
	if s.Differs(engineName) || s.Differs(engineVersion) {
		engineversion.CheckOffered(ctx, s, engineVersion, to.Runtime.Release)
	}
	if s.Differs(nodeType) {
		checkNodeTypeExists(ctx, s, old)
	}
	checkLogGroups(ctx, s, to.Logs)
}

// checkParameterGroupOfSuccessor also tells the cluster mode, which a group of the user's own may bring.
func checkParameterGroupOfSuccessor(ctx context.Context, s *resource.Succession, to steps.Goal) (isInClusterMode, isSure bool) {
	modeIsKnown := s.New.Known(clusterMode, shardCount, shardBlocks)
	modeIsAskedFor := s.New.Has(clusterMode) || len(to.Shards) > 1
	name, release := parameterGroup.In(s.New), to.Runtime.Release
	group := parameter.Describe(name, resource.First(s.Named(ctx, parameterGroup)))
	if group.Family == "" || !group.HasValues {
		leavesNoDoubt := modeIsAskedFor || !s.New.Has(parameterGroup)
		return isClustered(to.Mode), modeIsKnown && leavesNoDoubt
	}

	mayInheritVersion := restoresSnapshot(s.New)
	if release.Version.IsZero() && s.New.Known(engineName, engineVersion) && !mayInheritVersion {
		release = engineversion.Default(ctx, s, release.Engine)
	}
	misfit := group.Misfit(release)
	s.Refuse(s.New.Known(engineName) && misfit != "", "%s", misfit)

	isCluster := to.Mode == ""
	s.Refuse(group.ClusterMode && isCluster, "parameter_group_name %q has cluster-enabled = yes, which a single node cannot have.", name)
	misfit = group.ModeMisfit(isClustered(to.Mode))
	s.Refuse(modeIsKnown && modeIsAskedFor && !isCluster && misfit != "", "%s", misfit)
	turnsFailoverOff := s.New.Has(failover) && s.New.Known(failover) && !failover.In(s.New)
	s.Refuse(group.ClusterMode && turnsFailoverOff,
		"parameter_group_name %q brings cluster mode, which needs automatic_failover_enabled = true.", name)
	s.Refuse(!group.ClusterMode && to.Failover && s.New.Known(sizeArguments...) && to.Shards[0].Nodes < 2 && !modeIsAskedFor,
		"automatic_failover_enabled needs a replica, since parameter_group_name %q does not bring cluster mode.", name)
	return group.ClusterMode, true
}

func restoresSnapshot(config resource.Values) bool {
	return config.Has(snapshotName) || backup.RestoreOnReplace.In(config)
}

func checkNoFallback(s *resource.Succession) {
	inUse := parameterGroup.In(s.Old)
	hasOwn := engine.IsOwnGroup(inUse) && !engine.IsGeneratedGroup(inUse) && !s.HalfMade()
	s.Refuse(hasOwn && !s.New.Has(parameterGroup), "parameter_group_name is left out, so the new cache would not have the parameter "+
		"group %s but a default one, whose settings may evict keys. Name the group that it is to have.", inUse)
}

// checkNodeTypeExists has no list of all node types to go by. It takes one as real if it can be reserved, or if the old
// cache could be resized to it.
func checkNodeTypeExists(ctx context.Context, s *resource.Succession, old *api.Resizable) {
	wanted, client := nodeType.In(s.New), s.Client.ElastiCache()
	offered, err := client.DescribeReservedCacheNodesOfferingsWithContext(ctx, &sdk.DescribeReservedCacheNodesOfferingsInput{CacheNodeType: &wanted})
	if len(offered.ReservedCacheNodesOfferings) > 0 {
		return
	}
	if err != nil && !api.IsInvalid(err) && !conn.IsCode(err, sdk.ErrCodeReservedCacheNodesOfferingNotFoundFault) {
		s.GoOnWithout("the node type "+wanted, err)
		return
	}
	var targets []string
	if s.Old.Exists() {
		targets = api.ResizeTargets(ctx, s.OldClient, old)
	}
	s.Warn(len(targets) == 0, "AWS offers no reservation of the node_type %s in %s, and may refuse the create.", wanted, s.Client.Region)
	s.Refuse(len(targets) > 0 && !slices.Contains(targets, wanted), "node_type %s is not one that AWS offers in %s.", wanted, s.Client.Region)
}

// checkLogGroups only warns, since AWS may take the create and report the delivery as failed.
func checkLogGroups(ctx context.Context, s *resource.Succession, wanted logs) {
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		log := wanted[name]
		if log.DestinationType != sdk.DestinationTypeCloudwatchLogs || log.Destination == "" || logsIn(s.Old)[name] == log {
			continue
		}
		_, isAbsent := s.Peek(ctx, "aws_cloudwatch_log_group", log.Destination)
		s.Warn(isAbsent, "log_delivery_configuration names the log group %q, which does not exist yet. Without it the create fails.", log.Destination)
	}
}

func checkSecondary(ctx context.Context, s *resource.Succession) {
	datastore := resource.First(s.Named(ctx, datastoreID))
	if !datastore.Exists() {
		return
	}
	live, err := global.Find(ctx, s.Client, datastoreID.In(s.New))
	if find.IsNotFound(err) || !s.Answered("the global datastore", err) {
		return
	}
	refusal := resource.Join(lackingEncryption(s.New, live), global.CheckRoom(live, s.Client.Region, resource.ID.In(s.Old), s.OldClient.Region))
	s.Refuse(refusal != nil, "%s: %v.", datastoreID.Name, refusal)
}

func checkReplica(ctx context.Context, s *resource.Succession, zones []string) {
	group := resource.First(s.Named(ctx, replicaOf))
	if !group.Exists() {
		return
	}
	id := replicaOf.In(s.New)
	s.Refuse(isClustered(clusterMode.In(group)), "replication_group_id %q is in cluster mode, and takes no aws_elasticache_cluster.", id)
	s.Refuse(replicaOf.In(s.Old) != id && totalNodes.In(group) >= steps.MaxShardNodes,
		"replication_group_id %q has the %d nodes that AWS allows.", id, steps.MaxShardNodes)
	s.Refuse(tlsEnabled.In(s.New) && group.Known(tlsEnabled) && !tlsEnabled.In(group), "%s.", noTLSToInherit)
	if len(zones) > 0 && group.Known(subnetGroup) {
		subnet.PlaceOfGroup(ctx, s, subnetGroup.In(group)).CheckZones(s, zones)
	}
}
