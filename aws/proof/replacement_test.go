package proof_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// handOver is a replacement with restore_on_replace.
type handOver struct {
	name     string
	from, to string
	address  string
	// kind is the cache's type as an ARN has it.
	kind string
}

const keepsData = "restore_on_replace = true"

var handOvers = []handOver{
	{
		name: "group", address: groupType + ".app", kind: "replicationgroup",
		from: groupBlock("app", "num_cache_clusters = 2", "snapshot_retention_limit = 1"),
		to:   groupBlock("app", "num_cache_clusters = 2", "snapshot_retention_limit = 1", "at_rest_encryption_enabled = true", keepsData),
	},
	{
		name: "cluster", address: clusterType + ".app", kind: "cluster",
		from: block("cluster", "app", redisNode),
		to:   block("cluster", "app", redisNode, "port = 6380", `final_snapshot_identifier = "last"`, keepsData),
	},
	{
		name: "serverless", address: serverlessType + ".cache", kind: "serverlesscache",
		from: serverlessBlock("app"),
		to:   serverlessBlock("app", `subnet_ids = ["subnet-0000000d", "subnet-0000000e"]`, keepsData),
	},
}

const redisNode = "cluster_id = \"app\"\nengine = \"redis\"\nnode_type = \"cache.m6g.large\""

// afterASetback are the warnings of an apply that finishes what another began.
var afterASetback = acctest.MayWarn("an unfinished replacement", "is left over")

func (h handOver) prepare(w *world) simulator.Data {
	w.tf.Apply(h.from)
	return must(w.tf.Sim.Write(acctest.Region, h.kind, "app"))
}

func (h handOver) run(w *world, expect ...acctest.Expectation) *acctest.Result {
	return w.tf.Apply(h.to, append(expect, acctest.MayReplace(h.address), afterASetback)...)
}

// TestFaultAtEveryCallOfAReplacement also kills the apply at each call. After every call the data must be in a cache or
// in a snapshot, and one more apply must bring it into the new cache.
func TestFaultAtEveryCallOfAReplacement(t *testing.T) {
	acctest.NeedSimulator(t)
	var passed tally[faultKind]
	t.Cleanup(func() { t.Logf("fault points passed: %s", &passed) })
	for i, h := range handOvers {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			readings := doubt.Draw(seed + uint64(i))
			t.Logf("readings: %s", readings)
			for _, point := range h.faultPoints(t, readings, i) {
				t.Run(point.String(), func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) {
						h.failAt(t, newWorld(t, policies[0], readings), point)
						passed.add(point.fault.kind)
					})
				})
			}
		})
	}
}

// faultPoints has a kill before and after each write, whatever else is left out.
func (h handOver) faultPoints(t *testing.T, readings doubt.Readings, offset int) []faultPoint {
	var others, kills []faultPoint
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, policies[0], readings)
		h.prepare(w)
		inPlan := len(w.tf.Plan(h.to, acctest.Replaces(h.address)).Calls)
		calls := h.run(w).Calls
		others = pointsIn(calls)
		for i, call := range calls {
			isWorthAKill := call.Write || longRun()
			if i > inPlan && isWorthAKill {
				kills = append(kills, faultPoint{i, call.Action, call.Write, fault{kind: kill, lasting: true}})
			}
			if call.Write {
				kills = append(kills, faultPoint{i, call.Action, call.Write, fault{kind: kill, afterEffect: true, lasting: true}})
			}
		}
	})
	return append(sample(others, offset), kills...)
}

func (h handOver) failAt(t *testing.T, w *world, point faultPoint) {
	data := h.prepare(w)
	w.tf.Sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
		if call := proceed(); len(w.tf.Sim.Holders(data)) == 0 {
			t.Errorf("after %s the data is gone", call.Action)
		}
	})
	stop := w.tf.Interrupt
	if point.fault.kind == kill {
		stop = w.tf.Kill
	}
	w.wire.arm(point.call, point.fault, stop)
	result := h.run(w, acctest.MayFail(), acctest.MayWarn("Nothing is known of"), acctest.BeforeChecks(func() { w.wire.disarm() }))
	t.Logf("writes: %v %s", result.Writes(), result.Errors)
	if result.Failed() && point.fault.passes() {
		t.Errorf("a passing fault failed the apply")
	}

	if point.call%2 == 0 {
		time.Sleep(settleTime)
	}
	// Once the hand-over is gone, nothing shows that the finished cache is ours. The error gives the import command.
	if isLastCall := strings.HasSuffix(point.action, "Snapshot") && strings.HasPrefix(point.action, "Delete"); isLastCall && result.Failed() {
		if retry := h.run(w, acctest.MayFail()); retry.Failed() && !retry.Errors.Contain("terraform import") {
			t.Errorf("the retry failed:\n%s", retry.Errors)
		}
	} else if result.Failed() {
		t.Logf("writes of the retry: %v", h.run(w).Writes())
	}
	if w.tf.Sim.Data(acctest.Region, h.kind, "app") != data {
		t.Errorf("the cache lacks the data, which is in %v", w.tf.Sim.Holders(data))
	}
}

