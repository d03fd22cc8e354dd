package elasticache

import (
	"cmp"
	"slices"
	"strconv"
)

type shardZones struct {
	NodeGroupID                string
	PreferredAvailabilityZones []string `item:"AvailabilityZone"`
}

// resharding is a checked change of a group's shards.
type resharding struct {
	add    []shardPlan
	remove []*shard
}

func (s *Service) reshardGroup(in *struct {
	scaleInput
	NodeGroupCount          int          `required:"true"`
	ReshardingConfiguration []shardZones `item:"ReshardingConfiguration"`
	NodeGroupsToRemove      []string     `item:"NodeGroupToRemove"`
	NodeGroupsToRetain      []string     `item:"NodeGroupToRetain"`
},
) (any, error) {
	g, err := s.scalableGroup(in.scaleInput)
	if err != nil {
		return nil, err
	}
	if g.global != nil {
		return nil, g.errGlobalMember()
	}
	plan, err := s.planResharding(g, in.NodeGroupCount, in.ReshardingConfiguration, in.NodeGroupsToRemove, in.NodeGroupsToRetain)
	if err != nil {
		return nil, err
	}
	s.startResharding(g, plan)
	return s.scalingStarted(g)
}

func (s *Service) planResharding(g *group, count int, zones []shardZones, remove, retain []string) (resharding, error) {
	var plan resharding
	switch live := len(g.shards); {
	case g.clusterMode != modeEnabled:
		return plan, badValue("Operation is only applicable for cluster mode enabled replication groups.")
	case count < 1 || count > 500:
		return plan, badValue("The number of node groups must be between 1 and 500.")
	case count <= live && len(zones) > 0, count >= live && len(remove)+len(retain) > 0:
		return plan, badCombination("ReshardingConfiguration goes with more node groups, and the lists to remove or retain with fewer.")
	case count > live:
		var err error
		plan.add, err = g.planNewShards(count, zones)
		return plan, cmp.Or(err, s.checkSize(g, nodesIn(plan.add), len(g.members())+nodesIn(plan.add)))
	case count == live:
		return plan, nil
	case (len(remove) > 0) == (len(retain) > 0):
		return plan, badCombination("Specify exactly one of NodeGroupsToRemove and NodeGroupsToRetain.")
	}
	named := map[*shard]bool{}
	for _, id := range slices.Concat(remove, retain) {
		sh, err := g.shard(id)
		if err != nil {
			return plan, badValue("Node group %s does not exist in the replication group.", id)
		}
		named[sh] = true
	}
	plan.remove = slices.DeleteFunc(slices.Clone(g.shards), func(sh *shard) bool { return named[sh] == (len(retain) > 0) })
	if len(g.shards)-len(plan.remove) != count {
		return plan, badValue("The node groups to remove or retain do not leave %d node groups.", count)
	}
	return plan, nil
}

// planNewShards takes as new the entries that name no live shard. Entries with no id stand for the live ones first.
func (g *group) planNewShards(count int, entries []shardZones) ([]shardPlan, error) {
	if len(entries) == 0 {
		entries = make([]shardZones, count)
	}
	errIncomplete := badValue("The configuration of all the node groups should be provided, old and new, once each.")
	taken, unnamedLive, size := map[string]bool{}, len(g.shards), maxReplicas+1
	for _, sh := range g.shards {
		taken[sh.id], size = true, min(size, len(sh.members))
	}
	var fresh []shardZones
	for _, entry := range entries {
		switch id := padShardID(entry.NodeGroupID); {
		case entry.NodeGroupID == "":
		case !shardIDFormat.MatchString(id):
			return nil, badValue("Node group id %q must have 1 to 4 digits.", entry.NodeGroupID)
		case taken[id]:
			unnamedLive--
		default:
			fresh, taken[id] = append(fresh, entry), true
		}
	}
	for _, entry := range entries {
		if entry.NodeGroupID == "" {
			if unnamedLive--; unnamedLive < 0 {
				fresh = append(fresh, entry)
			}
		}
	}
	if len(entries) != count || len(fresh) != count-len(g.shards) {
		return nil, errIncomplete
	}
	var plans []shardPlan
	next, _ := strconv.Atoi(g.shards[len(g.shards)-1].id)
	for _, entry := range fresh {
		id, zones := entry.NodeGroupID, entry.PreferredAvailabilityZones
		for id == "" {
			next = next%9999 + 1
			if candidate := padShardID(strconv.Itoa(next)); !taken[candidate] {
				id = candidate
			}
		}
		if len(zones) > 0 && len(zones) != size {
			return nil, badValue("A new node group has %d nodes, and needs as many availability zones.", size)
		}
		zones = g.subnetGroup.spread(zones, size)
		if err := cmp.Or(g.subnetGroup.checkZones(zones...), checkLayout(zones, g.clusterMode, g.failover, g.multiAZ)); err != nil {
			return nil, err
		}
		plans = append(plans, shardPlan{id: padShardID(id), zones: zones})
	}
	return plans, nil
}

func (s *Service) startResharding(g *group, plan resharding) {
	failure := take(&s.nextResizeFailure)
	if failure == "" {
		s.buildShards(g, plan.add)
		for _, sh := range plan.remove {
			for _, member := range sh.members {
				s.retire(member, s.transition()+s.lag())
			}
		}
	}
	g.resharding = true
	s.occupyGroup(g, modifying, func() {
		g.resharding = false
		if failure != "" {
			s.recordFailure(&g.object, "to modify the node groups of replication group "+g.id, failure)
			return
		}
		staying := slices.DeleteFunc(slices.Clone(g.shards), func(sh *shard) bool { return slices.Contains(plan.remove, sh) })
		for i, sh := range staying {
			sh.slots = evenSlots(i, len(staying))
		}
		s.record(&g.object, "Finished modifying the node groups of replication group %s", g.id)
	})
}
