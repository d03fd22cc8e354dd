package elasticache

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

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

var (
	shardIDFormat = regexp.MustCompile(`^\d{1,4}$`)
	slotRange     = regexp.MustCompile(`^(\d{1,5})(?:-(\d{1,5}))?$`)
)

func (in *createGroupInput) planShards(g *group, primary *cluster) ([]shardPlan, error) {
	shards := slices.Clone(in.NodeGroupConfiguration)
	count := given(in.NumNodeGroups, max(len(shards), 1))
	if err := in.dropSurplus(count, g.service.region.Judge); err != nil {
		return nil, err
	}
	replicas := given(in.ReplicasPerNodeGroup, given(in.NumCacheClusters, max(len(in.PreferredCacheClusterAZs), 1))-1)
	lacksSlots := len(shards) == 0 || slices.ContainsFunc(shards, func(sh shardInput) bool { return sh.Slots == "" })
	switch {
	case count < 1 || count > 500:
		return nil, badValue("The number of node groups must be between 1 and 500.")
	case len(shards) > 0 && len(shards) != count:
		return nil, badCombination("NodeGroupConfiguration must describe each of the %d node groups.", count)
	case len(in.PreferredCacheClusterAZs) > 0 && len(in.PreferredCacheClusterAZs) != replicas+1:
		return nil, badCombination("The number of preferred availability zones must equal the number of cache clusters.")
	case len(in.SnapshotARNs) > 0 && g.clusterMode == modeEnabled && lacksSlots:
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
		plans[i] = shardPlan{
			id:       padShardID(id),
			slots:    cmp.Or(sh.Slots, evenSlots(i, count)),
			zones:    zones,
			outposts: append([]string{sh.PrimaryOutpostARN}, sh.ReplicaOutpostARNs...),
		}
	}
	if g.clusterMode != modeEnabled {
		plans[0].id = "0001"
	}
	return plans, checkSlots(plans)
}

// dropSurplus refuses or clears the arguments for a single shard, where those for several override them.
func (in *createGroupInput) dropSurplus(shards int, judge *doubt.Judge) error {
	countedPerShard := shards > 1 || in.ReplicasPerNodeGroup != nil
	if in.NumCacheClusters != nil && countedPerShard {
		if judge.Holds(doubt.SurplusRefused) {
			return badCombination("NumCacheClusters cannot be used with ReplicasPerNodeGroup or several node groups.")
		}
		in.NumCacheClusters = nil
	}
	placedPerShard := shards > 1 || len(in.NodeGroupConfiguration) > 0
	if len(in.PreferredCacheClusterAZs) > 0 && placedPerShard {
		if judge.Holds(doubt.SurplusRefused) {
			return badCombination("PreferredCacheClusterAZs cannot be used with several node groups or NodeGroupConfiguration.")
		}
		in.PreferredCacheClusterAZs = nil
	}
	return nil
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
		return api.Refuse("NodeGroupsPerReplicationGroupQuotaExceeded",
			"A replication group of %s cannot have more than %d nodes.", g.release.engine, quota)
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
