package proof_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// foretelling matches a plan's warning of a refusal, which is all that a rule may give if it ages or is not confirmed.
var foretelling = regexp.MustCompile(`(may|will|AWS) refuse|is known to take only|quota`)

// unforeseen holds the refusals that a plan leaves to the apply, with a pattern of their message.
var unforeseen = map[string]*regexp.Regexp{
	// To find these out, each first plan would make calls. The create fails at once, and nothing is lost.
	"the id of a new object is taken":                 regexp.MustCompile(`already exists`),
	"a new cache asks for an unknown patch of a line": regexp.MustCompile(`Create\w+: \w+: Cannot find version 1\.6\.`),
}

// TestWhatAWSRefusesShowsInThePlan draws creates and edits with no regard for what is valid. Whatever passes the plan
// in silence must be applied, unless no plan could have known.
func TestWhatAWSRefusesShowsInThePlan(t *testing.T) {
	acctest.NeedSimulator(t)
	setChecks()
	var outcomes tally[string]
	t.Cleanup(func() { t.Logf("outcomes: %s", &outcomes) })
	for _, s := range subjects {
		t.Run(s.typeName, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				rapid.SyncTest(t, func(t *rapid.T) { s.drawChanges(t, &outcomes) })
			})
		})
	}
}

// lines is a configuration, by the name of the argument or block.
type lines map[string]string

// with takes lines that are parted by semicolons.
func (l lines) with(choice string) lines {
	edited := lines{}
	maps.Copy(edited, l)
	for line := range strings.SplitSeq(choice, "; ") {
		edited[strings.Fields(line)[0]] = line
	}
	return edited
}

func (s subject) config(l lines) string {
	return s.needs + block(s.typeName, "drawn", slices.Sorted(maps.Values(l))...)
}

func (s subject) drawChanges(t *rapid.T, outcomes *tally[string]) {
	w := newWorld(t, policies[0], nil)
	ids := w.surround()
	anything := []acctest.Expectation{acctest.MayFail(), acctest.MayReplace(s.address()), acctest.MayWarn(" ")}
	var current lines
	for range 3 * stepsPerSequence {
		if current != nil && rapid.IntRange(0, 9).Draw(t, "edits left") == 9 {
			current = w.clear(s, anything)
		}
		next := current
		if next == nil {
			next = next.with(pick(t, "start", s.starts))
		}
		for range pick(t, "choices", []int{1, 1, 2, 3}) {
			next = next.with(pick(t, "choice", s.choices))
		}
		config := ids.Replace(s.config(next))
		t.Logf("plan:\n%s", config)

		saved := w.tf.Plan(config, anything...)
		if saved.Failed() {
			outcomes.add("an error in the plan")
			continue
		}
		applied := w.tf.ApplySaved(saved, anything...)
		w.tf.Sim.Settle()
		if !applied.Failed() {
			if saved.Warnings.Contain("AWS will refuse") {
				t.Fatalf("the apply succeeded, although the plan said:\n%s", saved.Warnings)
			}
			outcomes.add("applied")
			current = next
			continue
		}
		outcome := judgeRefusal(saved, applied)
		if outcome == "" {
			t.Fatalf("the plan gave only these warnings:\n%s\nand the apply failed:\n%s", saved.Warnings, applied.Errors)
		}
		outcomes.add(outcome)
		current = w.clear(s, anything)
	}
}

func (w *world) clear(s subject, expect []acctest.Expectation) lines {
	w.tf.ApplySaved(w.tf.Plan(s.needs, expect...), expect...)
	w.tf.Sim.Settle()
	return nil
}

func judgeRefusal(saved, applied *acctest.Result) (outcome string) {
	for kind, message := range unforeseen {
		if message.MatchString(applied.Errors.String()) {
			return "left to the apply, as " + kind
		}
	}
	if foretelling.MatchString(saved.Warnings.String()) {
		return "a warning in the plan"
	}
	return ""
}

// TestAReplacementThatAWSWouldRefuseFailsInThePlan holds the cases that only a long run draws.
func TestAReplacementThatAWSWouldRefuseFailsInThePlan(t *testing.T) {
	const old = `engine_version = "5.0.6"`
	plain := groupBlock("plain")
	for name, tc := range map[string]struct{ from, to, want string }{
		"preferred TLS on an old version": {
			groupBlock("a", old, encrypted), groupBlock("a", old, encrypted, `transit_encryption_mode = "preferred"`), "needs engine_version 7.0.5",
		},
		"files for shards without slots": {
			groupBlock("a", "num_node_groups = 2"),
			groupBlock("a", "num_node_groups = 2", "port = 6380", `snapshot_arns = ["arn:aws:s3:::bucket/dump.rdb"]`), "slots for each shard",
		},
		"a replica that would inherit no TLS": {
			plain + block("cluster", "app", redisNode),
			plain + block("cluster", "app", `cluster_id = "app"`, `replication_group_id = "plain"`, encrypted), "would inherit no TLS",
		},
	} {
		t.Run(name, func(t *testing.T) {
			acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
				tf.Apply(tc.from)
				tf.Plan(tc.to, acctest.Fails(tc.want), acctest.MayWarn(" "))
			})
		})
	}
}

func TestACreateThatNamesNothingIsPlannedWithoutACall(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := groupBlock("a", redis7) + block("cluster", "app", redisNode) + serverlessBlock("cache", `major_engine_version = "8"`)
		for _, call := range tf.Plan(config).Calls {
			if call.Service != "sts" {
				t.Errorf("the plan called %s", call.Action)
			}
		}
	})
}
