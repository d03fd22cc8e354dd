package elasticache

import (
	"cmp"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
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

var errNotImmediate = badValue("ApplyImmediately must be true for this operation.")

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

// scalingStarted answers a call that has begun to change the replicas or shards of a group.
func (s *Service) scalingStarted(g *group) (any, error) {
	if !g.queued.empty() && s.region.Holds(doubt.ScalingReleasesQueue) {
		s.startGroupChange(g, take(&g.queued))
	}
	return result("ReplicationGroup", s.groupView(g))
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
	changes, seen := false, map[*shard]bool{}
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
			if err := visit(sh, w); err != nil {
				return err
			}
			changes = true
		}
		seen[sh] = true
	}
	const unchanged = "The requested replica count is the current one."
	switch {
	case changes:
		return nil
	case g.service.region.Holds(doubt.SameCountInvalid):
		return badValue(unchanged)
	}
	return api.Refuse("NoOperationFault", unchanged)
}

// match pairs members with the zones of a list. It returns the members that have a zone, and the zones that are left.
func match(members []*cluster, zones []string) (placed []*cluster, left []string) {
	left = slices.Clone(zones)
	for _, member := range members {
		if i := slices.Index(left, member.zone()); i >= 0 {
			placed, left = append(placed, member), slices.Delete(left, i, i+1)
		}
	}
	return placed, left
}

func errZonesDiffer(sh *shard) error {
	return badValue("PreferredAvailabilityZones must agree with the zones of the existing nodes of node group %s.", sh.id)
}

func (s *Service) increaseReplicas(in *replicasInput) (any, error) {
	g, err := s.scalableGroup(in.scaleInput)
	if err != nil {
		return nil, err
	}
	var plans []shardPlan
	added := 0
	err = in.eachShard(g, 1, func(sh *shard, w shardReplicas) error {
		placed, fresh := match(sh.members, w.PreferredAvailabilityZones)
		if len(w.PreferredAvailabilityZones) > 0 && len(placed) < len(sh.members) {
			if s.region.Holds(doubt.ZonesMustMatch) {
				return errZonesDiffer(sh)
			}
			fresh = w.PreferredAvailabilityZones[len(sh.members):]
		}
		zones := g.subnetGroup.spread(append(zonesOf(sh.members), fresh...), w.NewReplicaCount+1)
		added += len(zones) - len(sh.members)
		plans = append(plans, shardPlan{id: sh.id, zones: zones, outposts: w.PreferredOutpostARNs})
		return nil
	})
	if err := cmp.Or(err, s.checkSize(g, added, len(g.members())+added)); err != nil {
		return nil, err
	}
	s.buildShards(g, plans)
	s.occupy(&g.object, modifying, s.transition(), nil)
	return s.scalingStarted(g)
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
		if err := g.checkStaying(sh, staying, len(in.ReplicasToRemove) > 0); err != nil {
			return nil, err
		}
	}
	for _, member := range g.members() {
		if leaving[member] {
			s.retire(member, s.transition()+s.lag())
		}
	}
	s.occupy(&g.object, modifying, s.transition(), nil)
	return s.scalingStarted(g)
}

// checkStaying says whether a shard may be left with some of its members. byName is set when the request named the others.
func (g *group) checkStaying(sh *shard, staying []*cluster, byName bool) error {
	judge, primary := g.service.region, sh.members[0]
	// In cluster mode a list of zones cannot be held to a primary that the API does not reveal.
	guardsPrimary := byName || g.clusterMode != modeEnabled
	failover := g.failover || given(g.queued.failover, false)
	switch {
	case len(staying) == len(sh.members):
	case len(staying) == 0, staying[0] != primary && guardsPrimary && judge.Holds(doubt.PrimaryStays):
		return badValue("The primary node %s cannot be removed.", primary.id)
	case len(staying) == 1 && g.multiAZ && g.clusterMode == modeEnabled && judge.Holds(doubt.MultiAZLosesReplica):
	case checkLayout(zonesOf(staying), g.clusterMode, failover, g.multiAZ) != nil:
		return badValue("Must have at least 1 replica when automatic failover is enabled, and with Multi-AZ one in another zone.")
	}
	return nil
}

// chooseLeaving keeps the members in the zones asked for, or else those that the service picks.
func (g *group) chooseLeaving(sh *shard, w shardReplicas, leaving map[*cluster]bool) error {
	staying, unmatched := match(sh.members, w.PreferredAvailabilityZones)
	if len(unmatched) > 0 && g.service.region.Holds(doubt.ZonesMustMatch) {
		return errZonesDiffer(sh)
	}
	zonesDecide := len(staying) > w.NewReplicaCount
	if zonesDecide && g.clusterMode == modeEnabled {
		zonesDecide = !g.service.region.Holds(doubt.ZonesIgnored)
	}
	if !zonesDecide {
		staying = g.pickStaying(sh, w.NewReplicaCount+1)
	}
	for _, member := range sh.members {
		leaving[member] = !slices.Contains(staying, member)
	}
	return nil
}

// pickStaying returns count members of a shard: its primary, and replicas by age, with one in another zone for Multi-AZ.
func (g *group) pickStaying(sh *shard, count int) []*cluster {
	ranked := slices.Clone(sh.members)
	if count == 1 {
		return ranked[:1]
	}
	if g.service.region.Holds(doubt.OldestRemoved) {
		slices.Reverse(ranked[1:])
	}
	elsewhere := slices.IndexFunc(ranked, func(m *cluster) bool { return m.zone() != ranked[0].zone() })
	if g.multiAZ && elsewhere >= count {
		ranked[1] = ranked[elsewhere]
	}
	return ranked[:count]
}
