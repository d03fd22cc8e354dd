package proof_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// TestFaultAtEveryCall fails each scenario at its API calls in turn, in every way. State must then hold all that
// exists and claim nothing that AWS did not do, and one more apply must finish the job without replacing a cache.
func TestFaultAtEveryCall(t *testing.T) {
	acctest.NeedSimulator(t)
	var passed tally[fault]
	var sampled, tried atomic.Int64
	sweeps := 0
	t.Cleanup(func() {
		t.Logf("fault points passed: %s", &passed)
		if sweeps < len(policies)*len(scenarios) || tried.Load() < sampled.Load() {
			return // -run left some out
		}
		for _, f := range faults() {
			if passed.count(f) == 0 {
				t.Errorf("no scenario met and passed the fault %s", f)
			}
		}
	})
	for offset, p := range policies {
		for i, s := range scenarios {
			t.Run(s.name+"/"+p.name, func(t *testing.T) {
				sweeps++
				t.Parallel()
				readings := doubt.Draw(seed + uint64(i*len(policies)+offset))
				t.Logf("readings: %s", readings)
				for _, point := range sample(faultPoints(t, s, p, readings), i*len(policies)+offset) {
					sampled.Add(1)
					t.Run(point.String(), func(t *testing.T) {
						tried.Add(1)
						synctest.Test(t, func(t *testing.T) {
							w := newWorld(t, p, readings)
							s.failAt(t, w, point)
							if !t.Failed() && w.wire.spoiledAReply() {
								passed.add(point.fault)
							}
						})
					})
				}
			})
		}
	}
}

// tally counts what parallel tests have met.
type tally[K comparable] struct {
	mu     sync.Mutex
	counts map[K]int
}

func (t *tally[K]) add(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[K]int{}
	}
	t.counts[key]++
}

func (t *tally[K]) count(key K) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts[key]
}

func (t *tally[K]) String() string { return fmt.Sprint(t.counts) }

type faultPoint struct {
	call   int
	action string
	write  bool
	fault  fault
}

func (p faultPoint) String() string { return fmt.Sprintf("%d_%s_%s", p.call, p.action, p.fault) }

// faultPoints runs a scenario undisturbed, to learn its calls.
func faultPoints(t *testing.T, s scenario, p policy, readings doubt.Readings) (points []faultPoint) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, p, readings)
		s.prepare(w)
		points = pointsIn(s.run(w).Calls)
	})
	return points
}

func pointsIn(calls []simulator.Call) (points []faultPoint) {
	followsAWrite := false
	for i, call := range calls {
		for _, f := range faults() {
			if f.fits(call, followsAWrite) {
				points = append(points, faultPoint{i, call.Action, call.Write, f})
			}
		}
		followsAWrite = followsAWrite || call.Write
	}
	return points
}

// sample thins out the points for CI. The strides share no factor with the number of faults, so every kind comes up.
func sample(points []faultPoint, offset int) []faultPoint {
	const writeStride, readStride = 13, 131
	if longRun() {
		return points
	}
	return slices.DeleteFunc(points, func(p faultPoint) bool {
		offset++
		if p.write {
			return offset%writeStride != 0
		}
		return offset%readStride != 0
	})
}

func (s scenario) failAt(t *testing.T, w *world, point faultPoint) {
	s.prepare(w)
	before, stateBefore := w.observe(s.resources()), w.storedArguments()

	w.wire.arm(point.call, point.fault, w.tf.Interrupt)
	var struck bool
	result := s.run(w, acctest.MayFail(), acctest.BeforeChecks(func() { struck = w.wire.disarm() }))
	if !struck {
		t.Skip("the calls came in another order, and ended sooner")
	}
	t.Logf("writes: %v %s", result.Writes(), result.Errors)
	if result.Failed() && point.fault.passes() {
		t.Errorf("a passing fault failed the apply")
	}
	w.wantHonestState(s.resources(), stateBefore)

	// Half of the retries come at once, while AWS may still be at work.
	if point.call%2 == 0 {
		time.Sleep(settleTime)
	}
	if result.Failed() {
		t.Logf("writes of the retry: %v", s.run(w).Writes())
	} else if s.to != nil {
		s.run(w).WantEmpty()
	}
	if s.to != nil {
		w.wantKept(before, w.wantHolds(s.to), s.replaces)
	}
	w.wantGone(s.from, s.to)
	wantAvoided(t, w.tf.Sim)
}

// storedArguments returns the state, by address.
func (w *world) storedArguments() map[string]arguments {
	state := map[string]arguments{}
	for _, address := range w.tf.Addresses() {
		var attributes arguments
		check(json.Unmarshal(w.tf.Stored(address).JSON, &attributes))
		state[address] = attributes
	}
	return state
}

// wantHonestState checks state after a failure. It may lag behind AWS, and it may hold a change that AWS has accepted
// and goes on to finish by itself, but nothing else.
func (w *world) wantHonestState(resources []resource, before map[string]arguments) {
	w.t.Helper()
	claims := w.unfoundedClaims(resources, before)
	if len(claims) == 0 {
		return
	}
	time.Sleep(settleTime)
	for subject, claim := range w.unfoundedClaims(resources, before) {
		if claims[subject] != "" {
			w.t.Errorf("%s: %s", subject, claim)
		}
	}
}

func (w *world) unfoundedClaims(resources []resource, before map[string]arguments) map[string]string {
	w.t.Helper()
	state, claims := w.storedArguments(), map[string]string{}
	for address, f := range w.observe(resources) {
		stored, ok := state[address]
		if !ok {
			w.t.Fatalf("%s exists, but is not in state", address)
		}
		if w.tf.Tainted(address) {
			continue
		}
		if f.uneven {
			delete(f.values, "replicas_per_node_group") // no one number is true of all shards
		}
		for name, actual := range f.values {
			claim := flatten(stored[name])
			isTrue := claim == flatten(actual) || slices.Contains(f.alsoTrue[name], claim)
			if !isTrue && claim != flatten(before[address][name]) {
				claims[address+"."+name] = fmt.Sprintf("state says that it became %q, but AWS has %q", claim, flatten(actual))
			}
		}
		for _, secret := range secretsIn(stored) {
			if !slices.Contains(secretsIn(before[address]), secret) && !slices.Contains(f.Secrets, secret) {
				claims[address] = "state holds a new secret that AWS does not accept"
			}
		}
	}
	return claims
}
