package proof_test

import (
	"testing"
	"testing/synctest"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// TestRareSequences holds what only a long run draws.
func TestRareSequences(t *testing.T) {
	acctest.NeedSimulator(t)
	queuing := func(r release) group { return with(plainGroup(r), func(g *group) { g.queued = true }) }
	oldGroup := with(withToken, func(g *group) { g.release, g.queued = redis5, true })
	custom := with(plainCluster(memcached16), func(c *cluster) { c.parameters, c.queued = customParameters, true })
	resized := with(custom, func(c *cluster) { c.parameters, c.nodeType = defaultParameters, largeNode })
	for name, designs := range map[string][]design{
		"a user group needs the upgrade that is queued": {
			oldGroup,
			with(oldGroup, func(g *group) { g.release = redis60 }),
			with(oldGroup, func(g *group) { g.release, g.access = redis60, "readers" }),
		},
		"a downgrade follows a queued return to Redis": {queuing(valkey7), queuing(redis71), queuing(redis62)},
		"a queued upgrade is taken back, but not its parameter group": {
			custom, with(resized, func(c *cluster) { c.release = memcached16New }), resized,
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := newWorld(t, policies[0], nil)
				for _, d := range designs {
					// AWS does not show the parameter group that waits with an upgrade.
					unseen := acctest.ImportMayDiffer(d.resources()[0].address(), "parameter_group_name")
					w.tf.Apply(w.configure(d), acctest.MayWarnOfEdits(), acctest.MayReplace(groupType+".group"), unseen)
					w.wantHolds(d)
				}
			})
		})
	}
}
