package elasticache

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// cluster is a cache cluster: Memcached, one Redis node, or a member of a replication group.
type cluster struct {
	object
	*config
	nodes []node
	group *group
	// joined is false for a member that its shard does not list yet.
	joined       bool
	countedNodes int
	// zoneUnchosen marks a cluster whose create named no zone, and which shows none while it is creating.
	zoneUnchosen bool
}

type node struct {
	id, zone, subnet, outpost string
	created                   time.Time
	needsReboot               bool
	reboots                   int
}

type clusterID struct {
	CacheClusterID string `required:"true"`
}

func (c *cluster) zones() []string {
	zones := make([]string, len(c.nodes))
	for i, n := range c.nodes {
		zones[i] = n.zone
	}
	return zones
}

func (c *cluster) zone() string { return c.nodes[0].zone }

func spansZones(zones []string) bool {
	return slices.ContainsFunc(zones, func(zone string) bool { return zone != zones[0] })
}

// addNodes numbers new nodes from the highest id on, so gaps stay.
func (s *Service) addNodes(c *cluster, zones ...string) {
	last := 0
	if len(c.nodes) > 0 {
		last, _ = strconv.Atoi(c.nodes[len(c.nodes)-1].id)
	}
	for i, zone := range zones {
		subnet := cmp.Or(c.subnetGroup.subnetIn(zone), c.subnetGroup.subnets[0]) // the zone may have left while the change was queued
		c.nodes = append(c.nodes, node{
			id:      fmt.Sprintf("%04d", last+i+1),
			zone:    subnet.Zone,
			subnet:  subnet.ID,
			outpost: subnet.OutpostARN,
			created: s.now(),
		})
	}
}

// withNodesIn returns a cluster's nodes as they would be with one more in each zone.
func (s *Service) withNodesIn(c *cluster, zones []string) *cluster {
	grown := &cluster{config: c.config, nodes: slices.Clone(c.nodes)}
	s.addNodes(grown, zones...)
	return grown
}

func (s *Service) addCluster(id string, c *config, tags []tag, zones ...string) *cluster {
	added := &cluster{object: s.newObject(clusterKind, id, tags), config: c}
	s.addNodes(added, zones...)
	s.clusters.add(added)
	s.track(added)
	return added
}

// track brings the node count and the index of what is in use up to date with a cluster.
func (s *Service) track(c *cluster) {
	used := append([]string{c.subnetGroup.key()}, c.securityGroups...)
	for _, g := range []*parameterGroup{c.parameterGroup, c.queued.parameterGroup, c.running.parameterGroup} {
		if g != nil {
			used = append(used, g.key())
		}
	}
	for _, n := range c.nodes {
		used = append(used, n.subnet, c.subnetGroup.key()+"/"+n.subnet)
	}
	s.usage.set(&c.object, used...)
	s.nodeCount += len(c.nodes) - c.countedNodes
	c.countedNodes = len(c.nodes)
}

// retire deletes a cluster after a while.
func (s *Service) retire(c *cluster, d time.Duration) {
	s.occupy(&c.object, deleting, d, func() {
		s.clusters.remove(c)
		s.usage.set(&c.object)
		s.nodeCount -= c.countedNodes
		c.subnetGroup.released, c.parameterGroup.released = s.now(), s.now()
		s.dropBackups(&c.object)
		if c.group != nil {
			c.group.drop(c)
		}
		s.record(&c.object, "Cache cluster deleted")
	})
}

func (s *Service) roomFor(nodes int) error {
	if s.nodeCount+nodes > s.account.quotas.Nodes {
		return api.Refuse("NodeQuotaForCustomerExceeded", "Cache node quota exceeded. You can have at most %d nodes in this region.", s.account.quotas.Nodes)
	}
	return nil
}

func checkNodeCount(engine string, count int) error {
	switch {
	case count < 1, engine != memcached && count > 1:
		return badValue("NumCacheNodes must be 1 for Redis, and at least 1 for Memcached.")
	case count > 60:
		return api.Refuse("NodeQuotaForClusterExceeded", "A cluster cannot have more than 60 nodes.")
	}
	return nil
}

