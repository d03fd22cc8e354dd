package elasticache

import (
	"cmp"
	"reflect"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

type modifyGroupInput struct {
	groupID
	modifyInput
	ReplicationGroupDescription                                        *string
	PrimaryClusterID, SnapshottingClusterID, NodeGroupID               string
	ClusterMode, TransitEncryptionMode, Durability                     string
	AutomaticFailoverEnabled, MultiAZEnabled, TransitEncryptionEnabled *bool
	UserGroupIDsToAdd, UserGroupIDsToRemove                            []string
	RemoveUserGroups                                                   bool
}

func (s *Service) modifyGroup(in *modifyGroupInput) (any, error) {
	g, err := s.settledGroup(in.ReplicationGroupID)
	if err != nil {
		return nil, err
	}
	changesInherited := in.CacheNodeType+in.Engine+in.EngineVersion+in.CacheParameterGroupName+in.ClusterMode != "" ||
		given(in.AutomaticFailoverEnabled, g.failover) != g.failover
	if g.global != nil && changesInherited {
		return nil, g.errGlobalMember()
	}
	if reflect.DeepEqual(*in, modifyGroupInput{groupID: in.groupID, modifyInput: in.modifyInput}) {
		if err := s.checkQueueOnly(g.config, in.modifyInput); err != nil {
			return nil, err
		}
	}
	e, err := s.planEdit(g.config, &in.modifyInput)
	if err != nil {
		return nil, err
	}
	for _, plan := range []func(*group, *modifyGroupInput, *edit) error{
		s.planClusterMode, planAvailability, planTLS, s.planAccess, checkBackups, checkDurabilityChange, s.planSwitches,
	} {
		if err := plan(g, in, e); err != nil {
			return nil, err
		}
	}
	description := given(in.ReplicationGroupDescription, g.description)
	source := cmp.Or(strings.ToLower(in.SnapshottingClusterID), g.snapshottingCluster)
	if e.settings.retention == 0 {
		source = ""
	}
	durability := unless(in.Durability, cmp.Or(g.durability, defaultDurability))
	e.groupSettings = description != g.description || source != g.snapshottingCluster
	switch {
	case description == "":
		return nil, badValue("The parameter ReplicationGroupDescription must not be blank.")
	case checkDescription(description) != nil:
		return nil, checkDescription(description)
	case durability == "" && e.changesNothing(g.config):
		return nil, errNoModifications
	}

	g.queued = e.later
	if s.keepsBusy(g.config, e) {
		s.startGroupChange(g, e.now)
	}
	if durability != "" { // nothing shows that this is under way
		s.region.Clock.After(s.transition(), func() { g.durability = durability })
	}
	stale := s.groupView(g)
	g.settings, g.securityGroups, g.description, g.snapshottingCluster = e.settings, e.securityGroups, description, source
	s.trackGroup(g)
	return result("ReplicationGroup", stale)
}

func (g *group) errGlobalMember() error {
	return badValue("Cluster [%s] is part of a global cluster [%s]. Request rejected.", g.id, g.global.id)
}

func (s *Service) startGroupChange(g *group, started change) {
	g.running = started
	s.startLogs(g.config, started.logs)
	failure := s.resizeFailure(started)
	s.trackGroup(g)
	s.occupyGroup(g, modifying, func() {
		s.carryOut(g.asCache(), started, func(done change) { s.finishGroupChange(g, done, failure) })
	})
}

func (s *Service) finishGroupChange(g *group, done change, resizeFailure string) {
	s.finish(g.asCache(), done, resizeFailure)
	g.failover, g.multiAZ = given(done.failover, g.failover), given(done.multiAZ, g.multiAZ)
	g.tlsMode, g.userGroup = given(done.tlsMode, g.tlsMode), given(done.userGroup, g.userGroup)
	g.clusterMode = cmp.Or(done.clusterMode, g.clusterMode)
	if g.clusterMode == modeEnabled {
		g.snapshottingCluster = ""
	}
	g.shards[0].promote(g.member(done.primary))
	if done.clusterMode == modeEnabled && s.region.Holds(doubt.MigratedNamesChange) {
		s.renameMembers(g)
	}
	s.trackGroup(g)
}

// planSwitches moves the changes whose timing is not confirmed between now and the maintenance window.
func (s *Service) planSwitches(_ *group, in *modifyGroupInput, e *edit) error {
	if in.ApplyImmediately {
		return nil
	}
	now, later := &e.now, &e.later
	if now.multiAZ != nil && s.region.Holds(doubt.SwitchesAllWait) {
		later.multiAZ, now.multiAZ = now.multiAZ, nil
	}
	switchesWait := later.failover != nil || later.token != nil || later.userGroup != nil || later.primary+later.clusterMode != ""
	if !switchesWait || !s.region.Holds(doubt.SwitchesAtOnce) {
		return nil
	}
	if later.clusterMode != "" {
		now.parameterGroup = take(&later.parameterGroup)
	}
	now.failover, now.multiAZ = take(&later.failover), cmp.Or(take(&later.multiAZ), now.multiAZ)
	now.token, now.userGroup = take(&later.token), take(&later.userGroup)
	now.primary, now.clusterMode = take(&later.primary), take(&later.clusterMode)
	return nil
}

func (s *Service) planClusterMode(g *group, in *modifyGroupInput, e *edit) error {
	target := e.target(&in.modifyInput)
	scalesOrUpgrades := target.nodeType != "" || target.release != nil
	if in.ClusterMode == "" || in.ClusterMode == g.clusterMode {
		if in.ClusterMode != "" && target.clusterMode != "" {
			target.clusterMode, target.parameterGroup = "", nil
		}
		if g.clusterMode == modeCompatible && scalesOrUpgrades {
			return errCompatible
		}
		if target.clusterMode != "" {
			return nil
		}
		return e.checkFixedParameters(g.config, g.clusterMode != modeDisabled)
	}
	alone := modifyGroupInput{groupID: in.groupID, ClusterMode: in.ClusterMode}
	alone.ApplyImmediately, alone.CacheParameterGroupName = in.ApplyImmediately, in.CacheParameterGroupName
	switch err := oneOf("ClusterMode", in.ClusterMode, modeDisabled, modeCompatible, modeEnabled); {
	case err != nil:
		return err
	case !reflect.DeepEqual(*in, alone) || scalesOrUpgrades:
		return badCombination("ClusterMode can be modified together only with CacheParameterGroupName.")
	case g.clusterMode == modeEnabled, g.clusterMode == modeDisabled && in.ClusterMode == modeEnabled:
		return badCombination("Cluster mode cannot go from %s to %s. It goes from disabled to compatible to enabled.", g.clusterMode, in.ClusterMode)
	case !g.release.atLeast("7.0") || !given(target.failover, g.failover):
		return badCombination("Modifying cluster mode needs engine version 7.0 or later, automatic failover and a replica.")
	}
	clustered := in.ClusterMode != modeDisabled
	next := cmp.Or(e.now.parameterGroup, target.parameterGroup, g.parameterGroup)
	if next.builtIn && in.CacheParameterGroupName == "" {
		var err error
		if next, err = s.defaultParameterGroup(next.family, clustered); err != nil {
			return err
		}
	}
	e.now.parameterGroup = nil
	target.clusterMode, target.parameterGroup = in.ClusterMode, next
	return e.checkFixedParameters(g.config, clustered)
}

var errCompatible = badCombination("Scaling and engine upgrades are not supported while cluster mode is compatible.")

func planAvailability(g *group, in *modifyGroupInput, e *edit) error {
	target := e.target(&in.modifyInput)
	if in.AutomaticFailoverEnabled != nil {
		target.failover = moveTo(*in.AutomaticFailoverEnabled, g.failover)
	}
	if in.MultiAZEnabled != nil {
		target.multiAZ = nil
		if *in.MultiAZEnabled && !g.failover { // it has no pending slot, so it waits only for failover
			target.multiAZ = moveTo(true, g.multiAZ)
		} else {
			e.now.multiAZ = moveTo(*in.MultiAZEnabled, g.multiAZ)
		}
	}
	if id := strings.ToLower(in.PrimaryClusterID); id != "" {
		switch {
		case g.clusterMode == modeEnabled:
			return badCombination("PrimaryClusterId cannot be used with cluster mode enabled.")
		case g.member(id) == nil:
			return badValue("Cache cluster %s is not a member of the replication group.", id)
		}
		target.primary = unless(id, g.shards[0].members[0].id)
		if target.primary != "" && g.failover { // Multi-AZ implies it
			return badCombination("Cannot promote a replica while automatic failover or Multi-AZ is enabled.")
		}
	}
	failover, multiAZ := given(target.failover, g.failover), given(cmp.Or(target.multiAZ, e.now.multiAZ), g.multiAZ)
	if !failover && g.clusterMode != modeDisabled {
		return badCombination("Turning off automatic failover is not supported when cluster mode is enabled.")
	}
	if target.failover == nil && target.multiAZ == nil && e.now.multiAZ == nil {
		return nil
	}
	for _, sh := range g.shards {
		if err := checkLayout(zonesOf(sh.members), g.clusterMode, failover, multiAZ); err != nil {
			return err
		}
	}
	return nil
}

func checkBackups(g *group, in *modifyGroupInput, e *edit) error {
	switch source := in.SnapshottingClusterID; {
	case source != "" && g.clusterMode == modeEnabled:
		return badCombination("Cannot set snapshotting cluster for a replication group with cluster mode enabled.")
	case source != "" && g.member(source) == nil:
		return badValue("Cache cluster %s is not a member of the replication group.", source)
	case g.clusterMode != modeEnabled && e.settings.retention > 0 && g.retention == 0 && source == "":
		return badCombination("Must specify both SnapshotRetentionLimit and SnapshottingClusterId to turn on snapshots.")
	}
	return nil
}
