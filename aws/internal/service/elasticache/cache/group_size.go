package cache

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/cache/steps"
)

// This file holds the arguments that decide a group's shards, nodes and zones, and reads a layout from them.

const maxShards = 500

const (
	totalChanges      resource.Effect = "the number of nodes changes"
	shardCountChanges resource.Effect = "the number of shards changes"
	shardSizeChanges  resource.Effect = "the number of nodes in a shard changes"
	zoneListChanges   resource.Effect = "the nodes in a list of zones change"
)

var (
	totalNodes    = inGroup(totalNamed("num_cache_clusters", "The number of nodes, primaries included. Defaults to 1, or to the number of zones listed."))
	oldTotalNodes = inGroup(totalNamed("number_cache_clusters", "The 3.x name of `num_cache_clusters`."))

	shardCount = inGroup(&resource.Int{
		Name:            "num_node_groups",
		Doc:             "The number of shards. Defaults to 1. More than one means cluster mode.",
		Use:             resource.Filled,
		CheckNumber:     resource.Between(1, maxShards),
		Changes:         resource.Now,
		Clients:         "Slots move. Going above one shard moves the group to cluster mode.",
		DecidedBy:       byDatastore,
		EditedWithOwner: true,
		UnknownAfter:    []resource.Cause{shardCountChanges},
	})
	replicasPerShard = inGroup(&resource.Int{
		Name:         "replicas_per_node_group",
		Doc:          "The number of replicas in each shard.",
		Use:          resource.Filled,
		CheckNumber:  resource.Between(0, steps.MaxShardNodes-1),
		Changes:      resource.Now,
		Clients:      "Readers of a removed replica reconnect.",
		UnknownAfter: []resource.Cause{shardSizeChanges},
	})
	zoneList = inGroup(&resource.Strings{
		Name: "preferred_cache_cluster_azs",
		Doc: "One zone for each node of a single shard; at creation the first is the primary's. " +
			"Later its order does not matter, and other zones move the nodes.",
		Use:          resource.Filled,
		Ordered:      true,
		Standard:     resource.AnyCase,
		AnyOrder:     true,
		Changes:      resource.Now,
		Clients:      "Replicas are added, then removed. If the primary moves, connections drop. Reordering changes nothing.",
		UnknownAfter: []resource.Cause{zoneListChanges},
	})
	zoneSet = inGroup(&resource.Strings{
		Name:         "availability_zones",
		Doc:          "The zones of the nodes, as a set. The 3.x form of `preferred_cache_cluster_azs`: nodes are spread over it.",
		Use:          resource.Filled,
		Standard:     resource.AnyCase,
		Changes:      resource.Now,
		Clients:      "As `preferred_cache_cluster_azs`.",
		UnknownAfter: []resource.Cause{nodesChange},
	})
	shardBlocks = inGroup(&resource.Blocks{
		Name:     "node_group_configuration",
		Doc:      "The shards, one block each. What a block leaves out is left to AWS.",
		Use:      resource.Filled,
		MaxItems: maxShards,
		Fields:   resource.Arguments{shardID, primaryZone, primaryOutpost, replicaZones, shardReplicas, replicaOutposts, shardSlots},
		Changes:  resource.Now,
		Clients:  "Slots move. A shard whose primary must change zone is rebuilt beside a spare shard.",
	})

	sizeArguments = resource.Arguments{totalNodes, oldTotalNodes, shardCount, replicasPerShard, shardBlocks, zoneList, zoneSet}
)

