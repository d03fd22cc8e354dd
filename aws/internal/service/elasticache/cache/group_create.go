package cache

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/backup"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
	"terraform-provider-elasticache/aws/internal/service/elasticache/global"
)

func createGroup(ctx context.Context, d *resource.Data) error {
	if d.New.Has(primaryCluster) {
		return createAroundCluster(ctx, d)
	}
	if err := checkInheritedEncryption(ctx, d); err != nil {
		return err
	}
	return groupKeeper().Create(ctx, d, groupID.In(d.New),
		func(seeds []backup.Seed) error { return beginGroup(ctx, d, expandSeeds(seeds)) },
		func() error { return awaitGroup(ctx, d) })
}

func beginGroup(ctx context.Context, d *resource.Data, seeds seedFields) error {
	in := expandGroup(d)
	in.SnapshotName, in.SnapshotArns, in.ServerlessCacheSnapshotName = seeds.snapshot, seeds.files, seeds.serverlessSnapshot
	if seeds.serverlessSnapshot != nil {
		in.MultiAZEnabled = aws.Bool(aws.BoolValue(in.MultiAZEnabled)) // AWS then has no default
	}
	return api.CreateNamed(ctx, d, api.Groups, *in.ReplicationGroupId, converge.Creation[api.Group]{
		Send: func(ctx context.Context) error { return sendGroupCreation(ctx, d, *in) },
		Matches: func(found api.Group) bool {
			return api.Agrees(in.ReplicationGroupDescription, found.Description) &&
				api.Agrees(in.CacheNodeType, found.CacheNodeType) &&
				api.Agrees(in.Engine, resource.OrNil(found.Engine))
		},
	})
}

func awaitGroup(ctx context.Context, d *resource.Data) error {
	live, err := groupDriver().awaitNew(ctx, d)
	if err != nil || !d.Configured(datastoreID) {
		return err
	}
	// A datastore does not show its mode, so this one is known only now.
	if tlsMode.In(d.Config) == steps.TLSRequired && live.TLS != steps.TLSRequired {
		return errors.New(`transit_encryption_mode is "required", but the group has inherited a mode that lets clients in without TLS; ` +
			"require it on the datastore's primary")
	}
	_, err = global.Settled(ctx, d.Client, datastoreID.In(d.New))
	return err
}

// checkInheritedEncryption refuses a secondary that asks for encryption which its datastore lacks.
func checkInheritedEncryption(ctx context.Context, d *resource.Data) error {
	if !d.Configured(datastoreID) || lackingEncryption(d.Config, &sdk.GlobalReplicationGroup{}) == nil {
		return nil
	}
	datastore, err := global.Find(ctx, d.Client, datastoreID.In(d.New))
	if err != nil {
		return fmt.Errorf("%s: %w", datastoreID.Name, err)
	}
	return lackingEncryption(d.Config, datastore)
}

func lackingEncryption(config resource.Values, datastore *sdk.GlobalReplicationGroup) error {
	var lacking []string
	if wantsTLS := tlsEnabled.In(config) || config.Has(tlsMode); wantsTLS && !aws.BoolValue(datastore.TransitEncryptionEnabled) {
		lacking = append(lacking, tlsEnabled.Name)
	}
	if isTrue(atRestEncryption.In(config)) && !aws.BoolValue(datastore.AtRestEncryptionEnabled) {
		lacking = append(lacking, atRestEncryption.Name)
	}
	if len(lacking) == 0 {
		return nil
	}
	return fmt.Errorf("the configuration asks for %s, but a secondary inherits its encryption, and the global datastore %s has none. "+
		"Encrypt the primary, or leave the argument out", sentence.List(lacking), datastoreID.In(config))
}

// sendGroupCreation allows for a parameter group of the user's own, or a snapshot, that brings cluster
// mode. Failover, if left out, then has to be on, and only AWS's refusal tells.
func sendGroupCreation(ctx context.Context, d *resource.Data, in sdk.CreateReplicationGroupInput) error {
	newer := api.NewerFields{Durability: durability.In(d.New)}
	release := engine.Release{Engine: aws.StringValue(in.Engine), Version: versionIn(d.New)}
	if newer.Durability == steps.DefaultDurability && !hasDurability(release) {
		newer.Durability = "" // AWS may refuse even the default there
	}
	send := func() error {
		_, err := d.Client.ElastiCache().CreateReplicationGroupWithContext(ctx, &in, newer.Send)
		return err
	}

	err := send()
	leftOff := !d.Configured(failover, datastoreID) && !aws.BoolValue(in.AutomaticFailoverEnabled)
	mayImplyMode := engine.IsOwnGroup(parameterGroup.In(d.New)) || in.SnapshotName != nil
	if !api.IsInvalid(err) || !leftOff || !mayImplyMode || d.Configured(clusterMode) {
		return err
	}
	in.AutomaticFailoverEnabled = aws.Bool(true)
	if again := send(); !api.IsInvalid(again) {
		return again
	}
	return err
}

