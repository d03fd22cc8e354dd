package elasticache

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

const (
	modeDisabled   = "disabled"
	modeCompatible = "compatible"
	modeEnabled    = "enabled"

	maxReplicas = 5
	slotCount   = 16384
)

var errReplicaRange = badValue("The number of replicas per node group must be within 0 and 5.")

// group is a replication group.
type group struct {
	object
	*config
	service                     *Service
	description, clusterMode    string
	failover, multiAZ           bool
	shards                      []*shard
	userGroup, durability       string
	snapshottingCluster         string
	resharding, testingFailover bool
	global                      *globalGroup
	// association is the group's status as a member of its global datastore.
	association string
}

// shard is a node group. Its first member is the primary.
type shard struct {
	id, slots string
	members   []*cluster
	// highestNumber is the highest that a member has had in its id.
	highestNumber int
}

type groupID struct {
	ReplicationGroupID string `required:"true"`
}

func (g *group) members() []*cluster {
	var members []*cluster
	for _, sh := range g.shards {
		members = append(members, sh.members...)
	}
	return byID(members)
}

func byID(members []*cluster) []*cluster {
	return slices.SortedFunc(slices.Values(members), func(a, b *cluster) int { return strings.Compare(a.id, b.id) })
}

func zonesOf(members []*cluster) []string {
	zones := make([]string, len(members))
	for i, member := range members {
		zones[i] = member.zone()
	}
	return zones
}

// shard finds a shard by its id, with or without leading zeros.
func (g *group) shard(id string) (*shard, error) {
	for _, sh := range g.shards {
		if sh.id == padShardID(id) {
			return sh, nil
		}
	}
	return nil, api.NotFound("NodeGroupNotFoundFault", "Node group %s not found in replication group %s.", id, g.id)
}

func padShardID(id string) string { return strings.Repeat("0", max(4-len(id), 0)) + id }

func (g *group) member(id string) *cluster {
	for _, member := range g.members() {
		if strings.EqualFold(member.id, id) {
			return member
		}
	}
	return nil
}

// drop forgets a deleted member, and its shard with the last one.
func (g *group) drop(gone *cluster) {
	for _, sh := range g.shards {
		sh.members = slices.DeleteFunc(sh.members, func(member *cluster) bool { return member == gone })
	}
	g.shards = slices.DeleteFunc(g.shards, func(sh *shard) bool { return len(sh.members) == 0 })
	if g.snapshottingCluster == gone.id && len(g.shards) > 0 {
		g.snapshottingCluster = g.shards[0].members[0].id
	}
}

func (sh *shard) promote(member *cluster) {
	if i := slices.Index(sh.members, member); i > 0 {
		sh.members[0], sh.members[i] = member, sh.members[0]
	}
}

