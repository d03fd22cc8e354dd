package cache_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const loneNode = `resource "aws_elasticache_cluster" "node" {
	cluster_id     = "node"
	engine         = "redis"
	engine_version = "6.2"
	node_type      = "cache.m6g.large"
}`

func aroundNode(lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_replication_group" "test" {
		replication_group_id = "test"
		description          = "test"
		primary_cluster_id   = "node"
		%s
	}`, strings.Join(lines, "\n"))
}

var grownGroup = aroundNode(`engine = "valkey"`, `engine_version = "8.0"`, "num_cache_clusters = 3", failoverOn, "multi_az_enabled = true",
	"transit_encryption_enabled = true", `auth_token = "first-secret-0123456789"`, `tags = { team = "web" }`)

// withLoneNode gives the data of a node that has left state.
func withLoneNode(t *testing.T, test func(t *testing.T, tf *acctest.Terraform, data simulator.Data)) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(loneNode)
		tf.Forget("aws_elasticache_cluster.node")
		test(t, tf, tf.Sim.Data(acctest.Region, "cluster", "node"))
	})
}

func wantGrown(t *testing.T, tf *acctest.Terraform, data simulator.Data) {
	t.Helper()
	tf.State(theGroup).Want("engine", "valkey").Want("num_cache_clusters", 3).Want("transit_encryption_mode", "required")
	hidden, _ := tf.Sim.Region(acctest.Region).Inspect("replicationgroup", "test")
	if tf.Sim.Data(acctest.Region, "replicationgroup", "test") != data || hidden.Passwordless {
		t.Errorf("the group lacks the node's data, or lets in clients without a token (%t)", hidden.Passwordless)
	}
}

func TestALoneNodeGrowsIntoAGroup(t *testing.T) {
	withLoneNode(t, func(t *testing.T, tf *acctest.Terraform, data simulator.Data) {
		grown := tf.Apply(grownGroup)
		wantGrown(t, tf, data)
		if impacts := grown.Planned(theGroup).Strings("change_impacts"); !slices.Contains(impacts, "client-lockout") {
			t.Errorf("the plan showed the impacts %v", impacts)
		}

		tf.Plan(strings.Replace(grownGroup, `"node"`, `"test-001"`, 1), acctest.Warns("promotes no node")).WantEmpty()
		tf.ForceReplacing(theGroup)
		tf.Plan(grownGroup, acctest.Fails("primary_cluster_id is for the first create only"))
		tf.ForceReplacing()
		tf.Apply(strings.Replace(grownGroup, `primary_cluster_id   = "node"`, `node_type = "cache.m6g.large"`, 1)).WantWrites()
		tf.Destroy()
	})
}

func TestAGroupThatStopsGrowingIsNeverTainted(t *testing.T) {
	for nth := 1; nth <= 7; nth += 2 {
		t.Run(strconv.Itoa(nth), func(t *testing.T) {
			withLoneNode(t, func(t *testing.T, tf *acctest.Terraform, data simulator.Data) {
				tf.Sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Nth: nth, Code: "InvalidParameterValue"})
				tf.Apply(grownGroup, acctest.Fails("the next apply goes on with it"))
				tf.Apply(grownGroup, acctest.MayWarnOfEdits())
				wantGrown(t, tf, data)
			})
		})
	}
}

func TestWhatANodeCannotGrowIntoFailsThePlan(t *testing.T) {
	withLoneNode(t, func(_ *testing.T, tf *acctest.Terraform, _ simulator.Data) {
		for lines, want := range map[string]string{
			"port = 7000":                       "port starts as 6379",
			"at_rest_encryption_enabled = true": "at_rest_encryption_enabled starts as",
			"transit_encryption_enabled = true": "only from engine_version 7.0.5",
			`engine_version = "6.0"`:            "cannot go down",
			`snapshot_name = "saved"`:           "keep one",
		} {
			tf.Plan(aroundNode(lines), acctest.Fails(want))
		}
		tf.Plan(strings.Replace(aroundNode(), `"node"`, `"typo"`, 1), acctest.Fails(`"typo", which does not exist`))
	})
}

func TestTheNodeOfANewGroupIsNotDestroyed(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(loneNode)
		tf.Plan(aroundNode(), acctest.Fails("removed block"))

		tf.Apply(loneNode+"\n"+aroundNode(), acctest.Drifts("aws_elasticache_cluster.node", "replication_group_id"))
		tf.Apply(aroundNode(), acctest.Fails("it is the only node of the replication group"))
	})
}

func TestAGroupIsRestoredFromAServerlessSnapshot(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		saved := acctest.ServerlessCache("valkey") + acctest.ServerlessSnapshot("aws_elasticache_serverless_cache.test.id")
		tf.Apply(saved + groupWith(`engine = "valkey"`, `cluster_mode = "enabled"`,
			"serverless_cache_snapshot_name = aws_elasticache_serverless_cache_snapshot.test.name"))
		if tf.Sim.Data(acctest.Region, "replicationgroup", "test") != tf.Sim.Data(acctest.Region, "serverlesscache", "test") {
			t.Error("the group lacks the data of the serverless cache")
		}
	})
}