// names holds, for each argument that names something, values that are right for some designs and wrong for others, or for all.
var names = map[string]map[string][]any{
	groupType: {
		"subnet_group_name":           {"wide", "other", "narrow", "typo"},
		"parameter_group_name":        {"custom-six", "custom-seven", "custom-cluster-on", "default.redis7", "default.valkey8", "typo"},
		"security_group_ids":          {[]string{extraSecurityGroup}, []string{foreignSecurityGroup}, []string{"sg-0123456789abcdef0"}},
		"user_group_ids":              {[]string{"readers"}, []string{"valkey-only"}, []string{"typo"}},
		"snapshot_name":               {"of-six", "of-valkey", "of-shards", "typo"},
		"engine_version":              {"6.1", "7.1", "8.7"},
		"node_type":                   {"cache.r6g.large", "cache.m6g.larg"},
		"network_type":                {"dual_stack"},
		"replication_group_id":        {"free", "taken"},
		"global_replication_group_id": {"abcde-typo"},
	},
	clusterType: {
		"subnet_group_name":    {"wide", "narrow", "typo"},
		"parameter_group_name": {"custom-six", "custom-cluster-on", "default.memcached1.6", "typo"},
		"security_group_ids":   {[]string{extraSecurityGroup}, []string{foreignSecurityGroup}, []string{"sg-0123456789abcdef0"}},
		"snapshot_name":        {"of-six", "of-valkey", "of-shards", "typo"},
		"engine_version":       {"1.6.99", "6.1"},
		"node_type":            {"cache.r6g.large", "cache.m6g.larg"},
		"availability_zone":    {"us-east-1a", "us-east-1f", "us-east-1z"},
		"cluster_id":           {"free", "taken-001"},
	},
	serverlessType: {
		"subnet_ids":           {subnetsOf("de"), subnetsOf("a"), []string{"subnet-0000000a", "subnet-0123456f"}},
		"security_group_ids":   {[]string{extraSecurityGroup}, []string{foreignSecurityGroup}, []string{"sg-0123456789abcdef0"}},
		"user_group_id":        {"readers", "valkey-only", "typo"},
		"major_engine_version": {"8", "12"},
		"name":                 {"free", "taken"},
		"snapshot_arns_to_restore": {
			[]string{snapshotARN + "of-six"}, []string{snapshotARN + "of-valkey"}, []string{snapshotARN + "typo"},
		},
	},
}

const (
	foreignSecurityGroup = "sg-foreign"
	snapshotARN          = "arn:aws:elasticache:" + acctest.Region + ":" + account + ":snapshot:"
)

// surroundings are the objects that those names stand for.
var surroundings = strings.Join([]string{
	`resource "aws_vpc" "foreign" { cidr_block = "10.9.0.0/16" }`,
	`resource "aws_security_group" "foreign" { vpc_id = aws_vpc.foreign.id }`,
	block("subnet_group", "narrow", `name = "narrow"`, `subnet_ids = ["subnet-0000000f"]`),
	block("user_group", "valkey", `user_group_id = "valkey-only"`, `engine = "valkey"`),
	serverlessBlock("taken"),
	groupBlock("taken", `engine_version = "6.2"`),
	groupBlock("valkey", `engine = "valkey"`),
	groupBlock("shards", redis7, "num_node_groups = 2"),
	block("snapshot", "six", `name = "of-six"`, "replication_group_id = aws_elasticache_replication_group.taken.id"),
	block("snapshot", "valkey", `name = "of-valkey"`, "replication_group_id = aws_elasticache_replication_group.valkey.id"),
	block("snapshot", "shards", `name = "of-shards"`, "replication_group_id = aws_elasticache_replication_group.shards.id"),
}, "\n")

// surround makes those objects, and returns what puts their ids into a configuration.
func (w *world) surround() *strings.Replacer {
	others := acctest.New(w.t, w.tf.Sim)
	others.Apply(surroundings)
	w.ensureParameterGroup("custom-six", "redis6.x")
	w.ensureParameterGroup("custom-seven", "redis7")
	w.ensureParameterGroup("custom-cluster-on", "redis7")
	return strings.NewReplacer(foreignSecurityGroup, others.State("aws_security_group.foreign").String("id"), extraSecurityGroup, w.extraID)
}

// TestNoReplacementDeletesForACreateThatFails replaces random designs by others, with drawn names in them. Whatever
// passes the plan must also be applied.
func TestNoReplacementDeletesForACreateThatFails(t *testing.T) {
	acctest.NeedSimulator(t)
	setChecks()
	var outcomes tally[string]
	t.Cleanup(func() { t.Logf("replacements: %s", &outcomes) })
	for _, family := range []string{"group", "cluster", "serverless"} {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				rapid.SyncTest(t, func(t *rapid.T) {
					replaceWithDrawnNames(t, edit(t, rapid.SampledFrom(families[family]).Draw(t, "start"), 10), &outcomes)
				})
			})
		})
	}
}

func replaceWithDrawnNames(t *rapid.T, current design, outcomes *tally[string]) {
	w := newWorld(t, policies[0], nil)
	ids := w.surround()
	w.tf.Apply(w.configure(current), acctest.MayWarnOfEdits())

	for range 2 * stepsPerSequence {
		current = edit(t, current, pick(t, "edits", []int{0, 0, 2, 8}))
		w.configure(current) // which makes its parameter group
		r := current.resources()[0]
		for range pick(t, "names", []int{1, 1, 2}) {
			argument := pick(t, "argument", slices.Sorted(maps.Keys(names[r.typeName])))
			r.arguments[argument] = pick(t, argument, names[r.typeName][argument])
		}
		r.arguments["restore_on_replace"] = pick(t, "restores", []bool{false, false, true})
		config := ids.Replace(render([]resource{r}))
		t.Logf("replace by:\n%s", config)

		w.tf.ForceReplacing(r.address())
		anyWarning := []acctest.Expectation{acctest.MayFail(), acctest.MayReplace(r.address()), acctest.MayWarn(" ")}
		saved := w.tf.Plan(config, anyWarning...)
		if saved.Failed() {
			outcomes.add("refused in the plan")
			continue
		}
		if applied := w.tf.ApplySaved(saved, anyWarning...); applied.Failed() {
			t.Fatalf("the plan passed, but the apply failed after the writes %v:\n%s", applied.Writes(), applied.Errors)
		}
		outcomes.add("applied")
	}
}