type createClusterInput struct {
	clusterID
	createInput
	ReplicationGroupID, AZMode, PreferredAvailabilityZone string
	NumCacheNodes                                         *int
	PreferredAvailabilityZones                            []string `item:"PreferredAvailabilityZone"`
	OutpostMode, PreferredOutpostARN                      string
	PreferredOutpostARNs                                  []string `item:"PreferredOutpostArn"`
}

func (s *Service) createCluster(in *createClusterInput) (any, error) {
	if err := cmp.Or(s.clusters.admit(in.CacheClusterID, in.Tags), oneOf("AZMode", in.AZMode, "single-az", "cross-az"),
		oneOf("OutpostMode", in.OutpostMode, "single-outpost", "cross-outpost")); err != nil {
		return nil, err
	}
	if in.ReplicationGroupID != "" {
		return s.createReplica(in)
	}
	source, err := s.restoreSource(&in.createInput)
	if err != nil {
		return nil, err
	}
	count := given(in.NumCacheNodes, 0)
	if source != nil {
		count = given(in.NumCacheNodes, 1)
	}
	if in.Engine = strings.ToLower(in.Engine); in.Engine != redis && in.Engine != memcached {
		return nil, badValue("This API doesn't support the engine %q. Use CreateReplicationGroup for Valkey.", in.Engine)
	}
	c, err := s.newConfig(in.CacheClusterID, &in.createInput, false)
	switch err := cmp.Or(err, checkNodeCount(in.Engine, count), s.roomFor(count)); {
	case err != nil:
		return nil, err
	case c.parameterGroup.clustered():
		return nil, badCombination("Cluster mode should be disabled in the parameter group of a cache cluster.")
	case in.Engine == redis && c.tlsMode != "", tiersData(c.nodeType):
		return nil, badCombination("Encryption in transit and data tiering are not supported for a standalone Redis cluster.")
	}
	zones, err := in.placeNodes(c.subnetGroup, count)
	if err := cmp.Or(err, s.checkRestore(source.contents(), c)); err != nil {
		return nil, err
	}
	added := s.addCluster(in.CacheClusterID, c, in.Tags, zones...)
	added.zoneUnchosen = in.PreferredAvailabilityZone == "" && len(in.PreferredAvailabilityZones) == 0
	in.placeOnOutposts(added)
	s.startLogs(c, in.LogDeliveryConfigurations)
	seeding := s.startSeeding(&added.object, c.release, source.contents(), in.SnapshotARNs)
	s.occupy(&added.object, creating, s.transition(), func() {
		if s.endCreate(&added.object, seeding, &c.data) {
			return
		}
		added.status = "incompatible-network"
		if added.restoredFrom != "" {
			added.status = "restore-failed"
		}
	})
	return result("CacheCluster", s.clusterView(added, false))
}

func (in *createClusterInput) placeNodes(g *subnetGroup, count int) ([]string, error) {
	zones := in.PreferredAvailabilityZones
	inOneZone := count < 2 || in.PreferredAvailabilityZone != ""
	switch {
	case len(zones) > 0 && in.PreferredAvailabilityZone != "":
		return nil, badCombination("Specify only one of PreferredAvailabilityZone and PreferredAvailabilityZones.")
	case len(zones) > 0 && len(zones) != count:
		return nil, badCombination("The number of preferred availability zones must equal the number of cache nodes.")
	case in.AZMode == "single-az" && spansZones(zones), in.AZMode == "cross-az" && inOneZone:
		return nil, badCombination("AZMode %s does not agree with the nodes and availability zones given.", in.AZMode)
	case in.OutpostMode != "" && in.PreferredOutpostARN == "" && len(in.PreferredOutpostARNs) == 0:
		return nil, badCombination("OutpostMode needs a preferred outpost ARN.")
	case len(zones) > 0:
	case in.AZMode == "cross-az":
		zones = g.spread(nil, count)
	default:
		zones = slices.Repeat([]string{cmp.Or(in.PreferredAvailabilityZone, g.zones()[0])}, count)
	}
	return zones, g.checkZones(zones...)
}

