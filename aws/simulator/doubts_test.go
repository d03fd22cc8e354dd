package simulator_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// doubtCase shows one doubt on the wire: steps that go the same way under every reading, then those that do not.
type doubtCase struct {
	setUp    []step
	readings readings
}

type readings map[*doubt.Reading][]step

// answers is for readings that differ in the outcome of one call.
func answers(call string, outcomes wants) readings {
	r := readings{}
	for reading, want := range outcomes {
		r[reading] = []step{{call, want}}
	}
	return r
}

type wants = map[*doubt.Reading]string

// eitherWay is for a call that one reading refuses and another accepts.
func eitherWay(setUp []step, call string, refuses *doubt.Reading, refusal string, accepts *doubt.Reading) doubtCase {
	return doubtCase{setUp, answers(call, wants{refuses: refusal, accepts: ok})}
}

// after makes the steps of calls that succeed.
func after(calls ...string) []step {
	steps := make([]step, len(calls))
	for i, call := range calls {
		steps[i] = step{call, ok}
	}
	return steps
}

var doubtCases = slices.Concat(
	consistencyDoubts, requestDoubts, tagDoubts, parameterDoubts, serverlessDoubts,
	changeDoubts, engineDoubts, accessDoubts, memberDoubts, snapshotDoubts, restoreDoubts, operationDoubts, taggingDoubts,
)

func under(t *testing.T, r *doubt.Reading, test func(networkTest)) {
	synctest.Test(t, func(t *testing.T) {
		test(networkTest{t, simulator.New(simulator.Options{Transition: time.Minute, Readings: doubt.Readings{r}})})
	})
}

func TestEachReadingOfEachDoubt(t *testing.T) {
	for _, d := range doubt.All() {
		if slices.Contains(doubt.Companions, d) {
			continue // scripts speak only to ElastiCache
		}
		for _, r := range d.Readings {
			t.Run(r.String(), func(t *testing.T) {
				cases := slices.DeleteFunc(slices.Clone(doubtCases), func(c doubtCase) bool { return c.readings[r] == nil })
				if len(cases) == 0 {
					t.Fatal("no case shows this reading")
				}
				for _, c := range cases {
					under(t, r, func(n networkTest) {
						n.play(slices.Concat(c.setUp, c.readings[r])...)
						if !slices.Contains(n.Consulted(), r) {
							n.Error("the simulator never asked about the doubt")
						}
					})
				}
				for _, other := range d.Readings {
					if other != r && !tellApart(t, cases, r, other) {
						t.Errorf("its cases also pass under %s", other)
					}
				}
			})
		}
	}
}

// tellApart reports whether some step of one reading goes otherwise under another.
func tellApart(t *testing.T, cases []doubtCase, r, other *doubt.Reading) bool {
	differs := false
	for _, c := range cases {
		under(t, other, func(n networkTest) {
			n.play(c.setUp...)
			if slices.ContainsFunc(c.readings[r], func(s step) bool { return !s.matches(n.outcome(s.call)) }) {
				differs = true
			}
		})
	}
	return differs
}
