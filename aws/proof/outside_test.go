package proof_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// outsideParameters names a parameter group of the family redis7 that no design uses.
const outsideParameters = "outside"

// datastore is a design of a global datastore with two members. It is only ever changed from outside.
type datastore struct{ group }

func (d datastore) resources() []resource {
	return append(d.group.resources(),
		resource{datastoreType, datastoreSuffix, arguments{
			"global_replication_group_id_suffix": datastoreSuffix,
			"primary_replication_group_id":       reference{groupType, "group"},
		}},
		resource{groupType, secondaryID, arguments{
			"region":                      otherRegion,
			"replication_group_id":        secondaryID,
			"description":                 secondaryID,
			"global_replication_group_id": reference{datastoreType, datastoreSuffix},
		}})
}

var (
	largeGroup = with(plainGroup(redis70), func(g *group) { g.nodeType, g.replicas, g.parameters, g.tags = mediumNode, 1, defaultParameters, 1 })
	aDatastore = datastore{with(largeGroup, func(g *group) { g.clusterMode, g.failover, g.shards = true, true, 2 })}
)

// outsideStarts are designs on at least one of which AWS takes each outside write.
var outsideStarts = []struct {
	name   string
	design design
}{
	{"group", largeGroup},
	{"full group", with(fullGroup, func(g *group) { g.queued = true })},
	{"with users", with(withToken, func(g *group) { g.access, g.release = "readers", redis62 })},
	{"with TLS", with(threeNodes, func(g *group) { g.tls = "required" })},
	{"sharded", sharded},
	{"Memcached", with(memcached, func(c *cluster) { c.spread = true })},
	{"Redis node", with(plainCluster(redis70), func(c *cluster) { c.tags, c.parameters, c.retention = 1, defaultParameters, 1 })},
	{"serverless", fullServerless},
	{"users", with(plainTeam(), func(t *team) { t.tags, t.users[2].tags = 1, 1 })},
	{"lone user", with(plainTeam(), func(t *team) { t.users[2].member = false })},
	{"datastore", aDatastore},
}

// TestEachOutsideWriteLeavesItPlanning makes each write on the first design that takes it, and in the long run on all.
func TestEachOutsideWriteLeavesItPlanning(t *testing.T) {
	acctest.NeedSimulator(t)
	t.Parallel()
	refusals := map[string][]error{}
	taken := map[string]bool{}
	for _, start := range outsideStarts {
		name, d := start.name, start.design
		for _, r := range targetsIn(d) {
			for _, write := range outsideWrites[r.typeName] {
				key := r.typeName + ": " + write.name
				if taken[key] && !longRun() {
					continue
				}
				t.Run(name+"/"+r.id+"/"+write.name, func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) {
						w := newWorld(t, policies[0], nil)
						config := w.make(d)
						if err := write.send(w, r.id); err != nil {
							refusals[key] = append(refusals[key], err)
							return
						}
						taken[key] = true
						w.wantPlansAndGoes(config, true)
					})
				})
			}
		}
	}
	for key, errs := range refusals {
		if !taken[key] {
			t.Errorf("%s is refused on every design, so it shows nothing: %v", key, errs)
		}
	}
}

// targetsIn leaves out the users that are like another, and the secondary, which is reached through its datastore.
func targetsIn(d design) []resource {
	return slices.DeleteFunc(d.resources(), func(r resource) bool {
		isOtherUser := r.typeName == userType && r.id != userID(2)
		return isOtherUser || r.id == secondaryID
	})
}

// TestAnyOutsideWritesLeaveItPlanning draws a design, and then several writes that someone else makes.
func TestAnyOutsideWritesLeaveItPlanning(t *testing.T) {
	acctest.NeedSimulator(t)
	setChecks()
	for name, starts := range families {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				for range stepsPerSequence {
					rapid.SyncTest(t, func(t *rapid.T) {
						w := newWorld(t, policies[0], nil)
						d := edit(t, pick(t, "start", starts), 25)
						config := w.make(d)
						t.Logf("create:\n%s", config)
						for range pick(t, "writes", []int{2, 4, 8, 16}) {
							w.tf.Sim.Settle()
							t.Log(w.drawWrite(t, d))
						}
						w.wantPlansAndGoes(config, rapid.Bool().Draw(t, "applies"))
					})
				}
			})
		})
	}
}

func (w *world) make(d design) (config string) {
	w.t.Helper()
	w.ensureParameterGroup(outsideParameters, redis70.family())
	config = w.configure(d)
	w.tf.Apply(config, acctest.MayWarnOfEdits())
	w.tf.Sim.Settle()
	return config
}

func (w *world) drawWrite(t *rapid.T, d design) string {
	r := pick(t, "object", d.resources())
	writes := outsideWrites[r.typeName]
	if _, joined := w.region.Inspect("globalreplicationgroup", theDatastore); joined {
		writes = slices.Concat(writes, datastoreWrites)
	}
	write := pick(t, "write", writes)
	return fmt.Sprintf("%s: %s (refusal: %v)", r.id, write.name, write.send(w, r.id))
}

// wantPlansAndGoes holds the provider to the promise that an object never stops planning or destroying. The harness
// fails any plan that replaces something. The first plan may meet the last write while it is under way.
func (w *world) wantPlansAndGoes(config string, applies bool) {
	w.t.Helper()
	w.tf.Plan(config, acctest.MayWarnOfEdits())
	w.tf.Sim.Settle()
	if applies {
		w.tf.Apply(config, acctest.MayWarnOfEdits())
	} else {
		w.tf.Plan(config, acctest.MayWarnOfEdits())
	}
	if _, isPrimary := w.region.Inspect("replicationgroup", "around"); isPrimary {
		w.tf.Destroy(acctest.Fails("it is the only node of the replication group"))
		return
	}
	w.tf.Destroy()
}
