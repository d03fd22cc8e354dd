package proof_test

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const planAgain = "Plan again, and review"

// harmlessWrites cost no plan anything more.
var harmlessWrites = []string{"backup", "snapshot", "patch", "tag", "untag", "description", "backup time", "reboot"}

// TestASavedPlanDoesNoMoreThanItShowed saves the plan of a random change, makes random writes outside Terraform,
// and applies it. The simulator tells what then happened to clients.
func TestASavedPlanDoesNoMoreThanItShowed(t *testing.T) {
	acctest.NeedSimulator(t)
	setChecks()
	var outcomes, planned, happened tally[string]
	t.Cleanup(func() {
		t.Logf("applies: %s", &outcomes)
		t.Logf("of the applies that met no outside write, impacts planned: %s; of which happened: %s", &planned, &happened)
	})
	for offset, p := range policies {
		for name, starts := range families {
			t.Run(name+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				rapid.Check(t, func(t *rapid.T) {
					rapid.SliceOfN(rapid.Uint64(), offset, offset).Draw(t, "skipped")
					for range stepsPerSequence {
						rapid.SyncTest(t, func(t *rapid.T) {
							readings := doubt.Draw(rapid.Uint64().Draw(t, "readings"))
							s := savePlan(t, newWorld(t, p, readings), pick(t, "start", starts))
							s.meddle(t)
							outcomes.add(s.apply(t, &planned, &happened))
						})
					}
				})
			})
		}
	}
}

// savedPlan is a plan that waits to be applied.
type savedPlan struct {
	*world
	from, to design
	plan     *acctest.Result
	// reviewed is what AWS held when the plan was made.
	reviewed map[string]facts
	// writes names the outside writes that AWS has taken since.
	writes []string
}

func savePlan(t *rapid.T, w *world, start design) *savedPlan {
	s := &savedPlan{world: w, from: edit(t, start, 25)}
	t.Logf("create:\n%s", w.make(s.from))
	s.reviewed = w.observe(s.from.resources())
	for {
		var m move
		if s.to, m = drawMove(t, s.from, s.reviewed); len(m.replaces) == 0 {
			break
		}
	}
	t.Logf("plan: %s", edits(s.from, s.to))
	s.plan = w.tf.Plan(w.configure(s.to), acctest.MayWarnOfEdits())
	return s
}

func (s *savedPlan) meddle(t *rapid.T) {
	for range pick(t, "writes", []int{0, 1, 1, 2, 4}) {
		r := pick(t, "object", s.from.resources())
		write := pick(t, "write", outsideWrites[r.typeName])
		if s.isPastJudging(write.name) {
			continue
		}
		callsBefore := len(s.tf.Sim.Calls())
		refusal := write.send(s.world, r.id)
		t.Logf("outside: %s: %s (refusal: %v)", r.id, write.name, refusal)
		if refusal == nil || len(s.tf.Sim.Calls()) > callsBefore+1 { // the first of several calls may have been taken
			s.writes = append(s.writes, write.name)
		}
		s.tf.Sim.Settle()
		time.Sleep(settleTime) // and for reads to catch up
	}
}

func (s *savedPlan) wasOnlyHarmless() bool {
	return !slices.ContainsFunc(s.writes, func(name string) bool { return !slices.Contains(harmlessWrites, name) })
}

// apply returns a word for the outcome.
func (s *savedPlan) apply(t *rapid.T, planned, happened *tally[string]) string {
	before := s.observe(s.from.resources())
	expect := []acctest.Expectation{acctest.MayWarnOfEdits(), acctest.MayFail()}
	if !s.wasOnlyHarmless() {
		expect = append(expect, acctest.MayWarn("As things stand, AWS will refuse", "AWS may refuse it")) // Terraform plans again in the apply
	}
	result := s.tf.ApplySaved(s.plan, expect...)
	t.Logf("writes: %v %s", result.Writes(), result.Errors)
	s.tf.Sim.Settle()

	hasQueueOfOthers := slices.ContainsFunc(s.writes, func(name string) bool { return strings.HasPrefix(name, "queue") })
	if !hasQueueOfOthers {
		_ = s.region.MaintenanceWindow(s.from.resources()[0].id) // only a cache has one
		s.tf.Sim.Settle()
	}
	s.tf.CheckImpacts(result)
	s.wantNoMoreRemoved(t, before)

	switch {
	case result.Errors.Contain(planAgain) && !s.meetsIgnoredZones():
		s.wantRightToStop(t, result)
		return "stopped"
	case result.Failed() && s.wasOnlyHarmless():
		wantExcusedError(t, s.tf, result)
		return "refused under a reading"
	case result.Failed():
		return "refused after an outside write"
	case len(s.writes) > 0:
		return "went on after an outside write"
	}
	for address, change := range result.Changes {
		if change.Action != acctest.Update {
			continue
		}
		for _, word := range s.tf.Impacts(result, address) {
			planned.add(word)
			if slices.Contains(s.tf.Happened(address).Impacts(), word) {
				happened.add(word)
			}
		}
	}
	return "met no outside write"
}

