package cache

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// maxGroupNodes is the default quota, which AWS can raise to 500.
const maxGroupNodes = 90

func checkGroup(p *resource.Plan, from steps.Cache, to steps.Goal) {
	if p.Creating() && ownGroupMayBringClusterMode(p, to) {
		to.Mode = steps.ModeEnabled
	}
	checkCache(p, from, to)
	checkZoneArguments(p, to)

	var shards []steps.Shard // as they will end
	if p.Creating() {
		shards = placedShards(to)
		checkNewGroup(p, to)
	} else {
		_, end := steps.Plan(from, to)
		shards = end.Shards
		checkMigration(p, from, to)
		checkAccessChange(p, from, to)
		checkMemberMove(p, from, to)
	}
	if p.Creating() && p.Configured(datastoreID) {
		return // the rest depends on what it inherits
	}
	checkSize(p, to)
	checkResilience(p, from, to, shards)
	checkAccessRules(p, to)
	checkDataTiering(p, to)
}

func ownGroupMayBringClusterMode(p *resource.Plan, to steps.Goal) bool {
	return engine.IsOwnGroup(to.Runtime.ParameterGroup) && to.Failover && !p.Configured(clusterMode, totalNodes, oldTotalNodes)
}

// placedShards returns the new shards whose zones are all known.
func placedShards(to steps.Goal) (placed []steps.Shard) {
	for _, goal := range to.Shards {
		if len(goal.Zones) != goal.Nodes {
			continue
		}
		var shard steps.Shard
		for _, zone := range goal.Zones {
			shard.Nodes = append(shard.Nodes, steps.Node{Zone: zone})
		}
		placed = append(placed, shard)
	}
	return placed
}

var refusedInNewToken = regexp.MustCompile(`[^A-Za-z0-9!&#$^<>-]`)

func checkNewGroup(p *resource.Plan, to steps.Goal) {
	p.About(serverlessSnapshotName, clusterMode, shardCount).Warn(p.Configured(serverlessSnapshotName) && !isClustered(to.Mode),
		`A serverless cache runs in cluster mode, and AWS may restore serverless_cache_snapshot_name only with cluster_mode = "enabled".`)
	p.About(clusterMode).Warn(to.Mode == steps.ModeCompatible,
		`cluster_mode "compatible" is a stage of a migration, and AWS may refuse it for a new group.`)
	p.About(authToken, authTokenWriteOnly).Warn(refusedInNewToken.MatchString(to.Token.Token),
		"AWS documents only the symbols ! & # $ ^ < > - for the auth_token of a new group, and may refuse this one.")
	p.About(tlsMode).Warn(hasToken(p.Change) && to.TLS == steps.TLSPreferred,
		`AWS may refuse an auth_token with transit_encryption_mode "preferred".`)
	p.About(tlsMode, engineVersion).Refuse(to.TLS == steps.TLSPreferred && to.Runtime.Version.Below(steps.SinceTLSChange),
		`transit_encryption_mode "preferred" needs engine_version %s or later`, steps.SinceTLSChange)

	blocks := shardBlocks.In(p.Config)
	lacksSlots := len(blocks) == 0 || slices.ContainsFunc(blocks, func(block resource.Values) bool { return !block.Has(shardSlots) })
	readsFiles := slices.ContainsFunc(snapshotARNs.In(p.New), func(arn string) bool { return strings.Contains(arn, ":s3:") })
	mayUseHandOver := backup.RestoreOnReplace.In(p.New)
	p.About(snapshotARNs, clusterMode, shardCount, shardBlocks).Refuse(readsFiles && !mayUseHandOver && to.Mode == steps.ModeEnabled && lacksSlots,
		"snapshot_arns in cluster mode needs a node_group_configuration with slots for each shard")

	hasID := func(shard steps.ShardGoal) bool { return shard.ID != "" }
	lacksID := func(block resource.Values) bool { return !block.Has(shardID) }
	p.About(shardBlocks).Warn(slices.ContainsFunc(to.Shards, hasID) && slices.ContainsFunc(blocks, lacksID),
		"Only some blocks of node_group_configuration have a node_group_id. AWS may give one of those to another, and then refuse it.")

	if p.Configured(datastoreID) {
		named := dataSources.Where(func(s resource.Spec) bool { return p.Configured(s) })
		p.About(named...).Refuse(len(named) > 0, "a secondary gets its data from the global datastore; drop %s", sentence.List(named.Names()))
		return
	}
	p.About(nodeType).Refuse(!p.Configured(nodeType, primaryCluster), "node_type is required, unless global_replication_group_id or primary_cluster_id is set")
	encrypted := to.Runtime.Engine == engine.Valkey
	if p.Configured(atRestEncryption) {
		encrypted = isTrue(atRestEncryption.In(p.New))
	}
	p.About(atRestEncryption, engineName).Refuse(p.Configured(kmsKey) && !encrypted, "kms_key_id needs at_rest_encryption_enabled = true")
}

