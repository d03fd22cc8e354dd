package elasticache

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

type createGroupInput struct {
	groupID
	createInput
	ReplicationGroupDescription                           string `required:"true"`
	GlobalReplicationGroupID, PrimaryClusterID            string
	ClusterMode, TransitEncryptionMode, Durability        string
	KmsKeyID, ServerlessCacheSnapshotName                 string
	AutomaticFailoverEnabled, AtRestEncryptionEnabled     *bool
	MultiAZEnabled, DataTieringEnabled                    bool
	NumCacheClusters, NumNodeGroups, ReplicasPerNodeGroup *int
	PreferredCacheClusterAZs                              []string     `item:"AvailabilityZone"`
	NodeGroupConfiguration                                []shardInput `item:"NodeGroupConfiguration"`
	UserGroupIDs                                          []string
}

type shardInput struct {
	NodeGroupID, Slots, PrimaryAvailabilityZone, PrimaryOutpostARN string
	ReplicaCount                                                   *int
	ReplicaAvailabilityZones                                       []string `item:"AvailabilityZone"`
	ReplicaOutpostARNs                                             []string `item:"OutpostArn"`
}

// shardPlan is a shard that is yet to be built, with one zone for each node.
type shardPlan struct {
	id, slots       string
	zones, outposts []string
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
	if source != nil && source.sharded && in.NumNodeGroups == nil && in.NumCacheClusters == nil && len(in.NodeGroupConfiguration) == 0 {
		in.NumNodeGroups, in.ClusterMode = new(len(source.shards)), cmp.Or(in.ClusterMode, modeEnabled)
	}
	if in.ServerlessCacheSnapshotName != "" {
		if _, err := s.serverlessSnapshots.findReady(in.ServerlessCacheSnapshotName); err != nil {
			return nil, err
		}
	}
	g, primary, err := s.draftGroup(in)
	if err != nil {
		return nil, err
	}
	plans, err := in.planShards(g, primary)
	if err := cmp.Or(err, source.checkRestore(g.config), s.checkSize(g, nodesIn(plans), nodesIn(plans))); err != nil {
		return nil, err
	}
	if global != nil {
		for i, sh := range global.primary().shards {
			plans[i].id, plans[i].slots = sh.id, sh.slots
		}
	}

	g.object = s.newObject(groupKind, in.ReplicationGroupID, in.Tags)
	g.restoredFrom = strings.ToLower(in.ServerlessCacheSnapshotName)
	s.groups.add(g)
	s.restore(&g.object, source, in.SnapshotARNs)
	if primary != nil {
		primary.config, primary.group, primary.joined = g.config, g, true
		g.shards = []*shard{{id: plans[0].id, members: []*cluster{primary}}}
	}
	s.buildShards(g, plans)
	if g.retention > 0 && g.clusterMode != modeEnabled {
		members := g.shards[0].members
		g.snapshottingCluster = members[min(1, len(members)-1)].id
	}
	if global != nil {
		s.join(global, g)
	}
	s.trackGroup(g)
	s.startLogs(g.config, in.LogDeliveryConfigurations)
	failure := take(&s.nextCreateFailure)
	s.occupy(&g.object, creating, s.transition(), func() { s.endCreate(&g.object, failure) })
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
		multiAZ:     in.MultiAZEnabled,
		clusterMode: modeDisabled,
	}
	if c.parameterGroup.clustered() {
		g.clusterMode = modeEnabled
		if in.ClusterMode == modeCompatible {
			g.clusterMode = modeCompatible
		}
	}
	g.failover = given(in.AutomaticFailoverEnabled, g.clusterMode != modeDisabled || c.release.engine == valkey)
	c.encryptsAtRest, c.kmsKey = given(in.AtRestEncryptionEnabled, c.release.engine == valkey), s.keyARN(in.KmsKeyID)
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
	case in.TransitEncryptionMode == preferred && in.AuthToken != "":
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
	if c.release.hasDurability() {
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
	case sharded || !matches(in.CacheNodeType, primary.nodeType) || !matches(in.Engine, primary.release.engine):
		return nil, nil, badCombination("A replication group takes its engine and node type from its primary cluster, and has one node group.")
	}
	c := *primary.config
	c.settings, err = s.editSettings(&c, &in.settingsInput)
	return &c, primary, err
}

var (
	shardIDFormat = regexp.MustCompile(`^\d{1,4}$`)
	slotRange     = regexp.MustCompile(`^(\d{1,5})(?:-(\d{1,5}))?$`)
)

