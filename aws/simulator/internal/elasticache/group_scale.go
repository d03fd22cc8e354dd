package elasticache

import (
	"cmp"
	"slices"
	"strconv"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

type scaleInput struct {
	groupID
	ApplyImmediately bool `required:"true"`
}

type replicasInput struct {
	scaleInput
	NewReplicaCount      *int
	ReplicaConfiguration []shardReplicas `item:"ConfigureShard"`
}

type shardReplicas struct {
	NodeGroupID                string   `required:"true"`
	NewReplicaCount            int      `required:"true"`
	PreferredAvailabilityZones []string `item:"PreferredAvailabilityZone"`
	PreferredOutpostARNs       []string `item:"PreferredOutpostArn"`
}

var (
	errNotImmediate = badValue("ApplyImmediately must be true for this operation.")
	errNoOperation  = api.Refuse("NoOperationFault", "The requested replica count is the current one.")
)

func (s *Service) scalableGroup(in scaleInput) (*group, error) {
	g, err := s.settledGroup(in.ReplicationGroupID)
	switch {
	case err != nil:
		return nil, err
	case !in.ApplyImmediately:
		return nil, errNotImmediate
	case g.clusterMode == modeCompatible:
		return nil, errCompatible
	}
	return g, nil
}

// eachShard checks a request's counts and visits the shards that it changes. direction is 1 to add and -1 to remove.
func (in *replicasInput) eachShard(g *group, direction int, visit func(*shard, shardReplicas) error) error {
	if (in.NewReplicaCount == nil) == (len(in.ReplicaConfiguration) == 0) {
		return badCombination("Specify exactly one of NewReplicaCount, ReplicaConfiguration and ReplicasToRemove.")
	}
	wanted := in.ReplicaConfiguration
	if in.NewReplicaCount != nil {
		for _, sh := range g.shards {
			wanted = append(wanted, shardReplicas{NodeGroupID: sh.id, NewReplicaCount: *in.NewReplicaCount})
		}
	}
	outcome, seen := errNoOperation, map[*shard]bool{}
	for _, w := range wanted {
		sh, err := g.shard(w.NodeGroupID)
		switch err := cmp.Or(err, g.subnetGroup.checkZones(w.PreferredAvailabilityZones...)); {
		case err != nil:
			return err
		case seen[sh]:
			return badValue("Node group %s is listed twice.", sh.id)
		case w.NewReplicaCount < 0 || w.NewReplicaCount > maxReplicas:
			return errReplicaRange
		case len(w.PreferredAvailabilityZones) > 0 && len(w.PreferredAvailabilityZones) != w.NewReplicaCount+1:
			return badValue("PreferredAvailabilityZones must list all %d nodes of node group %s.", w.NewReplicaCount+1, sh.id)
		case cmp.Compare(w.NewReplicaCount+1, len(sh.members)) == -direction:
			return badValue("Node group %s has %d replicas; this operation cannot take it to %d.", sh.id, len(sh.members)-1, w.NewReplicaCount)
		case w.NewReplicaCount+1 != len(sh.members):
			if outcome = visit(sh, w); outcome != nil {
				return outcome
			}
		}
		seen[sh] = true
	}
	return outcome
}

// claim takes one zone out of a list, and reports whether it was there.
func claim(zones *[]string, zone string) bool {
	i := slices.Index(*zones, zone)
	if i >= 0 {
		*zones = slices.Delete(slices.Clone(*zones), i, i+1)
	}
	return i >= 0
}

func (s *Service) increaseReplicas(in *replicasInput) (any, error) {
	g, err := s.scalableGroup(in.scaleInput)
	if err != nil {
		return nil, err
	}
	var plans []shardPlan
	added := 0
	err = in.eachShard(g, 1, func(sh *shard, w shardReplicas) error {
		zones, fresh := zonesOf(sh.members), w.PreferredAvailabilityZones
		for _, zone := range zones {
			if len(w.PreferredAvailabilityZones) > 0 && !claim(&fresh, zone) {
				return badValue("PreferredAvailabilityZones must include the zones of the existing nodes of node group %s.", sh.id)
			}
		}
		added += w.NewReplicaCount + 1 - len(zones)
		plans = append(plans, shardPlan{id: sh.id, zones: g.subnetGroup.spread(append(zones, fresh...), w.NewReplicaCount+1), outposts: w.PreferredOutpostARNs})
		return nil
	})
	if err := cmp.Or(err, s.checkSize(g, added, len(g.members())+added)); err != nil {
		return nil, err
	}
	s.buildShards(g, plans)
	s.occupy(&g.object, modifying, s.transition(), nil)
	return result("ReplicationGroup", s.groupView(g))
}

func (s *Service) decreaseReplicas(in *struct {
	replicasInput
	ReplicasToRemove []string
},
) (any, error) {
	g, err := s.scalableGroup(in.scaleInput)
	if err != nil {
		return nil, err
	}
	leaving := map[*cluster]bool{}
	switch {
	case len(in.ReplicasToRemove) == 0:
		err = in.eachShard(g, -1, func(sh *shard, w shardReplicas) error { return g.chooseLeaving(sh, w, leaving) })
	case in.NewReplicaCount != nil || len(in.ReplicaConfiguration) > 0:
		err = badCombination("Specify exactly one of NewReplicaCount, ReplicaConfiguration and ReplicasToRemove.")
	}
	if err != nil {
		return nil, err
	}
	for _, id := range in.ReplicasToRemove {
		if g.member(id) == nil {
			return nil, badValue("Cache cluster %s is not a member of the replication group.", id)
		}
		leaving[g.member(id)] = true
	}
	for _, sh := range g.shards {
		staying := slices.DeleteFunc(slices.Clone(sh.members), func(m *cluster) bool { return leaving[m] })
		if leaving[sh.members[0]] && (g.clusterMode != modeEnabled || len(in.ReplicasToRemove) > 0) {
			return nil, badValue("The primary node %s cannot be removed.", sh.members[0].id)
		}
		if checkLayout(zonesOf(staying), g.clusterMode, g.failover || given(g.queued.failover, false), g.multiAZ) != nil {
			return nil, badValue("Must have at least 1 replica when automatic failover is enabled, and with Multi-AZ one in another zone.")
		}
	}
	for _, member := range g.members() {
		if leaving[member] {
			s.retire(member, s.transition()+s.lag())
		}
	}
	s.occupy(&g.object, modifying, s.transition(), nil)
	return result("ReplicationGroup", s.groupView(g))
}

// chooseLeaving keeps the members in the zones asked for. With none, it keeps the oldest, spread if Multi-AZ needs that.
func (g *group) chooseLeaving(sh *shard, w shardReplicas, leaving map[*cluster]bool) error {
	zones := w.PreferredAvailabilityZones
	if len(zones) == 0 {
		all := zonesOf(sh.members)
		zones = slices.Clone(all[:w.NewReplicaCount+1])
		if other := slices.IndexFunc(all, func(zone string) bool { return zone != all[0] }); g.multiAZ && len(zones) > 1 && other >= len(zones) {
			zones[1] = all[other]
		}
	}
	for _, member := range sh.members {
		leaving[member] = !claim(&zones, member.zone())
	}
	if len(zones) > 0 {
		return badValue("PreferredAvailabilityZones must list zones of the existing nodes of node group %s.", sh.id)
	}
	return nil
}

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
	return result("ReplicationGroup", s.groupView(g))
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
			s.record(&g.object, "Failed to modify the node groups of replication group %s. %s", g.id, failure)
			return
		}
		staying := slices.DeleteFunc(slices.Clone(g.shards), func(sh *shard) bool { return slices.Contains(plan.remove, sh) })
		for i, sh := range staying {
			sh.slots = evenSlots(i, len(staying))
		}
		s.record(&g.object, "Finished modifying the node groups of replication group %s", g.id)
	})
}
