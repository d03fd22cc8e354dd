package simulator_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/simulator"
)

func withGroup(t *testing.T, test func(networkTest, *elasticache.ElastiCache)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		n := networkTest{t, simulator.New(simulator.Options{Transition: time.Minute})}
		api := elasticache.New(n)
		n.want("")(api.CreateReplicationGroup(&elasticache.CreateReplicationGroupInput{
			ReplicationGroupId: new("G"), ReplicationGroupDescription: new("d"), CacheNodeType: new("cache.m5.large"),
			NumCacheClusters: aws.Int64(2), TransitEncryptionEnabled: new(true),
		}))
		test(n, api)
	})
}

func TestMembersLagAndModifyIsStale(t *testing.T) {
	withGroup(t, func(n networkTest, api *elasticache.ElastiCache) {
		resize := &elasticache.ModifyReplicationGroupInput{ReplicationGroupId: new("g"), CacheNodeType: new("cache.m5.xlarge"), ApplyImmediately: new(true)}
		n.want("InvalidReplicationGroupState")(api.ModifyReplicationGroup(resize))
		n.Advance(time.Minute)
		n.want("InvalidCacheClusterState")(api.ModifyReplicationGroup(resize))
		n.Settle()
		out, err := api.ModifyReplicationGroup(resize)
		if err != nil || *out.ReplicationGroup.CacheNodeType != "cache.m5.large" || len(out.ReplicationGroup.MemberClusters) != 2 {
			n.Fatalf("want the old type and two members, got %v, %v", out, err)
		}
		n.Settle()
		n.want("InvalidParameterCombination")(api.ModifyReplicationGroup(resize))
	})
}

func TestTokenMustBeRotatedBeforeItIsSet(t *testing.T) {
	withGroup(t, func(n networkTest, api *elasticache.ElastiCache) {
		const token = "0123456789abcdef"
		for _, step := range []struct {
			strategy, code string
			open           bool
		}{{"SET", "InvalidParameterValue", true}, {"ROTATE", "", true}, {"SET", "", false}} {
			n.Settle()
			n.want(step.code)(api.ModifyReplicationGroup(&elasticache.ModifyReplicationGroupInput{
				ReplicationGroupId: new("g"), AuthToken: new(token), AuthTokenUpdateStrategy: &step.strategy, ApplyImmediately: new(true),
			}))
			n.Settle()
			h, _ := n.Region("us-east-1").Inspect("replicationgroup", "g")
			if h.Passwordless != step.open || slices.Contains(h.Secrets, token) != (step.code == "") {
				n.Fatalf("after %s: %+v", step.strategy, h)
			}
		}
	})
}

func TestFaultAfterTheCallLeavesItsEffect(t *testing.T) {
	withGroup(t, func(n networkTest, api *elasticache.ElastiCache) {
		n.Settle()
		n.Inject(simulator.Fault{Kind: simulator.Drop, After: true})
		n.want("RequestError")(api.DeleteReplicationGroup(&elasticache.DeleteReplicationGroupInput{ReplicationGroupId: new("g")}))
		n.Settle()
		if left := n.Region("us-east-1").Objects(); len(left) > 0 {
			n.Fatalf("left: %v", left)
		}
	})
}
