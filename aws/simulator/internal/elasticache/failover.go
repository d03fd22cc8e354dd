package elasticache

import (
	"time"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
)

const failoverTestsPerDay = 15

// testFailover promotes a replica after one transition, and takes another to replace the old primary.
func (s *Service) testFailover(in *struct {
	groupID
	NodeGroupID string `required:"true"`
},
) (any, error) {
	g, err := s.settledGroup(in.ReplicationGroupID)
	if err != nil {
		return nil, err
	}
	sh, err := g.shard(in.NodeGroupID)
	switch {
	case err != nil:
		return nil, err
	case !g.failover || len(sh.members) < 2:
		return nil, api.Refuse("TestFailoverNotAvailableFault", "Testing failover needs automatic failover and a replica.")
	case g.testingFailover:
		return nil, g.refuse("is still replacing a node after the last test of failover.")
	case s.recentFailoverTests >= failoverTestsPerDay:
		return nil, api.Refuse("APICallRateForCustomerExceeded",
			"Failover can be tested on at most %d node groups in 24 hours.", failoverTestsPerDay)
	}
	clock, old := s.region.Clock, sh.members[0]
	s.recentFailoverTests++
	clock.After(24*time.Hour, func() { s.recentFailoverTests-- })
	g.testingFailover = true
	s.record(&g.object, "Test Failover API called for node group %s", sh.id)
	if s.region.Holds(doubt.FailoverTestShows) {
		s.occupyGroup(g, modifying, nil)
		s.occupy(&old.object, modifying, 2*s.transition(), nil)
	}
	clock.After(s.transition(), func() {
		s.failOver(g, sh)
		s.record(&old.object, "Recovering cache nodes 0001")
	})
	clock.After(2*s.transition(), func() {
		g.testingFailover = false
		s.record(&old.object, "Finished recovery for cache nodes 0001")
	})
	return result("ReplicationGroup", s.groupView(g))
}

// failOver promotes the first replica that is in service, and reports whether there was one.
func (s *Service) failOver(g *group, sh *shard) bool {
	for i, replica := range sh.members {
		if i > 0 && replica.joined && replica.status != deleting {
			const completed = "Failover from primary node %s to replica node %s completed"
			old := sh.members[0]
			s.record(&old.object, completed, old.id, replica.id)
			s.record(&g.object, completed, old.id, replica.id)
			sh.promote(replica)
			return true
		}
	}
	return false
}
