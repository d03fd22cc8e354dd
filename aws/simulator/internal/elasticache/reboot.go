package elasticache

import (
	"maps"
	"slices"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// bootValues returns the parameters that an engine reads only when it starts.
func (g *parameterGroup) bootValues() map[string]string {
	values := map[string]string{}
	for name, p := range catalogues[g.family] {
		if p.needsReboot && name != clusterEnabled { // only a change of cluster mode can change that
			values[name] = g.value(name)
		}
	}
	return values
}

// awaitReboot marks every node of some clusters, if the parameters that they started with have changed.
func awaitReboot(clusters []*cluster, old, current map[string]string) {
	if maps.Equal(old, current) {
		return
	}
	for _, c := range clusters {
		for i := range c.nodes {
			c.nodes[i].needsReboot = true
		}
	}
}

func (c *cluster) nodesToReboot() []string {
	var ids []string
	for _, n := range c.nodes {
		if n.needsReboot {
			ids = append(ids, n.id)
		}
	}
	return ids
}

func parameterStatus(needsReboot bool) string {
	if needsReboot {
		return "pending-reboot"
	}
	return "in-sync"
}

func (s *Service) rebootCluster(in *struct {
	clusterID
	CacheNodeIDsToReboot []string `item:"CacheNodeId" required:"true"`
},
) (any, error) {
	c, err := s.clusters.findReady(in.CacheClusterID)
	if err != nil {
		return nil, err
	}
	if c.group != nil && c.group.clusterMode == modeEnabled {
		return nil, badCombination("Rebooting is not supported with cluster mode enabled.")
	}
	if err := c.checkNodeIDs(in.CacheNodeIDsToReboot); err != nil {
		return nil, err
	}
	status := "rebooting cache cluster nodes"
	if s.region.Holds(doubt.RebootAsDocumented) {
		status = "rebooting cluster nodes"
	}
	if !c.hasStandIn() {
		s.replaceData(c.whole())
	}
	s.occupy(&c.object, status, s.transition(), func() {
		for i := range c.nodes {
			if n := &c.nodes[i]; slices.Contains(in.CacheNodeIDsToReboot, n.id) {
				n.needsReboot = false
				n.reboots++
				s.record(&c.object, "Cache node %s restarted", n.id)
			}
		}
	})
	return result("CacheCluster", s.clusterView(c, false))
}

// hasStandIn tells whether another node can refill a cluster that a reboot empties.
// A primary that comes back empty also empties its replicas.
func (c *cluster) hasStandIn() bool {
	g := c.group
	if g == nil {
		return false
	}
	return g.isSecondary() || g.shards[0].members[0] != c
}