func checkZoneArguments(p *resource.Plan, to steps.Goal) {
	rule, nodes := p.About(sizeArguments...), to.Shards[0].Nodes
	switch {
	case len(to.Shards) > 1:
		rule.Warn(p.Changes(zoneList, zoneSet) && p.Edited(zoneList, zoneSet), "preferred_cache_cluster_azs and availability_zones "+
			"place the nodes of one shard only, and have no effect here; use node_group_configuration.")
		if p.Creating() {
			p.MarkUnknown(zoneSet)
		}
	case p.Creating():
		listed, inSet := len(zoneList.In(p.New)), len(zoneSet.In(p.New))
		rule.Refuse(listed > 0 && listed != nodes,
			"preferred_cache_cluster_azs has %d zones for %d nodes (num_cache_clusters); give one for each node", listed, nodes)
		rule.Refuse(inSet > nodes, "availability_zones has %d zones for only %d nodes (num_cache_clusters)", inSet, nodes)
		if p.Unknown(sizeArguments...) {
			p.MarkUnknown(zoneSet) // there may turn out to be several shards
		}
	}
}

func checkSize(p *resource.Plan, to steps.Goal) {
	rule, shards := p.About(sizeArguments...), len(to.Shards)
	rule.And(clusterMode).Refuse(shards > 1 && to.Mode != steps.ModeEnabled, `%d shards (num_node_groups) need cluster_mode = "enabled"`, shards)

	nodes, largest := 0, 0
	for _, shard := range to.Shards {
		nodes, largest = nodes+shard.Nodes, max(largest, shard.Nodes)
	}
	rule.And(clusterMode).Refuse(largest > steps.MaxShardNodes,
		"num_cache_clusters (number_cache_clusters) gives a shard %d nodes, and AWS allows 1 to %d", largest, steps.MaxShardNodes)
	rule.Warn(nodes > maxGroupNodes, "%d nodes are more than the default quota of %d for one group.", nodes, maxGroupNodes)

	replicas, isNew := replicasPerShard.Wanted(p.Change)
	hasOtherZoneCount := func(block resource.Values) bool {
		return block.Has(replicaZones) && block.Known(replicaZones) && !block.Has(shardReplicas) && len(replicaZones.In(block)) != replicas
	}
	rule.Refuse(isNew && !p.Creating() && slices.ContainsFunc(shardBlocks.In(p.Config), hasOtherZoneCount),
		"replicas_per_node_group is %d, which disagrees with replica_availability_zones in node_group_configuration; change both", replicas)

	total := configuredTotal(p.Change)
	if !isWritten(p, total) {
		return
	}
	wanted := total.In(p.New)
	if p.Configured(shardBlocks) || isWritten(p, replicasPerShard) {
		sizeAgrees := !isWritten(p, replicasPerShard) || p.Configured(shardBlocks) || wanted == shards*(replicasPerShard.In(p.New)+1)
		rule.Refuse(wanted != nodes || !sizeAgrees,
			"%s is %d, which disagrees with replicas_per_node_group or node_group_configuration; keep one way to give the size", total.Name, wanted)
		return
	}
	rule.Refuse(p.Edited(total) && wanted%shards != 0,
		"%s is %d, which does not divide among %d shards; use replicas_per_node_group", total.Name, wanted, shards)
}

// isWritten tells a configured argument from one for which ignore_changes has put the stored value there.
func isWritten(p *resource.Plan, argument resource.Argument) bool {
	mayBeIgnored := !p.Creating() && !p.Changes(argument) && !p.WasConfigured(argument)
	return p.Configured(argument) && !mayBeIgnored
}