// The fields of node_group_configuration.
var (
	shardID = &resource.String{
		Name:     "node_group_id",
		Doc:      "The shard's id, of 1 to 4 digits.",
		Use:      resource.Filled,
		Check:    matching(`^\d{1,4}$`, "0001"),
		SameText: func(a, b string) bool { return strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0") },
	}
	shardReplicas = &resource.Int{
		Name:        "replica_count",
		Doc:         "The number of replicas.",
		Use:         resource.Filled,
		CheckNumber: resource.Between(0, steps.MaxShardNodes-1),
	}
	shardSlots = &resource.String{
		Name:  "slots",
		Doc:   "The shard's hash slots, such as `0-8191`. AWS takes them only at creation.",
		Use:   resource.Filled,
		Check: matching(`^\d{1,5}(-\d{1,5})?(,\d{1,5}(-\d{1,5})?)*$`, "0-8191"),
	}
	primaryZone = &resource.String{
		Name:     "primary_availability_zone",
		Doc:      "The primary's zone.",
		Use:      resource.Filled,
		Standard: resource.AnyCase,
	}
	replicaZones = &resource.Strings{
		Name:     "replica_availability_zones",
		Doc:      "One zone for each replica.",
		Use:      resource.Filled,
		Ordered:  true,
		Standard: resource.AnyCase,
	}
	primaryOutpost = &resource.String{
		Name: "primary_outpost_arn",
		Doc:  "The primary's Outpost. Used only at creation.",
		Use:  resource.Filled,
	}
	replicaOutposts = &resource.Strings{
		Name:    "replica_outpost_arns",
		Doc:     "One Outpost for each replica. Used only at creation.",
		Use:     resource.Filled,
		Ordered: true,
	}
)

func totalNamed(name, doc string) *resource.Int {
	return &resource.Int{
		Name:         name,
		Doc:          doc,
		Use:          resource.Filled,
		CheckNumber:  resource.Between(1, maxShards*steps.MaxShardNodes),
		Changes:      resource.Now,
		Clients:      "Readers of a removed replica reconnect.",
		UnknownAfter: []resource.Cause{totalChanges},
	}
}

func matching(pattern, example string) func(string) error {
	form := regexp.MustCompile(pattern)
	return func(text string) error {
		if !form.MatchString(text) {
			return fmt.Errorf("%q is not of the form %q", text, example)
		}
		return nil
	}
}

// configuredTotal returns the name under which the configuration gives the number of nodes.
func configuredTotal(c resource.Change) *resource.Int {
	oldNameDecides := !c.Configured(totalNodes) || c.Changes(oldTotalNodes)
	if c.Configured(oldTotalNodes) && oldNameDecides {
		return oldTotalNodes
	}
	return totalNodes
}

// wantedLayout reads the arguments about size. One that changes wins over one that does not, which
// may be a stored value that ignore_changes put there.
func wantedLayout(c resource.Change, from steps.Cache) (layout steps.Layout) {
	if !c.Creating() && !c.Changes(sizeArguments...) {
		return layout
	}
	layout.Shards, _ = shardCount.Wanted(c)
	if c.Configured(shardBlocks) && c.Changes(shardBlocks) {
		for _, block := range shardBlocks.In(c.New) {
			layout.PerShard = append(layout.PerShard, shardGoal(block))
		}
	}
	if c.Configured(zoneList) && c.New.Known(zoneList) {
		layout.Zones = zoneList.In(c.New)
	}
	if c.Configured(zoneSet) {
		// The plan has it as unknown where there are fewer nodes than zones.
		if layout.ZoneSet = zoneSet.In(c.New); layout.ZoneSet == nil {
			layout.ZoneSet = zoneSet.In(c.Config)
		}
	}
	layout.NodesPerShard = wantedShardSize(c, layout, len(from.Shards))
	return layout
}

// wantedShardSize gives 0 where each shard is to stay as large as it is.
func wantedShardSize(c resource.Change, layout steps.Layout, liveShards int) int {
	shards := cmp.Or(len(layout.PerShard), layout.Shards, liveShards, 1)
	isSet := func(a resource.Argument) bool { return c.Configured(a) && c.New.Known(a) }
	_, newReplicas := replicasPerShard.Wanted(c)
	_, newTotal := configuredTotal(c).Wanted(c)
	replicas, total := replicasPerShard.In(c.New), configuredTotal(c).In(c.New)
	reshards, totalDivides := shards != liveShards, total%shards == 0
	countIsLeftOut := !c.Configured(totalNodes, oldTotalNodes, replicasPerShard)

	switch {
	case newReplicas:
		return replicas + 1
	case newTotal && totalDivides:
		return total / shards
	case newTotal:
		return 0
	case reshards && isSet(replicasPerShard):
		return replicas + 1
	case reshards && isSet(configuredTotal(c)) && totalDivides:
		return total / shards
	case shards > 1:
		return 0
	case c.Creating():
		return cmp.Or(len(layout.Zones), len(layout.ZoneSet))
	case countIsLeftOut && c.Changes(zoneList) && c.Edited(zoneList): // one zone for each node
		return len(layout.Zones)
	case !reshards && c.New.Known(replicasPerShard) && c.New.Has(replicasPerShard):
		return replicas + 1 // the plan may have seen a replica that was on its way in or out
	}
	return 0
}

// shardGoal reads a node_group_configuration block, whose gaps are null in the configuration and unknown in the plan.
func shardGoal(block resource.Values) steps.ShardGoal {
	goal := steps.ShardGoal{ID: shardID.In(block), Zones: replicaZones.In(block)}
	switch {
	case block.Known(shardReplicas) && block.Has(shardReplicas):
		goal.Nodes = shardReplicas.In(block) + 1
	case len(goal.Zones) > 0:
		goal.Nodes = len(goal.Zones) + 1
	}
	if zone := primaryZone.In(block); zone != "" {
		goal.Zones = append([]string{zone}, goal.Zones...)
	}
	return goal
}
