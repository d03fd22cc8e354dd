package elasticache

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

type createGroupInput struct {
	groupID
	createInput
	ReplicationGroupDescription                           string `required:"true"`
	GlobalReplicationGroupID, PrimaryClusterID            string
	ClusterMode, TransitEncryptionMode, Durability        string
	KmsKeyID, ServerlessCacheSnapshotName                 string
	AutomaticFailoverEnabled, AtRestEncryptionEnabled     *bool
	MultiAZEnabled                                        *bool
	DataTieringEnabled                                    bool
	NumCacheClusters, NumNodeGroups, ReplicasPerNodeGroup *int
	PreferredCacheClusterAZs                              []string     `item:"AvailabilityZone"`
	NodeGroupConfiguration                                []shardInput `item:"NodeGroupConfiguration"`
	UserGroupIDs                                          []string
}

func (s *Service) createGroup(in *createGroupInput) (any, error) {
	if err := cmp.Or(s.groups.admit(in.ReplicationGroupID, in.Tags), checkDescription(in.ReplicationGroupDescription),
		oneOf("ClusterMode", in.ClusterMode, modeDisabled, modeCompatible, modeEnabled),
		oneOf("TransitEncryptionMode", in.TransitEncryptionMode, preferred, required)); err != nil {
		return nil, err
	}
	global, err := s.inheritFromGlobal(in)
	if err != nil {
		return nil, err
	}
	source, err := s.restoreSource(&in.createInput)
	if err != nil {
		return nil, err
	}
	hasLayout := in.NumNodeGroups != nil || in.NumCacheClusters != nil || len(in.NodeGroupConfiguration) > 0
	if source != nil && source.sharded && !hasLayout && s.region.Holds(doubt.RestoreInherits) {
		in.NumNodeGroups, in.ClusterMode = new(len(source.shards)), cmp.Or(in.ClusterMode, modeEnabled)
	}
	contents, err := s.groupContents(in, source)
	if err != nil {
		return nil, err
	}
	g, primary, err := s.draftGroup(in)
	if err != nil {
		return nil, err
	}
	plans, err := in.planShards(g, primary)
	if err := cmp.Or(err, s.checkRestore(contents, g.config), s.checkSize(g, nodesIn(plans), nodesIn(plans))); err != nil {
		return nil, err
	}
	if global != nil {
		for i, sh := range global.primary().shards {
			plans[i].id, plans[i].slots = sh.id, sh.slots
		}
	}

	g.object = s.newObject(groupKind, in.ReplicationGroupID, in.Tags)
	s.groups.add(g)
	if primary != nil {
		primary.config, primary.group, primary.joined = g.config, g, true
		g.shards = []*shard{{id: plans[0].id, members: []*cluster{primary}}}
		s.retag(&primary.object, func(o *object) { o.setTags(in.Tags) })
		s.occupy(&primary.object, modifying, s.transition()+s.lag(), nil)
	}
	s.buildShards(g, plans)
	if g.retention > 0 && g.clusterMode != modeEnabled {
		g.snapshottingCluster = g.backupSource().id
	}
	if global != nil {
		s.join(global, g)
	}
	s.trackGroup(g)
	s.startLogs(g.config, in.LogDeliveryConfigurations)
	seeding := s.startSeeding(&g.object, g.release, contents, in.SnapshotARNs)
	s.occupy(&g.object, creating, s.transition(), func() {
		if s.endCreate(&g.object, seeding, &g.data) && global != nil {
			g.data = global.primary().data
		}
	})
	return result("ReplicationGroup", s.groupView(g))
}

func checkDescription(text string) error {
	if utf8.RuneCountInString(text) > 255 {
		return badValue("The description cannot be longer than 255 characters.")
	}
	return nil
}

