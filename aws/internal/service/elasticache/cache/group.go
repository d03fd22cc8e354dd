package cache

import (
	"context"
	"slices"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// Group is aws_elasticache_replication_group.
func Group() *resource.Type {
	return &resource.Type{
		Noun:      api.Groups.Noun,
		Arguments: ofGroup,
		Identity:  resource.Arguments{groupID},
		SDK: &schema.Resource{
			Description:    "A Redis or Valkey cache of one or more shards, each with a primary and up to five replicas.",
			SchemaVersion:  3,
			StateUpgraders: groupUpgraders(),
			Timeouts: &schema.ResourceTimeout{
				Create: schema.DefaultTimeout(60 * time.Minute),
				Update: schema.DefaultTimeout(2 * time.Hour), // bounds all the steps together
				Delete: schema.DefaultTimeout(45 * time.Minute),
			},
			CustomizeDiff: customdiff.Sequence(
				customdiff.ComputedIf(memberClusters.Name, resource.Expects(nodesChange)),
			),
			Importer: resource.Importer(importGroup),
		},

		Validate:       validateGroup,
		Normalize:      normalizeGroup,
		Owner:          groupOwner,
		Plan:           planGroup,
		CheckSuccessor: checkGroupSuccessor,
		ChecksCreates:  true,
		CheckUpdate:    checkGroupUpdate,
		Protections:    resource.Arguments{tlsEnabled, tlsMode, atRestEncryption},

		Create: createGroup,
		Read:   readGroup,
		Update: groupDriver().update,
		Delete: deleteGroup,

		Tags:         api.Tagging(settleGroup),
		LastEvent:    api.LastEvent(sdk.SourceTypeReplicationGroup),
		Redundant:    redundantInGroup,
		ShowsChanges: true,
		HoldsData:    true,
		Safeguards:   groupKeeper().Safeguards(),
		IfDestroyed:  groupKeeper().IfDestroyed,
		OwnAttribute: nodeTypeActual,
	}
}

// GroupDataSource is the data source aws_elasticache_replication_group.
func GroupDataSource() *resource.DataSource {
	id := &resource.String{Name: groupID.Name, Doc: "The group's id.", Use: resource.Required, Standard: resource.AnyCase}
	return &resource.DataSource{
		Noun: api.Groups.Noun,
		SDK:  &schema.Resource{Description: "Looks up a replication group by id."},
		Arguments: append(resource.Shown(
			cacheARN, tokenEnabled, failover, clusterMode, configurationAddress, description, groupEngine, engineVersionActual,
			logDeliveries, memberClusters, members, multiAZ, shardBlocks, nodeType, totalNodes, shardCount, oldTotalNodes, port,
			primaryAddress, readerAddress, replicasPerShard, oldDescription, snapshotRetention, snapshotWindow,
		), id),
		Read: func(ctx context.Context, d *resource.Data) error {
			d.SetID(id.In(d.Config))
			group, err := api.ObserveGroup(ctx, d.Client, d.ID())
			if err != nil {
				return err
			}
			err = storeGroup(ctx, d, group)
			d.Store(nodeType.IfShown(api.OrZero(group.Member).CacheNodeType)) // the one that runs
			return err
		},
	}
}

// GroupList is the list resource aws_elasticache_replication_group.
func GroupList() *resource.List {
	return api.ListOf(api.Groups, "Finds the replication groups of a region.", nil)
}

// importGroup fills in availability_zones and its list form, which AWS shows only on the members.
func importGroup(ctx context.Context, d *resource.Data) error {
	if err := api.ImportLowerCase(ctx, d); err != nil {
		return err
	}
	group, err := api.Groups.Get(ctx, d.Client, d.ID())
	if err != nil {
		return err
	}
	if shards := shardsOf(d.ID(), membersOf(group)); len(shards) == 1 {
		d.Store(zoneSet.Is(shards[0].Zones()), zoneList.Is(shards[0].Zones()))
	}
	return nil
}

// redundantInGroup leaves one argument for each setting, and none that would have to be edited along with another.
func redundantInGroup(state resource.Values) resource.Arguments {
	redundant := resource.Arguments{oldTotalNodes, oldDescription, zoneSet, zoneList, securityGroupNames}
	shards := shardBlocks.In(state)
	isUneven := slices.ContainsFunc(shards, func(shard resource.Values) bool { return shardReplicas.In(shard) != shardReplicas.In(shards[0]) })
	switch {
	case clusterMode.In(state) != steps.ModeEnabled:
		redundant = append(redundant, shardCount, replicasPerShard, shardBlocks)
	case isUneven:
		redundant = append(redundant, totalNodes, shardCount, replicasPerShard)
	default:
		redundant = append(redundant, totalNodes, shardBlocks)
	}
	// State does not say whether this is the primary, which must not name its datastore.
	if state.Has(datastoreID) {
		return append(redundant, datastoreID, parameterGroup)
	}
	return append(redundant, defaultParameterGroupIn(state)...)
}

// defaultParameterGroupIn gives the argument if it names a default group, which follows from the version.
func defaultParameterGroupIn(state resource.Values) resource.Arguments {
	if engine.IsOwnGroup(parameterGroup.In(state)) {
		return nil
	}
	return resource.Arguments{parameterGroup}
}