func (in *createGroupInput) planShards(g *group, primary *cluster) ([]shardPlan, error) {
	shards := slices.Clone(in.NodeGroupConfiguration)
	count := given(in.NumNodeGroups, max(len(shards), 1))
	replicas := given(in.ReplicasPerNodeGroup, given(in.NumCacheClusters, max(len(in.PreferredCacheClusterAZs), 1))-1)
	switch {
	case count < 1 || count > 500:
		return nil, badValue("The number of node groups must be between 1 and 500.")
	case in.NumCacheClusters != nil && (in.ReplicasPerNodeGroup != nil || count > 1):
		return nil, badCombination("NumCacheClusters cannot be used with ReplicasPerNodeGroup or several node groups.")
	case len(shards) > 0 && len(shards) != count:
		return nil, badCombination("NodeGroupConfiguration must describe each of the %d node groups.", count)
	case len(in.PreferredCacheClusterAZs) > 0 && (count > 1 || len(shards) > 0):
		return nil, badCombination("PreferredCacheClusterAZs cannot be used with several node groups or NodeGroupConfiguration.")
	case len(in.PreferredCacheClusterAZs) > 0 && len(in.PreferredCacheClusterAZs) != replicas+1:
		return nil, badCombination("The number of preferred availability zones must equal the number of cache clusters.")
	case len(in.SnapshotARNs) > 0 && count > 1 && (len(shards) == 0 || slices.ContainsFunc(shards, func(sh shardInput) bool { return sh.Slots == "" })):
		return nil, badCombination("Slots must be given for each node group when restoring from S3.")
	}
	shards = append(shards, make([]shardInput, count-len(shards))...)
	if zones := in.PreferredCacheClusterAZs; len(zones) > 0 {
		shards[0].PrimaryAvailabilityZone, shards[0].ReplicaAvailabilityZones = zones[0], zones[1:]
	}
	if primary != nil {
		shards[0].PrimaryAvailabilityZone = primary.zone()
	}
	plans := make([]shardPlan, count)
	for i, sh := range shards {
		own := replicas
		if in.ReplicasPerNodeGroup == nil && in.NumCacheClusters == nil {
			own = max(replicas, len(sh.ReplicaAvailabilityZones))
		}
		zones, err := sh.place(g.subnetGroup, given(sh.ReplicaCount, own))
		if err := cmp.Or(err, checkLayout(zones, g.clusterMode, g.failover, g.multiAZ)); err != nil {
			return nil, err
		}
		id := cmp.Or(sh.NodeGroupID, strconv.Itoa(i+1))
		if !shardIDFormat.MatchString(id) || slices.ContainsFunc(plans, func(p shardPlan) bool { return p.id == padShardID(id) }) {
			return nil, badValue("Node group id %q must be unique and have 1 to 4 digits.", id)
		}
		plans[i] = shardPlan{padShardID(id), cmp.Or(sh.Slots, evenSlots(i, count)), zones, append([]string{sh.PrimaryOutpostARN}, sh.ReplicaOutpostARNs...)}
	}
	if g.clusterMode != modeEnabled {
		plans[0].id = "0001"
	}
	return plans, checkSlots(plans)
}

// place returns the zones of a shard's nodes, the primary's first.
func (sh shardInput) place(g *subnetGroup, replicas int) ([]string, error) {
	zones := sh.ReplicaAvailabilityZones
	switch {
	case replicas < 0 || replicas > maxReplicas:
		return nil, errReplicaRange
	case len(zones) > 0 && len(zones) != replicas:
		return nil, badCombination("The number of replica availability zones must equal the number of replicas.")
	}
	primary := cmp.Or(sh.PrimaryAvailabilityZone, g.spread(zones, len(zones)+1)[len(zones)])
	zones = g.spread(append([]string{primary}, zones...), replicas+1)
	return zones, g.checkZones(zones...)
}

func evenSlots(i, count int) string {
	return fmt.Sprintf("%d-%d", (i*slotCount+count-1)/count, ((i+1)*slotCount+count-1)/count-1)
}

// checkSlots wants each slot in exactly one shard.
func checkSlots(plans []shardPlan) error {
	var ranges [][2]int
	for _, plan := range plans {
		for text := range strings.SplitSeq(plan.slots, ",") {
			match := slotRange.FindStringSubmatch(text)
			if match == nil {
				return badValue("Invalid slots %q.", plan.slots)
			}
			first, _ := strconv.Atoi(match[1])
			last, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
			ranges = append(ranges, [2]int{first, last})
		}
	}
	slices.SortFunc(ranges, func(a, b [2]int) int { return a[0] - b[0] })
	next := 0
	for _, r := range append(ranges, [2]int{slotCount, slotCount}) {
		if r[0] != next || r[1] < r[0] {
			return badValue("The slots of the node groups must cover 0-16383 with no gap or overlap.")
		}
		next = r[1] + 1
	}
	return nil
}

func nodesIn(plans []shardPlan) int {
	total := 0
	for _, plan := range plans {
		total += len(plan.zones)
	}
	return total
}

// checkSize holds a group that gains some nodes, to reach a total, against the quotas.
func (s *Service) checkSize(g *group, added, total int) error {
	if quota := s.account.quotas.NodesPerGroup; total > quota {
		return api.Refuse("NodeGroupsPerReplicationGroupQuotaExceeded", "A replication group of %s cannot have more than %d nodes.", g.release.engine, quota)
	}
	return s.roomFor(added)
}

// buildShards adds the shards and members that the plans have and the group lacks.
func (s *Service) buildShards(g *group, plans []shardPlan) {
	for _, plan := range plans {
		sh, err := g.shard(plan.id)
		if err != nil {
			sh = &shard{id: plan.id}
			g.shards = append(g.shards, sh)
		}
		sh.slots = cmp.Or(plan.slots, sh.slots)
		for i := len(sh.members); i < len(plan.zones); i++ {
			member := s.addMember(g, sh, "", g.tagList(), plan.zones[i])
			if i < len(plan.outposts) && plan.outposts[i] != "" {
				member.nodes[0].outpost = plan.outposts[i]
			}
		}
	}
	slices.SortFunc(g.shards, func(a, b *shard) int { return strings.Compare(a.id, b.id) })
}