// draftGroup checks all but the layout. It also returns the cluster that the group is built around, if any.
func (s *Service) draftGroup(in *createGroupInput) (*group, *cluster, error) {
	manyShards := max(given(in.NumNodeGroups, 1), len(in.NodeGroupConfiguration)) > 1
	c, primary, err := s.groupConfig(in, manyShards || cmp.Or(in.ClusterMode, modeDisabled) != modeDisabled)
	if err != nil {
		return nil, nil, err
	}
	g := &group{
		config:      c,
		service:     s,
		description: in.ReplicationGroupDescription,
		multiAZ:     given(in.MultiAZEnabled, false),
		clusterMode: modeDisabled,
	}
	if c.parameterGroup.clustered() {
		g.clusterMode = modeEnabled
		if in.ClusterMode == modeCompatible {
			g.clusterMode = modeCompatible
		}
	}
	g.failover = given(in.AutomaticFailoverEnabled, g.clusterMode != modeDisabled || c.release.engine == valkey)
	c.encryptsAtRest, c.kmsKey = given(in.AtRestEncryptionEnabled, c.release.engine == valkey), s.shownKey(in.KmsKeyID)
	switch {
	case c.release.engine == memcached:
		err = badValue("The engine of a replication group must be redis or valkey.")
	case c.release.engine == valkey && in.TransitEncryptionEnabled == nil:
		err = badCombination("TransitEncryptionEnabled must be specified for the engine valkey.")
	case !matches(in.ClusterMode, g.clusterMode), manyShards && g.clusterMode != modeEnabled:
		err = badCombination("Use a parameter group whose cluster-enabled parameter agrees with the cluster mode and the number of node groups.")
	case g.clusterMode != modeDisabled && !g.failover:
		err = badValue("Automatic failover must be turned on when cluster mode is enabled.")
	case g.clusterMode == modeCompatible && !c.release.atLeast("7.0"):
		err = badCombination("Cluster mode compatible needs engine version 7.0 or later.")
	case in.TransitEncryptionMode != "" && c.tlsMode == "":
		err = errModeNeedsTLS
	case c.tlsMode != "" && in.CacheSubnetGroupName == "" && s.region.Holds(doubt.TLSNeedsSubnetGroup):
		err = badCombination("Encryption in transit needs a cache subnet group to be specified.")
	case in.TransitEncryptionMode == preferred && in.AuthToken != "" && s.region.Holds(doubt.PreferredTokenRefused):
		err = errTokenNeedsTLS
	case in.TransitEncryptionMode == preferred && !c.release.atLeast(firstTLSChange):
		err = errTLSVersion
	case c.kmsKey != "" && !c.encryptsAtRest:
		err = badCombination("Please enable encryption at rest to use a customer managed key.")
	case in.DataTieringEnabled != tiersData(c.nodeType):
		err = badCombination("Data tiering must be enabled on r6gd node types, and is supported only on those.")
	case len(in.UserGroupIDs) > 1:
		err = errOneUserGroup
	case len(in.UserGroupIDs) > 0 && in.AuthToken != "":
		err = errTokenAndUserGroup
	}
	if err != nil {
		return nil, nil, err
	}
	c.tlsMode = cmp.Or(in.TransitEncryptionMode, c.tlsMode)
	if len(in.UserGroupIDs) > 0 {
		g.userGroup = strings.ToLower(in.UserGroupIDs[0])
		err = s.checkAttach(g.userGroup, c.release, c.tlsMode)
	}
	if c.release.isValkey9() {
		g.durability = cmp.Or(in.Durability, defaultDurability)
	}
	return g, primary, cmp.Or(err, g.checkDurability(in.Durability))
}

func (s *Service) groupConfig(in *createGroupInput, sharded bool) (*config, *cluster, error) {
	if in.PrimaryClusterID == "" {
		in.Engine = cmp.Or(strings.ToLower(in.Engine), redis)
		c, err := s.newConfig(in.ReplicationGroupID, &in.createInput, sharded)
		return c, nil, err
	}
	primary, err := s.clusters.findReady(in.PrimaryClusterID)
	switch {
	case err != nil:
		return nil, nil, err
	case primary.group != nil:
		return nil, nil, primary.refuse("is already a member of a replication group.")
	case sharded:
		return nil, nil, badCombination("A replication group that is built around a cluster has one node group.")
	}
	if !in.agreesWith(primary) && s.region.Holds(doubt.SurplusRefused) {
		return nil, nil, badCombination("A replication group takes its engine, node type, network and encryption from its primary cluster.")
	}
	in.AtRestEncryptionEnabled, in.KmsKeyID, in.TransitEncryptionMode = new(primary.encryptsAtRest), primary.kmsKey, ""
	c := *primary.config
	c.settings, err = s.editSettings(&c, &in.settingsInput)
	return &c, primary, err
}

// agreesWith tells whether a request asks for nothing but what the cluster that it is built around has.
func (in *createGroupInput) agreesWith(primary *cluster) bool {
	encrypts := given(in.TransitEncryptionEnabled, false) || given(in.AtRestEncryptionEnabled, false)
	secures := encrypts || in.AuthToken+in.KmsKeyID+in.TransitEncryptionMode != ""
	sameGroups := slices.Equal(slices.Sorted(slices.Values(in.SecurityGroupIDs)), slices.Sorted(slices.Values(primary.securityGroups)))
	keepsGroups := sameGroups || len(in.SecurityGroupIDs) == 0
	return !secures && keepsGroups && matches(in.EngineVersion, primary.release.name) && in.describes(primary.config)
}
