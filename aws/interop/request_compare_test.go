package interop

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// TestRequestsMatchHashicorpAWS runs every case on this provider, and holds its writes to those that hashicorp/aws
// was recorded sending. To run some cases, name them: -run TestRequestsMatch/cluster/nodes.
func TestRequestsMatchHashicorpAWS(t *testing.T) {
	acctest.NeedSimulator(t)
	recorded := parseRecording(t, string(readFile(t, newest.recorded("requests.txt"))))
	cases, shared, rows := readCases(t), readCommon(t), readTable(t)
	sum := tally{used: map[claim]bool{}, same: map[string]bool{}}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			ours := runCase(t, shared, c)
			sum.cases++
			for _, step := range c.steps() {
				theirs, isRecorded := recorded[c.key(step)]
				if !isRecorded {
					t.Fatalf("the recording has no %s; run TestInteropRequests with -record", c.key(step))
				}
				result := compare(theirs, ours[step])
				sum.add(c, theirs, result)
				for _, d := range result.differences {
					claims := claimsOn(rows, c, step, d)
					sum.use(claims)
					if len(claims) == 0 {
						t.Errorf("%s | %s", c.key(step), d)
					}
				}
			}
		})
	}
	t.Logf("%d cases: hashicorp/aws sent %d requests; %d were compared field by field, and %d are the same",
		sum.cases, sum.recorded, sum.paired, sum.alike)
	if sum.cases < len(cases) {
		return // -run left some out
	}
	for i, r := range rows {
		for _, pattern := range r.steps {
			if !sum.used[claim{i, pattern}] {
				t.Errorf("%s: %s no longer has the difference %s | %s | %s in %s", tablePath, r.typeName, r.action, r.field, r.kind, pattern)
			}
		}
	}
	wantRecorded(t, newest.recorded("same.txt"), strings.Join(slices.Sorted(maps.Keys(sum.same)), ""))
}

// anyRegion lets the provider use a stage's regions.
const anyRegion = `provider "aws" { skip_region_validation = true }` + "\n"

// runCase returns what this provider does in each step.
func runCase(t *testing.T, shared common, c requestCase) map[string]behaviour {
	steps := map[string]behaviour{}
	// Each change ends at once, as it does in the recording.
	acctest.RunWith(t, simulator.Options{}, func(t *testing.T, tf *acctest.Terraform) {
		s := newStage(t, tf.Sim, shared, c)
		anyOutcome := []acctest.Expectation{acctest.MayFail(), acctest.MayWarnOfEdits(), acctest.MayReplace(s.address())}
		observe := func(step string, result *acctest.Result) {
			ended := succeeds
			if result.Failed() {
				t.Logf("%s fails: %s", c.key(step), result.Errors)
				ended = fails
			} else if result.Action(s.address()) == acctest.Replace {
				ended = replaces
			}
			steps[step] = s.behaviourOf(ended, result.Calls)
		}
		last := len(s.configurations) - 1
		for _, config := range s.configurations[:last] {
			tf.Apply(anyRegion+config, acctest.MayWarnOfEdits())
		}
		expect := anyOutcome
		if setsADefault, _ := path.Match("parameter_group/data/*/full", c.name); setsADefault {
			expect = append(expect, acctest.ImportDiffers(s.address(), "parameter"))
		}
		applied := tf.Apply(anyRegion+s.configurations[last], expect...)
		if c.isEdit() {
			observe(editStep, applied)
			return
		}
		observe(createStep, applied)
		if applied.Failed() {
			t.FailNow()
		}
		observe(destroyStep, tf.Destroy(append(anyOutcome, acctest.MayWarn("A reservation cannot be cancelled"))...))
	})
	return steps
}

// A tally sums up the comparisons.
type tally struct {
	cases, recorded, paired, alike int
	used                           map[claim]bool
	// same holds a line for each kind of write that both providers sent alike: the type, the action and its fields.
	same map[string]bool
}

func (sum *tally) add(c requestCase, theirs behaviour, result comparison) {
	sum.recorded += len(theirs.requests)
	sum.paired += result.paired
	sum.alike += len(result.same)
	for _, sent := range result.same {
		sum.same[fmt.Sprintln(c.typeName, sent.action, fieldNames(sent))] = true
	}
}

func (sum *tally) use(claims []claim) {
	for _, c := range claims {
		sum.used[c] = true
	}
}
