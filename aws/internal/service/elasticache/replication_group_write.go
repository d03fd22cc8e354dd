package elasticache

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/lifecycle"
	"terraform-provider-elasticache/aws/internal/protocol"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/update"
)

func settleGroup(ctx context.Context, d *lifecycle.Data) error {
	_, err := settledGroup(ctx, d.Client, d.Id())
	return err
}

func createGroup(ctx context.Context, d *lifecycle.Data) error {
	in := groupCreation(d)
	err := createNamed(ctx, d, groups, *in.ReplicationGroupId, converge.Creation[replicationGroup]{
		Send: func(ctx context.Context) error { return sendGroupCreation(ctx, d, *in) },
		Matches: func(found replicationGroup) bool {
			return agrees(in.ReplicationGroupDescription, found.Description) &&
				agrees(in.CacheNodeType, found.CacheNodeType) &&
				agrees(in.Engine, attr.OrNil(found.Engine))
		},
	})
	if err == nil {
		err = groupUpdate(d).awaitNewCache(ctx)
	}
	if err == nil && in.GlobalReplicationGroupId != nil {
		_, err = settledGlobalGroup(ctx, d.Client, *in.GlobalReplicationGroupId)
	}
	return err
}

// sendGroupCreation allows for a parameter group of the user's own, or a snapshot, that brings
// cluster mode. Failover, if left out, then has to be on, and only AWS's refusal tells.
func sendGroupCreation(ctx context.Context, d *lifecycle.Data, in sdk.CreateReplicationGroupInput) error {
	newer := newerFields{Durability: d.New.Folded("durability")}
	hasDurability := aws.StringValue(in.Engine) == engine.Valkey && !engine.Lenient(aws.StringValue(in.EngineVersion)).Below(update.SinceDurability)
	if newer.Durability == update.DefaultDurability && !hasDurability {
		newer.Durability = "" // AWS may refuse even the default there
	}
	send := func() error {
		_, err := d.Client.ElastiCache().CreateReplicationGroupWithContext(ctx, &in, newer.send)
		return err
	}
	err := send()
	leftOff := !d.Config.Has("automatic_failover_enabled") && in.AutomaticFailoverEnabled != nil && !*in.AutomaticFailoverEnabled
	mayImplyMode := engine.IsOwnGroup(aws.StringValue(in.CacheParameterGroupName)) || in.SnapshotName != nil
	if !leftOff || !mayImplyMode || in.ClusterMode != nil || !conn.IsCode(err, codeBadValue, codeBadCombination) {
		return err
	}
	in.AutomaticFailoverEnabled = aws.Bool(true)
	if again := send(); !conn.IsCode(again, codeBadValue, codeBadCombination) {
		return again
	}
	return err
}