func checkResilience(p *resource.Plan, from steps.Cache, to steps.Goal, shards []steps.Shard) {
	clustered := to.Mode == steps.ModeEnabled
	lacksReplica := slices.ContainsFunc(to.Shards, func(shard steps.ShardGoal) bool { return shard.Nodes < 2 })
	aboutSize := p.About(sizeArguments...)

	if group, isDefault := engine.ParseDefaultGroup(to.Runtime.ParameterGroup); isDefault {
		p.About(parameterGroup, clusterMode, shardCount).Refuse(!group.ClusterMode && isClustered(to.Mode),
			"parameter_group_name %q is not for cluster mode; use %[1]s.cluster.on", to.Runtime.ParameterGroup)
	}
	p.About(failover, clusterMode, shardCount, parameterGroup).Refuse(isClustered(to.Mode) && !to.Failover,
		"cluster mode needs automatic_failover_enabled = true")
	aboutSize.And(failover, clusterMode, parameterGroup).Refuse(to.Failover && !clustered && lacksReplica,
		"automatic_failover_enabled needs a replica outside cluster mode; set num_cache_clusters to 2 or more, or switch failover off")

	p.About(multiAZ, failover).Refuse(to.MultiAZ && !to.Failover, "multi_az_enabled needs automatic_failover_enabled = true")
	cannotFailOver := to.MultiAZ && clustered && lacksReplica
	aboutSize.And(multiAZ).Refuse(cannotFailOver && !from.MultiAZ,
		"multi_az_enabled needs a replica in every shard; raise replicas_per_node_group, or switch it off")
	aboutSize.And(multiAZ).Warn(cannotFailOver && from.MultiAZ,
		"AWS may refuse to remove a shard's last replica while multi_az_enabled is true, and a shard without one cannot fail over.")
	aboutSize.And(multiAZ).Refuse(to.MultiAZ && slices.ContainsFunc(shards, steps.InOneZone),
		"multi_az_enabled needs each shard's nodes in two zones or more; name them in preferred_cache_cluster_azs or node_group_configuration")

	canBeDurable := hasDurability(to.Runtime.Release) && clustered && to.MultiAZ && to.TLS != steps.TLSOff
	p.About(durability, clusterMode, multiAZ, engineName, engineVersion, tlsEnabled, tlsMode).Refuse(isDurable(to.Durability) && !canBeDurable,
		`durability %q needs Valkey %s or later, cluster_mode = "enabled", multi_az_enabled and transit_encryption_enabled`,
		to.Durability, steps.SinceDurability)
	isTooEarly := to.Durability == "disabled" && !hasDurability(to.Runtime.Release)
	p.About(durability).Warn(isTooEarly, "durability is for Valkey %s or later, and AWS may refuse it here. Leave it out.", steps.SinceDurability)
}

func hasDurability(release engine.Release) bool {
	return release.Engine == engine.Valkey && !release.Version.Below(steps.SinceDurability)
}

func checkAccessRules(p *resource.Plan, to steps.Goal) {
	withToken, withUsers, version := hasToken(p.Change), len(to.UserGroups) > 0, to.Runtime.Version
	aboutToken, aboutUsers := p.About(authToken, authTokenVersion), p.About(userGroups)

	p.About(tlsMode, tlsEnabled).Refuse(to.TLS == steps.TLSOff && p.Configured(tlsMode),
		"transit_encryption_mode needs transit_encryption_enabled = true")
	versionHasTLS := !version.Below("4.0.10") || version.String() == "3.2.6"
	p.About(tlsEnabled, tlsMode, engineVersion).Refuse(to.TLS != steps.TLSOff && !versionHasTLS,
		"transit_encryption_enabled needs engine_version 4.0.10 or later")

	aboutToken.And(userGroups).Refuse(withToken && withUsers, "auth_token and user_group_ids exclude each other; keep one")
	aboutToken.And(tlsEnabled, tlsMode).Refuse(withToken && to.TLS == steps.TLSOff, "auth_token needs transit_encryption_enabled = true")
	aboutToken.And(tokenStrategy).Refuse(withToken && tokenStrategy.In(p.New) == steps.StrategyDelete,
		`auth_token_update_strategy "DELETE" goes with user_group_ids and no auth_token`)

	aboutUsers.And(tlsEnabled, tlsMode).Refuse(withUsers && to.TLS != steps.TLSRequired,
		`user_group_ids needs transit_encryption_enabled = true, and transit_encryption_mode "required"`)
	aboutUsers.And(engineVersion).Refuse(withUsers && version.Below(steps.SinceUserGroups),
		"user_group_ids needs engine_version %s or later", steps.SinceUserGroups)
	aboutUsers.Warn(len(to.UserGroups) > 1, "user_group_ids has %d groups, and AWS is known to take only one.", len(to.UserGroups))
}

func checkDataTiering(p *resource.Plan, to steps.Goal) {
	rule, hasSSD := p.About(nodeType, dataTiering), strings.Contains(to.Runtime.NodeType, ".r6gd.")
	rule.Refuse(hasSSD && !dataTiering.In(p.New), "node_type %s needs data_tiering_enabled = true", to.Runtime.NodeType)
	rule.Warn(!hasSSD && dataTiering.In(p.New), "data_tiering_enabled is known to work only on r6gd nodes; AWS may refuse it.")
}

