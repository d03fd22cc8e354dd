package proof_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const stepsPerSequence = 10

// families holds the designs that sequences start from.
var families = map[string][]design{
	"group":      {plainGroup(redis5), plainGroup(redis62), plainGroup(redis70), plainGroup(redis71), plainGroup(valkey7)},
	"cluster":    {plainCluster(memcached15), plainCluster(memcached16), plainCluster(redis5), plainCluster(redis62)},
	"serverless": {plainServerless(serverlessRedis), plainServerless(serverlessValkey7), plainServerless(serverlessMemcached)},
	"users":      {plainTeam()},
}

// TestAnyValidChangeTakesOneApply applies random sequences of valid designs, with outside events between them. After
// each apply the harness checks the promises, and the model checks that AWS holds the design.
func TestAnyValidChangeTakesOneApply(t *testing.T) {
	acctest.NeedSimulator(t)
	setChecks()
	var passed atomic.Int64
	t.Cleanup(func() { t.Logf("%d transitions passed", passed.Load()) })
	for offset, p := range policies {
		for name, starts := range families {
			t.Run(name+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				rapid.Check(t, func(t *rapid.T) {
					// Both policies get the same seed. Skipping a draw gives them different sequences.
					rapid.SliceOfN(rapid.Uint64(), offset, offset).Draw(t, "skipped")
					rapid.SyncTest(t, func(t *rapid.T) {
						readings := doubt.Draw(rapid.Uint64().Draw(t, "readings"))
						t.Logf("readings: %s", readings)
						w := newWorld(t, p, readings)
						w.tf.Sim.SetTaggingAPI(pick(t, "tagging API", taggingModes))
						runSequence(t, w, rapid.SampledFrom(starts).Draw(t, "start"))
						passed.Add(stepsPerSequence)
					})
				})
			})
		}
	}
}

// setChecks spreads the transitions of this run over the families and policies.
func setChecks() {
	sequences := len(families) * len(policies) * stepsPerSequence
	setRapidFlag("checks", strconv.Itoa((transitions()+sequences-1)/sequences))
}

func runSequence(t *rapid.T, w *world, start design) {
	w.tf.Sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
		if call := proceed(); call.Write {
			t.Logf("  %s %s %s", call.Action, call.Params.Encode(), call.Error)
		}
	})
	current := edit(t, start, 25)
	t.Logf("create:\n%s", render(current.resources()))
	w.tf.Apply(w.configure(current), acctest.MayWarnOfEdits())
	w.wantHolds(current)
	for range stepsPerSequence {
		event := w.outsideEvent(t, current)
		live := w.observe(current.resources())
		refuseFlaw(t, w, current)
		next, m := drawMove(t, current, live)
		t.Logf("after %s, apply (replacing %v): %s", event, m.replaces, edits(current, next))

		expect := []acctest.Expectation{acctest.Replaces(m.replaces...)}
		if !isOrdinary(current, next, live) {
			expect = append(expect, acctest.MayWarnOfEdits())
		}
		if next.resources()[0].arguments["apply_immediately"] == (explicit{false}) {
			// AWS does not show the parameter group that waits with an upgrade.
			expect = append(expect, acctest.ImportMayDiffer(next.resources()[0].address(), "parameter_group_name"))
		}
		if strings.HasPrefix(event, "backup") {
			// The backup may outlast the apply, and AWS shows no tags meanwhile.
			expect = append(expect, acctest.ImportMayDiffer(next.resources()[0].address(), "tags", "tags_all"))
		}
		result := w.tf.Apply(w.configure(next), append(expect, acctest.MayFail())...)
		wantNoIdleWrites(t, result)
		wantWritesInGuide(t, result)
		if result.Failed() {
			wantExcused(t, w.tf, result)
			current = w.startOver(current, next)
			continue
		}
		w.wantKept(live, w.wantHolds(next), m.replaces)
		w.wantGone(current, next)
		current = next
	}
	w.tf.Destroy()
	w.wantGone(current, nil)
	wantAvoided(t, w.tf.Sim)
}

// startOver follows an apply that a reading made fail, and makes the design anew.
func (w *world) startOver(earlier, d design) design {
	w.tf.Destroy()
	w.wantGone(earlier, nil)
	w.tf.Apply(w.configure(d), acctest.MayWarnOfEdits())
	w.wantHolds(d)
	return d
}

// pick draws evenly. rapid's own generators favour small numbers, which would starve the end of a list.
func pick[T any](t *rapid.T, label string, from []T) T {
	const scatter = 0x9e3779b97f4a7c15
	return from[rapid.Uint64().Draw(t, label)*scatter>>33%uint64(len(from))]
}

func mutate(t *rapid.T, d design) design {
	var weighted []mutation
	for _, m := range d.mutations() {
		weighted = append(weighted, slices.Repeat([]mutation{m}, m.weight)...)
	}
	m := pick(t, "mutation", weighted)
	return pick(t, m.name, m.results)
}

// edit tries some mutations in turn, and keeps those that leave the design valid.
func edit(t *rapid.T, d design, tries int) design {
	for range tries {
		if next := mutate(t, d); next.flaw() == (flaw{}) {
			d = next
		}
	}
	return d
}

func drawMove(t *rapid.T, current design, live map[string]facts) (design, move) {
	for {
		next := edit(t, current, pick(t, "edits", []int{1, 2, 4, 8, 16, 32}))
		if m := next.after(current, live); !m.impossible && render(next.resources()) != render(current.resources()) {
			return next, m
		}
	}
}

// refuseFlaw tries one mutation. If AWS would refuse the result, the plan must.
func refuseFlaw(t *rapid.T, w *world, current design) {
	if flawed := mutate(t, current); flawed.flaw().argument != "" {
		t.Logf("plan, although %s: %s", flawed.flaw().reason, edits(current, flawed))
		w.tf.Plan(w.configure(flawed), acctest.Fails(flawed.flaw().argument))
	}
}

// quietArguments can change with nothing for clients to notice.
var quietArguments = []string{
	"access_string", "cache_usage_limits", "daily_snapshot_time", "description", "maintenance_window", "notification_topic_arn",
	"security_group_ids", "snapshot_retention_limit", "snapshot_window", "tags",
}

// isOrdinary tells whether a move deserves no warning.
func isOrdinary(from, to design, live map[string]facts) bool {
	return slices.EqualFunc(from.resources(), to.resources(), func(a, b resource) bool {
		notable := func(r resource) string {
			kept := maps.Clone(r.arguments)
			maps.DeleteFunc(kept, func(name string, _ any) bool { return slices.Contains(quietArguments, name) })
			return kept.render("")
		}
		f, exists := live[a.address()]
		return exists && !f.queued && notable(a) == notable(b)
	})
}