func (in *createClusterInput) placeOnOutposts(c *cluster) {
	for i := range c.nodes {
		c.nodes[i].outpost = cmp.Or(in.PreferredOutpostARN, c.nodes[i].outpost)
		if i < len(in.PreferredOutpostARNs) {
			c.nodes[i].outpost = in.PreferredOutpostARNs[i]
		}
	}
}

// createReplica adds a named replica to a group, whose config it takes.
func (s *Service) createReplica(in *createClusterInput) (any, error) {
	g, err := s.settledGroup(in.ReplicationGroupID)
	switch {
	case err != nil:
		return nil, err
	case g.clusterMode != modeDisabled:
		return nil, badCombination("Cannot add a cache cluster to a replication group with cluster mode enabled.")
	case len(g.shards[0].members) > maxReplicas:
		return nil, errReplicaRange
	case !in.agreesWith(g) && s.region.Holds(doubt.SurplusRefused):
		return nil, badCombination("A replica takes its engine, node type, port, subnet group, parameter group and data from its group.")
	}
	sh := g.shards[0]
	if len(in.PreferredAvailabilityZones) == 0 {
		in.PreferredAvailabilityZone = cmp.Or(in.PreferredAvailabilityZone, g.subnetGroup.spread(zonesOf(sh.members), len(sh.members)+1)[len(sh.members)])
	}
	zones, err := in.placeNodes(g.subnetGroup, 1)
	if err := cmp.Or(err, s.roomFor(1)); err != nil {
		return nil, err
	}
	added := s.addMember(g, sh, in.CacheClusterID, in.orInherited(&g.object), zones[0])
	in.placeOnOutposts(added)
	s.occupy(&g.object, modifying, s.transition(), nil)
	return result("CacheCluster", s.clusterView(added, false))
}

func (in *createClusterInput) agreesWith(g *group) bool {
	return in.describes(g.config) && given(in.NumCacheNodes, 1) == 1 && in.SnapshotName == "" && len(in.SnapshotARNs) == 0
}

func (s *Service) describeClusters(in *struct {
	paging
	CacheClusterID                                             string
	ShowCacheNodeInfo, ShowCacheClustersNotInReplicationGroups bool
},
) (any, error) {
	return s.clusters.describe(in.CacheClusterID, in.pager(), "CacheClusters>CacheCluster", func(c *cluster) any {
		if in.ShowCacheClustersNotInReplicationGroups && c.group != nil {
			return nil
		}
		return s.clusterView(c, in.ShowCacheNodeInfo)
	})
}

func (c *cluster) checkNodeIDs(ids []string) error {
	for i, id := range ids {
		if slices.Index(ids, id) != i || !slices.ContainsFunc(c.nodes, func(n node) bool { return n.id == id }) {
			return badValue("Cache node %s is not in the cluster, or is listed twice.", id)
		}
	}
	return nil
}

func (s *Service) deleteCluster(in *struct {
	clusterID
	FinalSnapshotIdentifier string
},
) (any, error) {
	c, err := s.clusters.find(in.CacheClusterID)
	if err != nil {
		return nil, err
	}
	if g := c.group; g != nil {
		if err := g.checkLeave(c); err != nil {
			return nil, err
		}
	}
	if !c.atRest() && c.status != "incompatible-network" && c.status != "restore-failed" {
		return nil, c.ready()
	}
	final, err := s.takeFinalSnapshot(c.asCache(), in.FinalSnapshotIdentifier)
	if err != nil {
		return nil, err
	}
	if s.startDelete(&c.object, final) {
		s.retire(c, s.transition())
	}
	if c.group != nil {
		s.occupy(&c.group.object, modifying, s.transition()-s.lag(), nil)
	}
	return result("CacheCluster", s.clusterView(c, false))
}
