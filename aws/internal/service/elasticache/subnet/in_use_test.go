package subnet_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const node = "aws_elasticache_cluster.test"

func withNodeInA(id, subnets string) string {
	return groupWith(`name = "test"`, subnets) + fmt.Sprintf(`resource "aws_elasticache_cluster" "test" {
		cluster_id        = %q
		engine            = "redis"
		node_type         = "cache.t4g.micro"
		availability_zone = "us-east-1a"
		subnet_group_name = aws_elasticache_subnet_group.test.name
	}`, id)
}

func TestSubnetThatHoldsANodeIsNotDropped(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(withNodeInA("app", inAAndB))
		tf.Plan(withNodeInA("app", inB), acctest.Fails("has a node in us-east-1a", "drops subnet-0000000a", "new name"))
		tf.Apply(withNodeInA("app", inA))
		tf.Apply(withNodeInA("app", `subnet_ids = [unknown("subnet-0000000a"), "subnet-0000000b"]`))

		// A plan does not see a cache of another stack.
		tf.Forget(node)
		tf.Apply(groupWith(`name = "test"`, inB), acctest.Fails("SubnetInUse", `belong to the cache cluster "app"`)).WantAtOnce()
		tf.Destroy(acctest.Fails(`in use by the cache cluster "app"`)).WantAtOnce()
	})
}

func TestSubnetIsDroppedWithItsCache(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(withNodeInA("app", inAAndB))
		tf.Apply(groupWith(`name = "test"`, inB)).WantWrites("DeleteCacheCluster", "ModifyCacheSubnetGroup")
	})
}

func TestCLISubnetThatHoldsANodeIsNotDropped(t *testing.T) {
	acctest.RunCLIOnSimulator(t,
		resource.TestStep{Config: withNodeInA("app", inAAndB)},
		resource.TestStep{Config: withNodeInA("app", inB), PlanOnly: true, ExpectError: regexp.MustCompile(`has a node in us-east-1a`)},
	)
}