// groupCreation sends only what is configured. What a secondary inherits is
// unknown in its plan, and so left out.
func groupCreation(d *lifecycle.Data) *sdk.CreateReplicationGroupInput {
	values, to := d.New, groupGoal(d.Change, storedGroup(d.Old))
	in := &sdk.CreateReplicationGroupInput{
		ReplicationGroupId:          aws.String(values.Folded("replication_group_id")),
		ReplicationGroupDescription: &to.Description,
		AtRestEncryptionEnabled:     boolTextOrNil(values, "at_rest_encryption_enabled"),
		AuthToken:                   attr.OrNil(to.Token.Token),
		AutoMinorVersionUpgrade:     boolTextOrNil(values, "auto_minor_version_upgrade"),
		CacheNodeType:               attr.OrNil(to.Runtime.NodeType),
		CacheParameterGroupName:     attr.OrNil(to.Runtime.ParameterGroup),
		CacheSecurityGroupNames:     listOrNil(to.SecurityGroupNames),
		CacheSubnetGroupName:        attr.OrNil(values.Folded("subnet_group_name")),
		ClusterMode:                 attr.OrNil(values.Folded("cluster_mode")),
		DataTieringEnabled:          attr.OrNil(values.Bool("data_tiering_enabled")),
		EngineVersion:               attr.OrNil(to.Runtime.Version.String()),
		GlobalReplicationGroupId:    attr.OrNil(values.Folded("global_replication_group_id")),
		IpDiscovery:                 attr.OrNil(to.IPDiscovery),
		KmsKeyId:                    configuredKey(d.Change),
		LogDeliveryConfigurations:   logRequests(to.Logs),
		MultiAZEnabled:              attr.OrNil(to.MultiAZ),
		NetworkType:                 attr.OrNil(values.Folded("network_type")),
		NotificationTopicArn:        attr.OrNil(to.Topic),
		Port:                        attr.OrNil(values.Int64("port")),
		PreferredMaintenanceWindow:  attr.OrNil(to.MaintenanceWindow),
		SecurityGroupIds:            listOrNil(to.SecurityGroupIDs),
		SnapshotArns:                listOrNil(values.Strings("snapshot_arns")),
		SnapshotName:                attr.OrNil(values.Folded("snapshot_name")),
		SnapshotRetentionLimit:      attr.OrNil(int64(to.SnapshotRetention)),
		SnapshotWindow:              attr.OrNil(to.SnapshotWindow),
		Tags:                        expandTags(d.TagsToCreate()),
		TransitEncryptionMode:       attr.OrNil(values.Folded("transit_encryption_mode")),
		UserGroupIds:                listOrNil(to.UserGroups),
	}
	if in.GlobalReplicationGroupId == nil {
		in.Engine = &to.Runtime.Engine
		// Valkey refuses a create without the first, and takes the second to be true.
		in.TransitEncryptionEnabled, in.AutomaticFailoverEnabled = aws.Bool(to.TLS != update.TLSOff), &to.Failover
	}
	layout := groupLayout(d.Change, update.Cache{})
	switch blocks := values.Blocks("node_group_configuration"); {
	case len(blocks) > 0:
		if len(blocks) > 1 {
			in.NumNodeGroups = aws.Int64(int64(len(blocks)))
		}
		for _, block := range blocks {
			in.NodeGroupConfiguration = append(in.NodeGroupConfiguration, shardCreation(block, layout.NodesPerShard))
		}
	case len(to.Shards) == 1 && (len(to.Shards[0].Zones) > 0 || firstGiven(d.Change, totalArguments) != ""):
		in.NumCacheClusters, in.PreferredCacheClusterAZs = aws.Int64(int64(to.Shards[0].Nodes)), listOrNil(to.Shards[0].Zones)
	default:
		in.NumNodeGroups = attr.OrNil(int64(layout.Shards))
		if layout.NodesPerShard > 0 {
			in.ReplicasPerNodeGroup = aws.Int64(int64(layout.NodesPerShard - 1))
		}
	}
	return in
}

func shardCreation(block attr.Object, nodesPerShard int) *sdk.NodeGroupConfiguration {
	shard := &sdk.NodeGroupConfiguration{
		NodeGroupId:              attr.OrNil(block.String("node_group_id")),
		PrimaryAvailabilityZone:  attr.OrNil(block.Folded("primary_availability_zone")),
		PrimaryOutpostArn:        attr.OrNil(block.String("primary_outpost_arn")),
		ReplicaAvailabilityZones: listOrNil(foldedList(block, "replica_availability_zones")),
		ReplicaOutpostArns:       listOrNil(block.Strings("replica_outpost_arns")),
		Slots:                    attr.OrNil(block.String("slots")),
	}
	if nodes := cmp.Or(shardGoal(block).Nodes, nodesPerShard); nodes > 0 {
		shard.ReplicaCount = aws.Int64(int64(nodes - 1))
	}
	return shard
}

func boolTextOrNil(values attr.Object, key string) *bool {
	if text := values.String(key); text != "" {
		return aws.Bool(isTrue(text))
	}
	return nil
}

func updateGroup(ctx context.Context, d *lifecycle.Data) error {
	if d.Sets("global_replication_group_id") {
		if err := detachFromGlobalGroup(ctx, d.Client, d.Old.Folded("global_replication_group_id"), d.Id()); err != nil {
			return fmt.Errorf("leaving the global datastore: %w", err)
		}
	}
	return groupUpdate(d).run(ctx, storedGroup(d.Old), func(from update.Cache) update.Goal { return groupGoal(d.Change, from) })
}