// expandGroup sends what is configured. What a secondary inherits is unknown in its plan, and so left out.
func expandGroup(d *resource.Data) *sdk.CreateReplicationGroupInput {
	plan, to := d.New, groupGoal(d.Change, storedGroup(d.Change))
	in := &sdk.CreateReplicationGroupInput{
		ReplicationGroupId:        aws.String(groupID.In(plan)),
		AtRestEncryptionEnabled:   boolTextOrNil(atRestEncryption.In(plan)),
		AuthToken:                 resource.OrNil(to.Token.Token),
		CacheNodeType:             resource.OrNil(to.Runtime.NodeType),
		CacheParameterGroupName:   resource.OrNil(to.Runtime.ParameterGroup),
		CacheSubnetGroupName:      resource.OrNil(subnetGroup.In(plan)),
		ClusterMode:               resource.OrNil(clusterMode.In(plan)),
		DataTieringEnabled:        resource.OrNil(dataTiering.In(plan)),
		EngineVersion:             resource.OrNil(to.Runtime.Version.String()),
		GlobalReplicationGroupId:  resource.OrNil(datastoreID.In(plan)),
		KmsKeyId:                  api.KeyToSend(d, kmsKey),
		LogDeliveryConfigurations: expandLogs(to.Logs),
		MultiAZEnabled:            resource.OrNil(to.MultiAZ),
		NetworkType:               resource.OrNil(networkType.In(plan)),
		Port:                      resource.OrNil(int64(port.In(plan))),
		Tags:                      api.ExpandTags(d.TagsToCreate()),
		TransitEncryptionMode:     resource.OrNil(tlsMode.In(plan)),
		UserGroupIds:              api.ListOrNil(to.UserGroups),
	}
	fill(in, settingsOf(ofGroup).Wanted(d.Change))
	if in.GlobalReplicationGroupId == nil {
		in.Engine = &to.Runtime.Engine
		// Valkey refuses a create without the first, and takes the second to be true.
		in.TransitEncryptionEnabled = aws.Bool(to.TLS != steps.TLSOff)
		in.AutomaticFailoverEnabled = &to.Failover
	}
	expandSize(in, d.Change, to)
	return in
}

// expandSize gives the size in the form that the configuration uses.
func expandSize(in *sdk.CreateReplicationGroupInput, c resource.Change, to steps.Goal) {
	layout, first := wantedLayout(c, steps.Cache{}), to.Shards[0]
	countsNodes := len(first.Zones) > 0 || c.Configured(totalNodes, oldTotalNodes)
	switch blocks := shardBlocks.In(c.New); {
	case len(blocks) > 0:
		if len(blocks) > 1 {
			in.NumNodeGroups = api.Int64(len(blocks))
		}
		for _, block := range blocks {
			in.NodeGroupConfiguration = append(in.NodeGroupConfiguration, expandShard(block, layout.NodesPerShard))
		}
	case len(to.Shards) == 1 && countsNodes:
		in.NumCacheClusters = api.Int64(first.Nodes)
		in.PreferredCacheClusterAZs = api.ListOrNil(first.Zones)
	default:
		in.NumNodeGroups = resource.OrNil(int64(layout.Shards))
		if layout.NodesPerShard > 0 {
			in.ReplicasPerNodeGroup = api.Int64(layout.NodesPerShard - 1)
		}
	}
}

func expandShard(block resource.Values, nodesPerShard int) *sdk.NodeGroupConfiguration {
	shard := &sdk.NodeGroupConfiguration{
		NodeGroupId:              resource.OrNil(shardID.In(block)),
		PrimaryAvailabilityZone:  resource.OrNil(primaryZone.In(block)),
		PrimaryOutpostArn:        resource.OrNil(primaryOutpost.In(block)),
		ReplicaAvailabilityZones: api.ListOrNil(replicaZones.In(block)),
		ReplicaOutpostArns:       api.ListOrNil(replicaOutposts.In(block)),
		Slots:                    resource.OrNil(shardSlots.In(block)),
	}
	if nodes := cmp.Or(shardGoal(block).Nodes, nodesPerShard); nodes > 0 {
		shard.ReplicaCount = api.Int64(nodes - 1)
	}
	return shard
}
