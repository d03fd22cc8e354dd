package proof_test

import (
	"fmt"
	"slices"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

func TestFiftyGroupsWithThirtyPercentOfCallsThrottled(t *testing.T) {
	t.Parallel()
	acctest.RunWith(t, simulator.Options{Transition: transition}, func(t *testing.T, tf *acctest.Terraform) {
		const groups = 50
		account := tf.Sim.Region(acctest.Region)
		tf.Sim.ThrottleShare(0.3, 1)
		tf.Apply(fmt.Sprintf(`
resource "aws_elasticache_replication_group" "many" {
  count                      = %d
  replication_group_id       = "many-${count.index}"
  description                = "throttled"
  node_type                  = "cache.t4g.small"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
  tags                       = { index = count.index }
}`, groups))
		if made := account.Objects(); len(made) != groups {
			t.Errorf("made %v", made)
		}
		tf.Destroy()
		if left := account.Objects(); len(left) > 0 {
			t.Errorf("left %v", left)
		}
		calls := tf.Sim.Calls()
		throttled := slices.DeleteFunc(slices.Clone(calls), func(call simulator.Call) bool { return call.Error != "Throttling" })
		if len(throttled) < len(calls)/4 {
			t.Errorf("only %d of %d calls were throttled", len(throttled), len(calls))
		}
	})
}