func groupUpdate(d *lifecycle.Data) *cacheUpdate {
	return &cacheUpdate{
		d:          d,
		noun:       groups.Noun,
		sourceType: sdk.SourceTypeReplicationGroup,
		look: func(ctx context.Context, queuedParameterGroup string) (liveCache, string, error) {
			group, busy, err := pollGroup(ctx, d.Client, d.Id())
			if err != nil {
				return liveCache{}, "", err
			}
			c, _ := group.flatten(queuedParameterGroup)
			return liveCache{
				Cache:        c,
				logsChanging: logsChanging(group.LogDeliveryConfigurations),
				token: tokenMarks{
					changed: aws.TimeValue(group.AuthTokenLastModifiedDate),
					pending: orZero(group.PendingModifiedValues).AuthTokenStatus != nil,
				},
			}, busy, nil
		},
		send: func(ctx context.Context, c update.Cache, step update.Step) error {
			err := sendGroupStep(ctx, d.Client.ElastiCache(), aws.String(d.Id()), c, step)
			if c.TokenEnabled && isAlreadySole(err) {
				return nil
			}
			return err
		},
	}
}

func sendGroupStep(ctx context.Context, api *sdk.ElastiCache, id *string, c update.Cache, step update.Step) (err error) {
	now := aws.Bool(true)
	switch step := step.(type) {
	case update.AddReplicas:
		in := &sdk.IncreaseReplicaCountInput{ReplicationGroupId: id, ApplyImmediately: now}
		in.NewReplicaCount, in.ReplicaConfiguration = replicaCounts(c, step.Shards)
		_, err = api.IncreaseReplicaCountWithContext(ctx, in)
	case update.RemoveReplicas:
		in := &sdk.DecreaseReplicaCountInput{ReplicationGroupId: id, ApplyImmediately: now}
		if step.ByName {
			in.ReplicasToRemove = aws.StringSlice(step.Nodes)
		} else {
			in.NewReplicaCount, in.ReplicaConfiguration = replicaCounts(c, step.Shards)
		}
		_, err = api.DecreaseReplicaCountWithContext(ctx, in)
	case update.Reshard:
		_, err = api.ModifyReplicationGroupShardConfigurationWithContext(ctx, &sdk.ModifyReplicationGroupShardConfigurationInput{
			ReplicationGroupId: id, ApplyImmediately: now, NodeGroupCount: aws.Int64(int64(step.Count)),
			NodeGroupsToRemove: listOrNil(step.Remove), ReshardingConfiguration: reshardingLayout(c, step.Add),
		})
	default:
		in, newer := groupModification(c, step)
		in.ReplicationGroupId = id
		_, err = api.ModifyReplicationGroupWithContext(ctx, in, newer.send)
	}
	return err
}

// replicaCounts gives one count for all shards where that says it all.
func replicaCounts(c update.Cache, shards []update.ShardGoal) (*int64, []*sdk.ConfigureShard) {
	differs := func(shard update.ShardGoal) bool { return shard.Nodes != shards[0].Nodes || len(shard.Zones) > 0 }
	if len(shards) == len(c.Shards) && !slices.ContainsFunc(shards, differs) {
		return aws.Int64(int64(shards[0].Nodes - 1)), nil
	}
	var each []*sdk.ConfigureShard
	for _, shard := range shards {
		each = append(each, &sdk.ConfigureShard{NodeGroupId: &shard.ID, NewReplicaCount: aws.Int64(int64(shard.Nodes - 1)), PreferredAvailabilityZones: listOrNil(shard.Zones)})
	}
	return nil, each
}

// reshardingLayout names the new shards, if any has a name. AWS then wants the old ones too.
func reshardingLayout(c update.Cache, added []update.ShardGoal) []*sdk.ReshardingConfiguration {
	if !slices.ContainsFunc(added, func(shard update.ShardGoal) bool { return shard.ID != "" }) {
		return nil
	}
	var layout []*sdk.ReshardingConfiguration
	for _, shard := range c.Shards {
		layout = append(layout, &sdk.ReshardingConfiguration{NodeGroupId: &shard.ID, PreferredAvailabilityZones: listOrNil(shard.Zones())})
	}
	for _, shard := range added {
		layout = append(layout, &sdk.ReshardingConfiguration{NodeGroupId: attr.OrNil(shard.ID), PreferredAvailabilityZones: listOrNil(shard.Zones)})
	}
	return layout
}

