package elasticache

import (
	"cmp"
	"reflect"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

type modifyClusterInput struct {
	clusterID
	modifyInput
	AZMode               string
	NumCacheNodes        *int
	CacheNodeIDsToRemove []string `item:"CacheNodeId"`
	NewAvailabilityZones []string `item:"PreferredAvailabilityZone"`
	ScaleConfig          *struct{ ScalePercentage, ScaleIntervalMinutes int }
}

func (s *Service) modifyCluster(in *modifyClusterInput) (any, error) {
	c, err := s.clusters.findReady(in.CacheClusterID)
	switch {
	case err != nil:
		return nil, err
	case c.group != nil:
		return s.modifyMember(c, in)
	case !matches(in.Engine, c.release.engine):
		return nil, badCombination("The engine of a standalone cache cluster cannot be changed. Add it to a replication group first.")
	case in.ScaleConfig != nil && c.release.engine != memcached, in.ScaleConfig != nil && in.CacheNodeType == "":
		return nil, badCombination("ScaleConfig applies only to a change of Memcached node type.")
	}
	if reflect.DeepEqual(*in, modifyClusterInput{clusterID: in.clusterID, modifyInput: in.modifyInput}) {
		if err := s.checkQueueOnly(c.config, in.modifyInput); err != nil {
			return nil, err
		}
	}
	e, err := s.planEdit(c.config, &in.modifyInput)
	if err != nil {
		return nil, err
	}
	target := e.target(&in.modifyInput)
	token, err := s.planToken(c.config, &in.modifyInput, false)
	if err := cmp.Or(err, e.checkFixedParameters(c.config, false), s.planNodes(c, in, target)); err != nil {
		return nil, err
	}
	target.token = cmp.Or(token, target.token)
	if e.changesNothing(c.config) {
		return nil, errNoModifications
	}
	c.queued = e.later
	if s.keepsBusy(c.config, e) {
		s.startClusterChange(c, e.now)
	}
	stale := s.clusterView(c, false)
	c.settings, c.securityGroups = e.settings, e.securityGroups
	s.track(c)
	return result("CacheCluster", stale)
}

// modifyMember changes settings through one member of a group. They are the whole group's.
func (s *Service) modifyMember(c *cluster, in *modifyClusterInput) (any, error) {
	forGroupOnly := in.Engine+in.EngineVersion+in.CacheNodeType+in.CacheParameterGroupName+in.AuthToken != "" ||
		in.NumCacheNodes != nil || len(in.LogDeliveryConfigurations) > 0
	if forGroupOnly || s.region.Holds(doubt.MemberSettingsRefused) {
		return nil, badCombination("Cache cluster %s is a member of %s. Use ModifyReplicationGroup.", c.id, c.group.id)
	}
	in.ApplyImmediately = false // what is queued belongs to the group
	e, err := s.planEdit(c.config, &in.modifyInput)
	if err != nil {
		return nil, err
	}
	if e.changesNothing(c.config) {
		return nil, errNoModifications
	}
	s.occupy(&c.object, modifying, s.transition(), nil)
	stale := s.clusterView(c, false)
	c.settings, c.securityGroups = e.settings, e.securityGroups
	s.trackGroup(c.group)
	return result("CacheCluster", stale)
}

// planNodes merges a new node count into the pending one.
func (s *Service) planNodes(c *cluster, in *modifyClusterInput, target *change) error {
	live, spread := len(c.nodes), spansZones(c.zones())
	count, highest := given(in.NumCacheNodes, live), max(live, target.nodeCount)
	switch err := cmp.Or(oneOf("AZMode", in.AZMode, "single-az", "cross-az"), checkNodeCount(c.release.engine, count),
		c.subnetGroup.checkZones(in.NewAvailabilityZones...)); {
	case err != nil:
		return err
	case in.AZMode == "single-az" && spansZones(append(c.zones(), in.NewAvailabilityZones...)):
		return badCombination("AZMode single-az is not valid for nodes in several availability zones.")
	case count >= live && len(in.CacheNodeIDsToRemove) > 0, count <= live && len(in.NewAvailabilityZones) > 0:
		return badCombination("CacheNodeIdsToRemove goes with fewer nodes, and NewAvailabilityZones with more.")
	case in.NumCacheNodes == nil:
	case count == live && target.nodeCount != 0 && !in.ApplyImmediately && s.region.Holds(doubt.RevertRefused):
		// Only an immediate request is documented to cancel a count.
	case count == live:
		target.nodeCount, target.removeNodes, target.newZones = 0, nil, nil
	case count < live:
		return s.planRemoval(c, count, in.CacheNodeIDsToRemove, target)
	case count < highest:
		return badCombination("A pending addition of nodes cannot be reduced. Cancel it first.")
	case count == highest && len(in.NewAvailabilityZones) == 0:
	case count == highest && len(in.NewAvailabilityZones) == count-live:
		target.newZones = in.NewAvailabilityZones
	case len(in.NewAvailabilityZones) > 0 && len(in.NewAvailabilityZones) != count-highest:
		return badCombination("NewAvailabilityZones must list one zone for each of the %d new nodes.", count-highest)
	default:
		zones := slices.Concat(c.zones(), target.newZones, in.NewAvailabilityZones)
		if spread || in.AZMode == "cross-az" {
			zones = c.subnetGroup.spread(zones, count)
		}
		zones = append(zones, slices.Repeat([]string{c.zone()}, count-len(zones))...)
		target.nodeCount, target.removeNodes, target.newZones = count, nil, zones[live:]
		return s.roomFor(count - live)
	}
	return nil
}

// planRemoval replaces the pending change. The ids must also name each node that was waiting to be added.
func (s *Service) planRemoval(c *cluster, count int, ids []string, target *change) error {
	grown := s.withNodesIn(c, target.newZones)
	live := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return c.checkNodeIDs([]string{id}) != nil })
	if err := grown.checkNodeIDs(ids); err != nil {
		return err
	}
	if len(ids) != len(grown.nodes)-count || len(live) != len(c.nodes)-count {
		return badValue("CacheNodeIdsToRemove must list %d cache nodes, including any that are pending.", len(grown.nodes)-count)
	}
	target.nodeCount, target.removeNodes, target.newZones = count, live, nil
	return nil
}

func (s *Service) startClusterChange(c *cluster, started change) {
	c.running = started
	s.startLogs(c.config, started.logs)
	failure := s.resizeFailure(started)
	s.occupy(&c.object, modifying, s.transition(), func() {
		s.carryOut(c.asCache(), started, func(done change) { s.finishClusterChange(c, done, failure) })
	})
}

func (s *Service) finishClusterChange(c *cluster, done change, resizeFailure string) {
	oldType := c.nodeType
	s.finish(c.asCache(), done, resizeFailure)
	s.addNodes(c, done.newZones...)
	c.nodes = slices.DeleteFunc(c.nodes, func(n node) bool { return slices.Contains(done.removeNodes, n.id) })
	s.track(c)
	// Memcached has no way to hand keys from one node to another.
	losesNodes := c.nodeType != oldType || done.release != nil || len(done.removeNodes) > 0
	if c.release.engine == memcached && losesNodes {
		s.replaceData(c.asCache())
	}
}
