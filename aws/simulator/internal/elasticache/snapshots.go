package elasticache

import (
	"cmp"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// snapshot is a backup of a group or cluster. An automatic one is built in.
type snapshot struct {
	object
	source             config
	groupID, clusterID string
	sharded            bool
	// facts are the fields of the reply that come from the source.
	facts  elements
	shards []snapshotShard
}

type snapshotShard struct {
	id, slots, clusterID string
	zones                []string
}

// checkSnapshots refuses a cache that no snapshot can be taken of.
func (c *config) checkSnapshots() error {
	if c.release.engine == memcached || c.nodeType == firstNodeType {
		return api.Refuse("SnapshotFeatureNotSupportedFault", "Snapshots are not supported for %s on %s.", c.release.engine, c.nodeType)
	}
	return nil
}

// takeSnapshot starts a manual snapshot.
func (s *Service) takeSnapshot(c cache, name string, tags tagged) (*snapshot, error) {
	if err := c.checkSnapshots(); err != nil {
		return nil, err
	}
	if err := s.snapshots.admit(name, tags.Tags); err != nil {
		return nil, err
	}
	o := s.newObject(snapshotKind, name, tags.orInherited(c.object))
	if c.isUnshardedGroup() && s.region.Holds(doubt.SnapshotOfMember) {
		c = c.group.backupSource().asCache()
	}
	return s.addSnapshot(c, o), nil
}

// backupSource is the member that backups are taken from, in a group that is not in cluster mode.
func (g *group) backupSource() *cluster {
	members := g.shards[0].members
	return cmp.Or(g.member(g.snapshottingCluster), members[min(1, len(members)-1)])
}

// awaitSnapshot keeps a new snapshot of either kind creating for a while, after which it may have failed.
// source is the snapshot that it is a copy of, or nil.
func (s *Service) awaitSnapshot(o, source *object) {
	o.willFail = !o.builtIn && take(&s.nextSnapshotFails)
	s.occupy(o, creating, s.transition(), func() {
		lostSource := source != nil && source.discarded
		if o.willFail || lostSource {
			o.status = snapshotFailed
		}
	})
}

// countSnapshot counts a manual snapshot towards the daily quota of its cache.
func (s *Service) countSnapshot(of *object) {
	of.recentSnapshots++
	s.region.Clock.After(24*time.Hour, func() { of.recentSnapshots-- })
}

func (s *Service) addSnapshot(c cache, o object) *snapshot {
	taken := &snapshot{object: o, source: *c.config, facts: elements{
		{"CacheNodeType", c.nodeType}, {"Engine", c.release.engine}, {"EngineVersion", c.release.full}, {"Port", c.port},
		{"PreferredMaintenanceWindow", c.maintenanceWindow}, {"CacheParameterGroupName", c.parameterGroup.id},
		{"CacheSubnetGroupName", c.subnetGroup.id}, {"VpcId", c.subnetGroup.vpc}, {"AutoMinorVersionUpgrade", c.autoMinorUpgrade},
		{"SnapshotRetentionLimit", c.retention}, {"SnapshotWindow", c.snapshotWindow}, {"DataTiering", enabled(tiersData(c.nodeType))},
	}}
	if g := c.group; g != nil {
		taken.groupID, taken.sharded = g.id, g.clusterMode == modeEnabled
		taken.facts = append(taken.facts, elements{
			{"ReplicationGroupId", g.id}, {"ReplicationGroupDescription", g.description},
			{"NumNodeGroups", len(g.shards)}, {"AutomaticFailover", enabled(g.failover)},
		}...)
		if g.durability != "" {
			taken.facts = append(taken.facts, element{"Durability", g.durability})
		}
		for _, sh := range g.shards {
			taken.shards = append(taken.shards, snapshotShard{sh.id, sh.slots, sh.members[0].id, zonesOf(sh.members)})
		}
	} else {
		taken.clusterID, taken.shards = c.id, []snapshotShard{{}}
		taken.facts = append(taken.facts, elements{
			{"CacheClusterId", c.id}, {"NumCacheNodes", 1}, {"PreferredAvailabilityZone", c.cluster.zone()}, {"CacheClusterCreateTime", timestamp(c.created)},
		}...)
	}
	s.snapshots.add(taken)
	s.awaitSnapshot(&taken.object, nil)
	return taken
}

func (s *Service) createSnapshot(in *struct {
	tagged
	SnapshotName                                 string `required:"true"`
	CacheClusterID, ReplicationGroupID, KmsKeyID string
},
) (any, error) {
	c, err := s.namedCache(in.ReplicationGroupID, in.CacheClusterID)
	if err != nil {
		return nil, err
	}
	busy := c
	if c.cluster != nil && c.cluster.group != nil {
		busy = c.cluster.group.asCache()
		if busy.group.clusterMode == modeEnabled {
			return nil, badCombination("Use the replication group id to snapshot a group with cluster mode enabled.")
		}
	}
	if s.snapshots.has(in.SnapshotName) {
		return nil, s.snapshots.admit(in.SnapshotName, nil)
	}
	if err := busy.settled(); err != nil {
		return nil, err
	}
	switch {
	case c.isUnshardedGroup() && s.region.Holds(doubt.SnapshotNeedsMember):
		return nil, badCombination("Use a cache cluster id to snapshot a group with cluster mode disabled.")
	case c.recentSnapshots >= 20:
		return nil, api.Refuse("SnapshotQuotaExceededFault", "A node can have at most 20 manual snapshots taken in 24 hours.")
	}
	taken, err := s.takeSnapshot(c, in.SnapshotName, in.tagged)
	if err != nil {
		return nil, err
	}
	s.countSnapshot(c.object)
	taken.source.kmsKey = cmp.Or(s.shownKey(in.KmsKeyID), c.kmsKey)
	s.occupyCache(busy, snapshotting, nil)
	return result("Snapshot", taken.view(false))
}

func (s *Service) copySnapshot(in *struct {
	tagged
	SourceSnapshotName, TargetSnapshotName string `required:"true"`
	KmsKeyID                               string
},
) (any, error) {
	source, err := s.snapshots.findReady(in.SourceSnapshotName)
	if err := cmp.Or(err, s.snapshots.admit(in.TargetSnapshotName, in.Tags)); err != nil {
		return nil, err
	}
	copied := *source
	copied.object = s.newObject(snapshotKind, in.TargetSnapshotName, in.orInherited(&source.object))
	copied.source.kmsKey = cmp.Or(s.shownKey(in.KmsKeyID), source.source.kmsKey)
	s.snapshots.add(&copied)
	s.occupy(&source.object, "copying", s.transition(), nil)
	s.awaitSnapshot(&copied.object, &source.object)
	return result("Snapshot", copied.view(false))
}

func (s *Service) describeSnapshots(in *struct {
	paging
	SnapshotName, CacheClusterID, ReplicationGroupID, SnapshotSource string
	ShowNodeGroupConfig                                              bool
},
) (any, error) {
	if err := oneOf("SnapshotSource", in.SnapshotSource, "user", "system"); err != nil {
		return nil, err
	}
	const list = "Snapshots>Snapshot"
	page, err := s.snapshots.describe(in.SnapshotName, in.upTo(50), list, func(taken *snapshot) any {
		source := "user"
		if taken.builtIn {
			source = "system"
		}
		ofCache := matches(in.CacheClusterID, taken.clusterID) && matches(in.ReplicationGroupID, taken.groupID)
		if !ofCache || !matches(in.SnapshotSource, source) {
			return nil
		}
		return taken.view(in.ShowNodeGroupConfig)
	})
	if snapshotKind.isMissing(err) { // unlike the other kinds
		return emptyList(list)
	}
	return page, err
}

func (s *Service) deleteSnapshot(in *struct {
	SnapshotName string `required:"true"`
},
) (any, error) {
	taken, err := s.snapshots.findDeletable(in.SnapshotName, snapshotFailed)
	if err != nil {
		return nil, err
	}
	taken.discarded = true
	s.occupy(&taken.object, deleting, s.transition(), func() { s.snapshots.remove(taken) })
	return result("Snapshot", taken.view(false))
}

func snapshotOrigin(o *object) string {
	if o.builtIn {
		return "automated"
	}
	return "manual"
}

func (taken *snapshot) view(withLayout bool) any {
	var nodes []any
	for _, sh := range taken.shards {
		n := elements{{"CacheNodeId", "0001"}, {"CacheNodeCreateTime", timestamp(taken.created)}}
		if taken.status == creating {
			n = append(n, element{"CacheSize", ""})
		} else {
			n = append(n, element{"CacheSize", "6 MB"}, element{"SnapshotCreateTime", timestamp(taken.created)})
		}
		if sh.id != "" {
			n = append(n, element{"NodeGroupId", sh.id}, element{"CacheClusterId", sh.clusterID})
		}
		if sh.id != "" && withLayout {
			n = append(n, element{"NodeGroupConfiguration", elements{
				{"NodeGroupId", sh.id}, {"Slots", sh.slots}, {"ReplicaCount", len(sh.zones) - 1},
				{"PrimaryAvailabilityZone", sh.zones[0]}, {"ReplicaAvailabilityZones>AvailabilityZone", sh.zones[1:]},
			}})
		}
		nodes = append(nodes, n)
	}
	return append(elements{
		{"SnapshotName", taken.id}, {"ARN", taken.arn}, {"SnapshotStatus", taken.status}, {"SnapshotSource", snapshotOrigin(&taken.object)},
		{"KmsKeyId", oneOrNone(taken.source.kmsKey)}, {"TopicArn", oneOrNone(taken.source.topicARN)}, {"NodeSnapshots>NodeSnapshot", nodes},
	}, taken.facts...)
}