// settled refuses a group that is busy, or that has a busy member.
func (g *group) settled() error {
	if err := g.ready(); err != nil {
		return err
	}
	for _, member := range g.members() {
		if err := member.ready(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) settledGroup(id string) (*group, error) {
	g, err := s.groups.find(id)
	if err != nil {
		return nil, err
	}
	return g, g.settled()
}

// nameMember returns a free id for a new member of a shard.
func (s *Service) nameMember(g *group, sh *shard) string {
	prefix := g.id
	if g.clusterMode == modeEnabled {
		prefix += "-" + sh.id
	}
	for n := 1; ; n++ {
		switch id := fmt.Sprintf("%s-%03d", prefix, n); {
		case s.clusters.has(id):
		case n > sh.highestNumber || s.region.Holds(doubt.NumbersReused):
			sh.highestNumber = max(sh.highestNumber, n)
			return id
		}
	}
}

// renameMembers gives the members of a group's only shard the ids that go with cluster mode.
func (s *Service) renameMembers(g *group) {
	sh := g.shards[0]
	sh.highestNumber = 0
	for _, member := range byID(sh.members) {
		id := s.nameMember(g, sh)
		s.clusters.remove(member)
		member.id, member.arn = id, strings.TrimSuffix(member.arn, member.id)+id
		s.clusters.add(member)
	}
}

// addMember starts a member, which it names when id is "". It becomes available after its group does.
func (s *Service) addMember(g *group, sh *shard, id string, tags []tag, zone string) *cluster {
	if id == "" {
		id = s.nameMember(g, sh)
	}
	member := s.addCluster(id, g.config, tags, zone)
	member.group = g
	sh.members = append(sh.members, member)
	s.region.Clock.After(s.transition(), func() { member.joined = true })
	s.occupy(&member.object, creating, s.transition()+s.lag(), nil)
	return member
}

func (s *Service) trackGroup(g *group) {
	var used []string
	for _, id := range []string{g.userGroup, given(g.queued.userGroup, ""), given(g.running.userGroup, "")} {
		if id != "" {
			used = append(used, userGroupKind.name+":"+id)
		}
	}
	s.usage.set(&g.object, used...)
	for _, member := range g.members() {
		s.track(member)
	}
}

// occupyGroup keeps a group busy for a transition, and its members a little longer.
func (s *Service) occupyGroup(g *group, status string, finish func()) {
	s.occupy(&g.object, status, s.transition(), finish)
	for _, member := range g.members() {
		if member.atRest() {
			s.occupy(&member.object, status, s.transition()+s.lag(), nil)
		}
	}
}

// checkLayout checks the zones of one shard's nodes against the group's availability settings.
func checkLayout(zones []string, clusterMode string, failover, multiAZ bool) error {
	switch {
	case multiAZ && !failover:
		return badCombination("Multi-AZ needs automatic failover to be enabled.")
	case len(zones) < 2 && multiAZ, len(zones) < 2 && failover && clusterMode != modeEnabled:
		return badCombination("When using automatic failover, there must be at least 2 cache clusters in the replication group: " +
			"it needs at least one read replica.")
	case multiAZ && !spansZones(zones):
		return badCombination("Multi-AZ needs a replica in another availability zone than the primary in every node group.")
	}
	return nil
}

// checkLeave says why DeleteCacheCluster cannot take a member out of its group.
func (g *group) checkLeave(c *cluster) error {
	if !g.atRest() {
		return c.refuse("cannot be deleted while its replication group is %s.", g.status)
	}
	staying := slices.DeleteFunc(slices.Clone(g.shards[0].members), func(m *cluster) bool { return m == c || m.status == deleting })
	switch {
	case g.clusterMode == modeEnabled:
		return badValue("A member of a replication group with cluster mode enabled cannot be deleted.")
	case len(staying) == 0:
		return c.refuse("is the only member of a replication group.")
	case g.shards[0].members[0] == c:
		return c.refuse("is serving as primary for replication group %s and cannot be deleted.", g.id)
	case checkLayout(zonesOf(staying), g.clusterMode, g.failover, g.multiAZ) != nil:
		return c.refuse("is the only read replica that automatic failover can use, and cannot be deleted.")
	case len(staying) == 1 && g.service.region.Holds(doubt.LastReplicaStays):
		return c.refuse("is the only read replica of its replication group, and cannot be deleted.")
	case g.multiAZ:
		return g.service.checkLeaveMultiAZ(c)
	}
	return nil
}

func (s *Service) checkLeaveMultiAZ(c *cluster) error {
	switch {
	case s.region.Holds(doubt.MultiAZDeleteExplained):
		return c.refuse("is in a node group that has Multi-AZ enabled, and cannot be deleted.")
	case s.region.Holds(doubt.MultiAZDeleteUnexplained):
		return c.refuse("cannot be deleted.")
	case s.region.Holds(doubt.MultiAZDeleteInvalid):
		return badValue("Cache cluster %s cannot be deleted from its node group.", c.id)
	}
	return nil
}

func (s *Service) describeGroups(in *struct {
	paging
	ReplicationGroupID string
},
) (any, error) {
	return s.groups.describe(in.ReplicationGroupID, in.pager(), "ReplicationGroups>ReplicationGroup", func(g *group) any { return s.groupView(g) })
}

func (s *Service) deleteGroup(in *struct {
	groupID
	RetainPrimaryCluster    bool
	FinalSnapshotIdentifier string
},
) (any, error) {
	g, err := s.groups.find(in.ReplicationGroupID)
	switch {
	case err != nil:
		return nil, err
	case g.status != createFailed && g.settled() != nil, g.status == createFailed && in.FinalSnapshotIdentifier != "":
		return nil, g.refuse("is not in a valid state to be deleted.")
	case g.global != nil:
		return nil, g.refuse("is part of a global cluster. Remove it from the global replication group first.")
	case in.RetainPrimaryCluster && g.clusterMode == modeEnabled:
		return nil, badCombination("RetainPrimaryCluster is not supported with cluster mode enabled.")
	}
	final, err := s.takeFinalSnapshot(g.asCache(), in.FinalSnapshotIdentifier)
	if err != nil {
		return nil, err
	}
	if !s.startDelete(&g.object, final) {
		return result("ReplicationGroup", s.groupView(g))
	}
	if in.RetainPrimaryCluster {
		primary := g.shards[0].members[0]
		g.drop(primary)
		primary.group, g.queued = nil, change{}
	}
	for _, member := range g.members() {
		s.retire(member, s.transition())
	}
	s.occupy(&g.object, deleting, s.transition(), func() {
		s.groups.remove(g)
		s.usage.set(&g.object)
		s.dropBackups(&g.object)
		s.record(&g.object, "Replication group %s deleted", g.id)
	})
	return result("ReplicationGroup", s.groupView(g))
}
