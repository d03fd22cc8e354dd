package cache

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func groupDriver() driver {
	return driver{
		noun:        api.Groups.Noun,
		sourceType:  sdk.SourceTypeReplicationGroup,
		settings:    settingsOf(ofGroup),
		look:        lookAtGroup,
		sendStep:    sendGroupStep,
		sendSetting: sendGroupSettings,
		stored:      storedGroup,
		goal:        groupGoal,
	}
}

func settleGroup(ctx context.Context, d *resource.Data) error {
	_, err := api.SettledGroup(ctx, d.Client, d.ID())
	return err
}

func lookAtGroup(ctx context.Context, d *resource.Data, queuedParameterGroup string) (liveCache, string, error) {
	group, busy, err := api.PollGroup(ctx, d.Client, d.ID())
	if err != nil {
		return liveCache{}, "", err
	}
	c, _ := flattenGroup(group, queuedParameterGroup)
	token := tokenMarksOf(group.Group)
	c.TokenIsSole = soleToken.In(d.Change).holdsFor(token)
	return liveCache{
		Cache:        c,
		shown:        shown{group.ReplicationGroup, api.OrZero(group.Member)},
		logsChanging: logsChanging(group.LogDeliveryConfigurations),
		token:        token,
		datastore:    group.DatastoreID(),
	}, busy, nil
}

func sendGroupSettings(ctx context.Context, d *resource.Data, live liveCache, in *request) error {
	in.ReplicationGroupId = aws.String(d.ID())
	startsBackups := snapshotRetention.Read(live.shown) == 0 && api.Int(in.SnapshotRetentionLimit) > 0
	if startsBackups && live.Mode != steps.ModeEnabled {
		in.SnapshottingClusterId = resource.OrNil(api.At(api.At(live.Shards, 0).Nodes, 0).ID)
	}
	_, err := d.Client.ElastiCache().ModifyReplicationGroupWithContext(ctx, in)
	return err
}

func sendGroupStep(ctx context.Context, d *resource.Data, live liveCache, step steps.Step) (err error) {
	client, id, now := d.Client.ElastiCache(), aws.String(d.ID()), aws.Bool(true)
	switch step := step.(type) {
	case steps.AddReplicas:
		in := &sdk.IncreaseReplicaCountInput{ReplicationGroupId: id, ApplyImmediately: now}
		in.NewReplicaCount, in.ReplicaConfiguration = expandReplicaCounts(live.Cache, step.Shards)
		_, err = client.IncreaseReplicaCountWithContext(ctx, in)
	case steps.RemoveReplicas:
		in := &sdk.DecreaseReplicaCountInput{ReplicationGroupId: id, ApplyImmediately: now}
		if step.ByName {
			in.ReplicasToRemove = aws.StringSlice(step.Nodes)
		} else {
			in.NewReplicaCount, in.ReplicaConfiguration = expandReplicaCounts(live.Cache, step.Shards)
		}
		_, err = client.DecreaseReplicaCountWithContext(ctx, in)
	case steps.Reshard:
		_, err = client.ModifyReplicationGroupShardConfigurationWithContext(ctx, &sdk.ModifyReplicationGroupShardConfigurationInput{
			ReplicationGroupId:      id,
			ApplyImmediately:        now,
			NodeGroupCount:          api.Int64(step.Count),
			NodeGroupsToRemove:      api.ListOrNil(step.Remove),
			ReshardingConfiguration: expandResharding(live.Cache, step.Add),
		})
	default:
		in, newer := expandGroupStep(live.Cache, step)
		in.ReplicationGroupId = id
		_, err = client.ModifyReplicationGroupWithContext(ctx, in, newer.Send)
		if live.TokenEnabled && isAlreadySole(err) {
			return nil
		}
	}
	return err
}

// expandGroupStep holds only what changes: AWS refuses some unchanged fields, and starts work on others.
func expandGroupStep(c steps.Cache, step steps.Step) (in *sdk.ModifyReplicationGroupInput, newer api.NewerFields) {
	in = &sdk.ModifyReplicationGroupInput{ApplyImmediately: aws.Bool(true)}
	switch step := step.(type) {
	case steps.SetRuntime:
		in.ApplyImmediately = &step.Now
		in.CacheNodeType = resource.OrNil(step.NodeType)
		in.CacheParameterGroupName = resource.OrNil(step.ParameterGroup)
		if !step.Version.IsZero() {
			in.EngineVersion, newer.Engine = aws.String(step.Version.String()), engine.Of(step.Version)
		}
	case steps.SetLogs:
		in.LogDeliveryConfigurations = expandLogChange(c, step)
	case steps.SetFailover:
		in.AutomaticFailoverEnabled = &step.On
	case steps.SetMultiAZ:
		in.MultiAZEnabled = &step.On
	case steps.Promote:
		in.PrimaryClusterId = &step.Node
	case steps.SetMode:
		in.ClusterMode = &step.Mode
		in.CacheParameterGroupName = resource.OrNil(step.ParameterGroup)
	case steps.SetTLS:
		in.TransitEncryptionMode = resource.OrNil(step.To)
		// With a token or a user group, AWS refuses the flag even when it is unchanged.
		if step.From == steps.TLSOff || step.To == steps.TLSOff {
			in.TransitEncryptionEnabled = aws.Bool(step.To != steps.TLSOff)
		}
	case steps.SetAccess:
		expandAccess(in, step)
	case steps.SetDurability:
		newer.Durability = step.Mode
	}
	return in, newer
}

func expandAccess(in *sdk.ModifyReplicationGroupInput, step steps.SetAccess) {
	in.AuthToken = resource.OrNil(step.Token)
	in.AuthTokenUpdateStrategy = resource.OrNil(step.Strategy)
	in.UserGroupIdsToAdd = api.ListOrNil(step.Add)
	if step.Token != "" { // a token takes the place of all user groups
		in.RemoveUserGroups = resource.OrNil(len(step.Remove) > 0)
	} else {
		in.UserGroupIdsToRemove = api.ListOrNil(step.Remove)
	}
}

// expandReplicaCounts gives one count for all shards where that says it all.
func expandReplicaCounts(c steps.Cache, shards []steps.ShardGoal) (*int64, []*sdk.ConfigureShard) {
	isSpecial := func(shard steps.ShardGoal) bool { return shard.Nodes != shards[0].Nodes || len(shard.Zones) > 0 }
	if len(shards) == len(c.Shards) && !slices.ContainsFunc(shards, isSpecial) {
		return api.Int64(shards[0].Nodes - 1), nil
	}
	var each []*sdk.ConfigureShard
	for _, shard := range shards {
		each = append(each, &sdk.ConfigureShard{
			NodeGroupId:                &shard.ID,
			NewReplicaCount:            api.Int64(shard.Nodes - 1),
			PreferredAvailabilityZones: api.ListOrNil(shard.Zones),
		})
	}
	return nil, each
}

// expandResharding names the new shards, if any has a name. AWS then wants the old ones too.
func expandResharding(c steps.Cache, added []steps.ShardGoal) (layout []*sdk.ReshardingConfiguration) {
	if !slices.ContainsFunc(added, func(shard steps.ShardGoal) bool { return shard.ID != "" }) {
		return nil
	}
	add := func(id string, zones []string) {
		layout = append(layout, &sdk.ReshardingConfiguration{NodeGroupId: resource.OrNil(id), PreferredAvailabilityZones: api.ListOrNil(zones)})
	}
	for _, shard := range c.Shards {
		add(shard.ID, shard.Zones())
	}
	for _, shard := range added {
		add(shard.ID, shard.Zones)
	}
	return layout
}