func groupModification(c update.Cache, step update.Step) (*sdk.ModifyReplicationGroupInput, newerFields) {
	shared, newer := cacheModification(c, step)
	in := &sdk.ModifyReplicationGroupInput{
		ApplyImmediately: shared.ApplyImmediately, AutoMinorVersionUpgrade: shared.AutoMinorVersionUpgrade, CacheNodeType: shared.CacheNodeType,
		CacheParameterGroupName: shared.CacheParameterGroupName, CacheSecurityGroupNames: shared.CacheSecurityGroupNames, EngineVersion: shared.EngineVersion,
		IpDiscovery: shared.IpDiscovery, LogDeliveryConfigurations: shared.LogDeliveryConfigurations, NotificationTopicArn: shared.NotificationTopicArn,
		NotificationTopicStatus: shared.NotificationTopicStatus, PreferredMaintenanceWindow: shared.PreferredMaintenanceWindow,
		SecurityGroupIds: shared.SecurityGroupIds, SnapshotRetentionLimit: shared.SnapshotRetentionLimit, SnapshotWindow: shared.SnapshotWindow,
	}
	switch step := step.(type) {
	case update.SetSettings:
		in.ReplicationGroupDescription = ifChanged(step.From.Description, step.To.Description)
		if step.From.SnapshotRetention == 0 && step.To.SnapshotRetention > 0 && c.Mode != update.ModeEnabled {
			in.SnapshottingClusterId = attr.OrNil(at(at(c.Shards, 0).Nodes, 0).ID)
		}
	case update.SetFailover:
		in.AutomaticFailoverEnabled = &step.On
	case update.SetMultiAZ:
		in.MultiAZEnabled = &step.On
	case update.Promote:
		in.PrimaryClusterId = &step.Node
	case update.SetMode:
		in.ClusterMode, in.CacheParameterGroupName = &step.Mode, attr.OrNil(step.ParameterGroup)
	case update.SetTLS:
		// With a token or a user group, AWS refuses the flag even when it is unchanged.
		in.TransitEncryptionEnabled, in.TransitEncryptionMode = ifChanged(step.From != update.TLSOff, step.To != update.TLSOff), attr.OrNil(step.To)
	case update.SetAccess:
		in.AuthToken, in.AuthTokenUpdateStrategy, in.UserGroupIdsToAdd = attr.OrNil(step.Token), attr.OrNil(step.Strategy), listOrNil(step.Add)
		if step.Token != "" {
			in.RemoveUserGroups = attr.OrNil(len(step.Remove) > 0)
		} else {
			in.UserGroupIdsToRemove = listOrNil(step.Remove)
		}
	case update.SetDurability:
		newer.Durability = step.Mode
	}
	return in, newer
}

func deleteGroup(ctx context.Context, d *lifecycle.Data) error {
	group, err := groups.Get(ctx, d.Client, d.Id())
	if err != nil {
		return err
	}
	if global := orZero(group.GlobalReplicationGroupInfo); global.GlobalReplicationGroupId != nil {
		_, joined := protocol.LastApplied(ctx, "global_replication_group_id")
		if attr.Fold(aws.StringValue(global.GlobalReplicationGroupMemberRole)) == "primary" && !joined {
			return fmt.Errorf("it is the primary of the global datastore %s; delete that first, or fail over to a secondary", *global.GlobalReplicationGroupId)
		}
		if err := detachFromGlobalGroup(ctx, d.Client, *global.GlobalReplicationGroupId, d.Id()); err != nil {
			return fmt.Errorf("leaving the global datastore: %w", err)
		}
	}
	var parameterGroup string
	err = deletion(d.Client, groups, d.Id(), func(ctx context.Context) error {
		group, err := observeGroup(ctx, d.Client, d.Id())
		if err != nil {
			return err
		}
		parameterGroup = flattenMember(orZero(group.member), "").Running.ParameterGroup
		in := &sdk.DeleteReplicationGroupInput{ReplicationGroupId: aws.String(d.Id())}
		if groupStatus(group.replicationGroup) != statusCreateFailed {
			in.FinalSnapshotIdentifier = attr.OrNil(d.Old.Folded("final_snapshot_identifier"))
		}
		_, err = d.Client.ElastiCache().DeleteReplicationGroupWithContext(ctx, in)
		return err
	}).Run(ctx)
	if err != nil || !engine.IsGeneratedGroup(parameterGroup) {
		return err
	}
	// AWS leaves behind what a global datastore made for a member. One that another cache uses stays.
	removal := parameterGroupDeletion(d.Client, parameterGroup)
	removal.Find = nil // whoever manages a group need not be allowed to read parameter groups
	if err := removal.Run(ctx); !parameterGroupBusy(err) && !conn.IsCode(err, parameterGroups.NotFound...) {
		return err
	}
	return nil
}