// isPastJudging reports a write after which the simulator's account of an apply cannot be held against its plan.
func (s *savedPlan) isPastJudging(write string) bool {
	plansTo := func(step string) bool {
		for address, change := range s.plan.Changes {
			hasSteps := change.Action == acctest.Update && s.plan.Planned(address).Known("change_steps")
			if hasSteps && slices.ContainsFunc(s.plan.Planned(address).Strings("change_steps"), regexp.MustCompile(step).MatchString) {
				return true
			}
		}
		return false
	}
	switch write {
	case "more replicas", "more replicas in one shard", "a replica of its own name":
		// It may do the first half of a move. The simulator then sees a net loss, though no more goes than the plan showed.
		return plansTo(`add \d+ replica`) && plansTo(`remove \d+ replica`)
	case "password":
		return plansTo("set the passwords") // AWS shows only how many a user has
	}
	// To apply a queued value that the plan asks for anyway is to do the plan's work, which the simulator cannot know.
	queuesAVersion := strings.HasPrefix(write, "queue") && !strings.Contains(write, "resize")
	return queuesAVersion && strings.Contains(edits(s.from, s.to), "engine_version")
}

func (s *savedPlan) meetsIgnoredZones() bool {
	return slices.Contains(s.tf.Sim.Consulted(), doubt.ZonesIgnored)
}

// wantRightToStop wants a cause: a write that can cost something, after which a new plan has other steps.
func (s *savedPlan) wantRightToStop(t *rapid.T, result *acctest.Result) {
	if s.wasOnlyHarmless() {
		t.Fatalf("it stopped after nothing but %q:\n%s", s.writes, result.Errors)
	}
	fresh := s.tf.Plan(s.configure(s.to), acctest.MayWarnOfEdits(), acctest.MayFail(), acctest.MayReplace(slices.Collect(maps.Keys(result.Changes))...))
	for _, failure := range result.Errors {
		if !strings.Contains(failure.Text, planAgain) {
			continue
		}
		id := failure.Address[strings.Index(failure.Address, ".")+1:]
		for _, call := range result.Calls {
			if call.Write && slices.ContainsFunc(idParameters, func(name string) bool { return call.Params.Get(name) == id }) {
				t.Fatalf("%s was sent before the apply stopped:\n%s", call.Action, failure)
			}
		}
		again, isPlanned := fresh.Changes[failure.Address]
		isAsSaved := isPlanned && again.Before.RawEquals(result.Changes[failure.Address].Before)
		if isAsSaved && !slices.Contains(s.writes, "rotate the token") { // which state does not show
			t.Fatalf("it stopped, although the object is as the plan found it:\n%s", failure)
		}
	}
}

var idParameters = []string{"ReplicationGroupId", "CacheClusterId", "ServerlessCacheName", "UserId", "UserGroupId"}

// wantNoMoreRemoved counts for itself, since more of a loss has the same impacts as less of it.
func (s *savedPlan) wantNoMoreRemoved(t *rapid.T, before map[string]facts) {
	after := s.observe(s.from.resources())
	for _, r := range s.to.resources() {
		for _, name := range []string{"num_node_groups", "num_cache_nodes", "snapshot_retention_limit", "user_ids"} {
			wanted, isConfigured := r.arguments[name]
			if _, exists := after[r.address()]; !exists || !isConfigured {
				continue
			}
			if name == "user_ids" {
				s.wantOnlyReviewedUsersGone(t, r.address(), before, after)
				continue
			}
			count := func(value any) int { return must(strconv.Atoi(cmp.Or(flatten(value), "0"))) }
			countIn := func(all map[string]facts) int {
				if name == "num_cache_nodes" { // not the queued count
					return all[r.address()].runningNodes
				}
				return count(all[r.address()].values[name])
			}
			if lost, allowed := countIn(before)-countIn(after), max(countIn(s.reviewed)-count(wanted), 0); lost > allowed {
				t.Fatalf("%s: %s went down by %d, and the plan showed %d", r.address(), name, lost, allowed)
			}
		}
	}
}

func (s *savedPlan) wantOnlyReviewedUsersGone(t *rapid.T, address string, before, after map[string]facts) {
	usersIn := func(all map[string]facts) []string {
		return strings.Fields(strings.Trim(flatten(all[address].values["user_ids"]), "()"))
	}
	for _, id := range usersIn(before) {
		if !slices.Contains(usersIn(after), id) && !slices.Contains(usersIn(s.reviewed), id) {
			t.Fatalf("%s: the plan did not show that %s leaves", address, id)
		}
	}
}
