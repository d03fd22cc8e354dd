package elasticache

import (
	"cmp"
	"strings"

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

// takeSnapshot starts a manual snapshot.
func (s *Service) takeSnapshot(c cache, name string, tags tagged) (*snapshot, error) {
	if c.release.engine == memcached {
		return nil, api.Refuse("SnapshotFeatureNotSupportedFault", "Snapshots are not supported for memcached.")
	}
	if err := s.snapshots.admit(name, tags.Tags); err != nil {
		return nil, err
	}
	return s.addSnapshot(c, s.newObject(snapshotKind, name, tags.orInherited(c.object))), nil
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
			{"ReplicationGroupId", g.id}, {"ReplicationGroupDescription", g.description}, {"NumNodeGroups", len(g.shards)}, {"AutomaticFailover", enabled(g.failover)},
		}...)
		if g.durability != "" {
			taken.facts = append(taken.facts, element{"Durability", g.durability})
		}
		for _, sh := range g.shards {
			taken.shards = append(taken.shards, snapshotShard{sh.id, sh.slots, sh.members[0].id, zonesOf(sh.members)})
		}
	} else {
		taken.clusterID, taken.shards = c.id, []snapshotShard{{clusterID: c.id}}
		taken.facts = append(taken.facts, elements{
			{"CacheClusterId", c.id}, {"NumCacheNodes", 1}, {"PreferredAvailabilityZone", c.cluster.zone()}, {"CacheClusterCreateTime", timestamp(c.created)},
		}...)
	}
	s.snapshots.add(taken)
	s.occupy(&taken.object, creating, s.transition(), nil)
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
	taken, err := s.takeSnapshot(c, in.SnapshotName, in.tagged)
	if err != nil {
		return nil, err
	}
	taken.source.kmsKey = cmp.Or(s.keyARN(in.KmsKeyID), c.kmsKey)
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
	copied.source.kmsKey = cmp.Or(s.keyARN(in.KmsKeyID), source.source.kmsKey)
	s.snapshots.add(&copied)
	s.occupy(&source.object, "copying", s.transition(), nil)
	s.occupy(&copied.object, creating, s.transition(), nil)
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
	taken, err := s.snapshots.findReady(in.SnapshotName)
	if err != nil {
		return nil, err
	}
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
		n := elements{{"CacheNodeId", "0001"}, {"CacheClusterId", sh.clusterID}, {"CacheNodeCreateTime", timestamp(taken.created)}}
		if taken.status != creating {
			n = append(n, element{"CacheSize", "6 MB"}, element{"SnapshotCreateTime", timestamp(taken.created)})
		}
		if sh.id != "" {
			n = append(n, element{"NodeGroupId", sh.id})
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

// restoreSource finds the snapshot that a create names, if any, and fills in what the request leaves to it.
func (s *Service) restoreSource(in *createInput) (*snapshot, error) {
	if in.SnapshotName == "" {
		return nil, nil
	}
	taken, err := s.snapshots.find(in.SnapshotName)
	if err != nil {
		return nil, badValue("Snapshot %s not found.", in.SnapshotName) // the creates do not declare the not-found code
	}
	if !taken.atRest() && taken.status != "restoring" {
		return nil, taken.ready()
	}
	r := taken.source.release
	in.Engine, in.CacheNodeType = cmp.Or(in.Engine, r.engine), cmp.Or(in.CacheNodeType, taken.source.nodeType)
	if strings.EqualFold(in.Engine, r.engine) {
		in.EngineVersion = cmp.Or(in.EngineVersion, r.name)
	}
	return taken, nil
}

// checkRestore says whether a snapshot, which may be nil, can seed a cache.
func (taken *snapshot) checkRestore(c *config) error {
	switch {
	case taken == nil:
		return nil
	case tiersData(taken.source.nodeType) && !tiersData(c.nodeType):
		return badCombination("A snapshot with data tiering can be restored only onto r6gd nodes.")
	case len(taken.shards) > 1 && !c.parameterGroup.clustered():
		return badCombination("A snapshot of several node groups can be restored only with cluster mode enabled.")
	}
	return taken.source.release.checkMoveTo(c.release)
}

func (s *Service) restore(o *object, taken *snapshot, files []string) {
	o.restoredFrom = cmp.Or(o.restoredFrom, strings.Join(files, ","))
	if taken != nil {
		o.restoredFrom = taken.id
		s.occupy(&taken.object, "restoring", s.transition(), nil)
	}
}
