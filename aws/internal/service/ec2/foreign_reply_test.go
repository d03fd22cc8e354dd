package ec2_test

import (
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

func TestForeignReplyNeverTakesASubnetOutOfState(t *testing.T) {
	config := resourceBlock(subnet, `vpc_id = "vpc-00000000"; cidr_block = "172.31.200.0/24"`) +
		resourceBlock("aws_elasticache_subnet_group.test", `name = "test"; subnet_ids = [aws_subnet.test.id]`)
	for _, kind := range []simulator.FaultKind{simulator.WebPage, simulator.Empty, simulator.Cut, simulator.WrongOperation} {
		t.Run(string(kind), func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(config)
				tf.Sim.Inject(simulator.Fault{Kind: kind, Action: "DescribeSubnets"})
				tf.Plan(config).WantEmpty()

				tf.Sim.Inject(simulator.Fault{Kind: kind, Action: "DescribeSubnets", Count: simulator.Forever})
				if failed := tf.Plan(config, acctest.Fails("not from the AWS API")); failed.Elapsed > time.Minute {
					t.Errorf("the plan took %s to fail", failed.Elapsed)
				}
			})
		})
	}
}
