package serviceupdate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

func TestCLIApplyServiceUpdate(t *testing.T) {
	acctest.NeedCLI(t)
	tf := acctest.New(t, simulator.New(simulator.Options{Transition: 300 * time.Millisecond}))
	tf.Apply(acctest.SmallGroup("group", "num_cache_clusters = 2") + acctest.SmallGroup("slow") + `
	resource "aws_elasticache_cluster" "test" {
		cluster_id = "cluster"
		engine     = "memcached"
		node_type  = "cache.t4g.small"
	}`)
	updateOf := func(id string) *sdk.UpdateAction {
		out, err := tf.ElastiCache().DescribeUpdateActions(&sdk.DescribeUpdateActionsInput{})
		acctest.MustSucceed(t, err)
		for _, action := range out.UpdateActions {
			if aws.StringValue(action.ReplicationGroupId)+aws.StringValue(action.CacheClusterId) == id &&
				aws.StringValue(action.ServiceUpdateStatus) == "available" {
				return action
			}
		}
		t.Fatalf("%s has no update", id)
		return nil
	}
	w := acctest.NewWorkdirBeside(t, "terraform", tf.Sim)
	invoke := func(name, arguments string) (output string, calls int, err error) {
		w.Write("main.tf", fmt.Sprintf("action \"aws_elasticache_apply_service_update\" \"test\" {\nprovider = elasticache\n"+
			"config {\nservice_update_name = %q\n%s\n}\n}\n", name, arguments))
		tf.Sim.ResetCalls()
		output, err = w.TryRun("apply", "-auto-approve", "-invoke=action.aws_elasticache_apply_service_update.test")
		for _, call := range tf.Sim.Calls() {
			if call.Write {
				calls++
			}
		}
		return strings.Join(strings.Fields(output), " "), calls, err
	}

	tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: "BatchApplyUpdateAction", After: true})
	for id, target := range map[string]string{"group": `replication_group_id = "Group"`, "cluster": `cache_cluster_id = "cluster"`} {
		name := *updateOf(id).ServiceUpdateName
		output, _, err := invoke(name, target)
		if status := *updateOf(id).UpdateActionStatus; err != nil || status != "complete" || !strings.Contains(output, name+" on "+id+": complete") {
			t.Errorf("%s is %s: %v\n%s", id, status, err, output)
		}
		if output, calls, err := invoke(name, target); err != nil || calls > 0 {
			t.Errorf("a second run made %d writes: %v\n%s", calls, err, output)
		}
	}

	name := *updateOf("slow").ServiceUpdateName
	for arguments, fragment := range map[string]string{
		"": "exactly one of",
		"replication_group_id = \"slow\"\ntimeouts { invoke = \"soon\" }":  "not a length of time",
		"replication_group_id = \"slow\"\ntimeouts { invoke = \"100ms\" }": "timed out",
		"replication_group_id = \"slow\"\nregion = \"eu-west-1\"":          "eu-west-1",
	} {
		if output, _, err := invoke(name, arguments); err == nil || !strings.Contains(output, fragment) {
			t.Errorf("want an error with %q for %q: %v\n%s", fragment, arguments, err, output)
		}
	}
}