// checkMemberReplacement refuses to delete a member for a value that goes against what the new one would inherit.
// The plan of the new one cannot tell, since it has no state.
func checkMemberReplacement(p *resource.Plan, from steps.Cache, to steps.Goal) error {
	if !isMember(p, datastoreID) || p.Changes(datastoreID) {
		return nil
	}
	switch {
	case p.Edited(kmsKey) && !isTrue(atRestEncryption.In(p.Old)):
		return fmt.Errorf("kms_key_id needs at_rest_encryption_enabled = true, which is decided by %s", itsDatastore)
	case p.Edited(durability) && isDurable(to.Durability) && !hasDurability(from.Running.Release):
		return fmt.Errorf("durability needs Valkey %s or later, and the version is decided by %s", steps.SinceDurability, itsDatastore)
	}
	return nil
}

// checkMemberMove is about the failover setting of a datastore's member, which only the datastore can change.
func checkMemberMove(p *resource.Plan, from steps.Cache, to steps.Goal) {
	if !isMember(p, datastoreID) || !from.Failover {
		return
	}
	planned, _ := steps.Plan(from, to)
	promotes := slices.ContainsFunc(planned, func(step steps.Step) bool {
		_, isPromotion := step.(steps.Promote)
		return isPromotion
	})
	p.About(sizeArguments...).Refuse(promotes, "the primary node moves to another zone only with failover off, which is decided by %s; "+
		"keep its zone in preferred_cache_cluster_azs, availability_zones or node_group_configuration, "+
		"or switch failover off there first", itsDatastore)
}

// checkMigration applies the rules about a change of cluster mode.
func checkMigration(p *resource.Plan, from steps.Cache, to steps.Goal) {
	rule := p.About(clusterMode, engineName, engineVersion)
	enters := !isClustered(from.Mode) && isClustered(to.Mode)
	rule.And(shardCount, shardBlocks, parameterGroup).Refuse(enters && to.Runtime.Version.Below(steps.SinceModeChange),
		"a group moves to cluster mode (cluster_mode, num_node_groups) only from engine_version %s on; raise that too", steps.SinceModeChange)

	staysCompatible := from.Mode == steps.ModeCompatible && to.Mode == steps.ModeCompatible
	scalesOrUpgrades := steps.ChangesReplicas(from, to) || from.Queued.NodeType != to.Runtime.NodeType || !from.Queued.Same(to.Runtime.Release)
	rule.And(nodeType).And(sizeArguments...).Refuse(staysCompatible && scalesOrUpgrades,
		`AWS neither scales nor upgrades a group while cluster_mode is "compatible"; set it to "enabled" or "disabled" too`)
	checkModeWithUpgrade(rule.And(parameterGroup), from, to)
}

func checkModeWithUpgrade(rule resource.Rule, from steps.Cache, to steps.Goal) {
	betweenOwnGroups := engine.IsOwnGroup(from.Running.ParameterGroup) && engine.IsOwnGroup(to.Runtime.ParameterGroup)
	changesModeAndFamily := isClustered(from.Mode) != isClustered(to.Mode) && from.Running.Family() != to.Runtime.Family()
	rule.Refuse(betweenOwnGroups && changesModeAndFamily, "changing cluster_mode and the family of engine_version "+
		"together would run the cache on a default parameter group in between, which may evict keys; apply the upgrade first")
}

// checkAccessChange applies the rules about a token that depend on where the group starts from.
func checkAccessChange(p *resource.Plan, from steps.Cache, to steps.Goal) {
	withToken, sendsToken := hasToken(p.Change), to.Token.Token != ""
	aboutToken := p.About(authToken, authTokenVersion, tokenStrategy)
	touchesToken := sendsToken || from.TLS != to.TLS
	aboutToken.And(tlsEnabled, tlsMode).Refuse(withToken && touchesToken && to.TLS == steps.TLSPreferred,
		`auth_token can be set or changed only with transit_encryption_mode = "required". If it is only new in state, as after an import, `+
			"require TLS or put auth_token in ignore_changes")
	aboutToken.And(engineVersion).Refuse(sendsToken && to.Runtime.Version.Below(steps.SinceTokenChange),
		"auth_token can be changed only from engine_version %s on; raise that too", steps.SinceTokenChange)

	keepsUnmanagedToken := from.TokenEnabled && !withToken && len(to.UserGroups) == 0
	weakensTLS := from.TLS != to.TLS && to.TLS != steps.TLSRequired
	p.About(tlsEnabled, tlsMode, userGroups).Refuse(keepsUnmanagedToken && weakensTLS,
		"the group has an auth token, so AWS keeps transit_encryption_enabled on; move to user_group_ids first")
	dropsWriteOnlyToken := p.Old.Has(authTokenVersion) && !p.Configured(authTokenVersion)
	hadToken := p.Old.Has(authToken) || dropsWriteOnlyToken
	p.About(authToken, authTokenVersion, userGroups).Refuse(keepsUnmanagedToken && hadToken, "AWS cannot remove an auth_token, except by "+
		"moving to user_group_ids. Add a user group, keep the token, or use -replace on a configuration that still has it")
}
