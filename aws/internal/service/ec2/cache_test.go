package ec2_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/simulator"
)

func network(groupBody string) string {
	return resourceBlock(vpc, `cidr_block = "10.0.0.0/16"`) +
		resourceBlock(subnet, `vpc_id = aws_vpc.test.id; cidr_block = "10.0.1.0/24"; availability_zone = "us-east-1e"`) +
		resourceBlock(group, `vpc_id = aws_vpc.test.id; `+groupBody)
}

const cluster = "aws_elasticache_cluster.test"

var cache = resourceBlock("aws_elasticache_subnet_group.test", `name = "test"; subnet_ids = [aws_subnet.test.id]`) +
	resourceBlock(cluster, `cluster_id = "test"; engine = "memcached"; node_type = "cache.t4g.micro"; num_cache_nodes = 1
		subnet_group_name = aws_elasticache_subnet_group.test.name; security_group_ids = [aws_security_group.test.id]`)

func TestDestroyOutwaitsNetworkInterfaces(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(network(``) + cache)
		tf.State(cluster).Want("availability_zone", "us-east-1e")
		if _, err := outside(tf).DeleteSubnet(&ec2.DeleteSubnetInput{SubnetId: new(tf.State(subnet).String("id"))}); !conn.IsCode(err, "DependencyViolation") {
			t.Errorf("deleting a subnet in use: %v", err)
		}
		writes := tf.Destroy().Writes()
		if tries := slices.DeleteFunc(writes, func(action string) bool { return action != "DeleteSecurityGroup" }); len(tries) < 2 {
			t.Errorf("the group went after %d tries, so no interface lingered", len(tries))
		}
	})
}

func TestTimeOutNamesTheInterfaces(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(network(`timeouts { delete = "1m" }`) + cache)
		tf.Forget(cluster)
		tf.Forget("aws_elasticache_subnet_group.test")
		tf.Sim.Inject(simulator.Fault{Action: "DescribeCacheClusters", Count: 1000, Code: "AccessDenied"})
		tf.Destroy(acctest.Fails("Network interfaces still use it", "ElastiCache test"))
	})
}

func TestWhatALiveCacheHoldsIsRefusedAtOnce(t *testing.T) {
	serverless := resourceBlock("aws_elasticache_serverless_cache.test", `name = "test"; engine = "valkey"
		subnet_ids = [aws_subnet.test.id, aws_subnet.other.id]; security_group_ids = [aws_security_group.test.id]`) +
		resourceBlock("aws_subnet.other", `vpc_id = aws_vpc.test.id; cidr_block = "10.0.2.0/24"; availability_zone = "us-east-1a"`)
	for holder, config := range map[string]string{`the cache cluster "test"`: cache, `the serverless cache "test"`: serverless} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(network(``) + config)
			tf.Forget(cluster)
			tf.Forget("aws_elasticache_subnet_group.test")
			tf.Forget("aws_elasticache_serverless_cache.test")
			refused := tf.Destroy(acctest.Fails("in use by "+holder, "Could not delete subnet", "Could not delete security group"))
			refused.WantAtOnce()
		})
	}
}

func TestReplacingTheSubnetOfANodeFailsInThePlan(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(network(``) + cache)
		tf.Plan(strings.Replace(network(``), "10.0.1.0", "10.0.9.0", 1)+cache, acctest.MayReplace(subnet),
			acctest.Fails("has a node in us-east-1e", "does not drop a subnet"))
	})
}

func TestSubnetGroupNeedsOneVPC(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(network(``)+strings.Replace(cache, "[aws_subnet.test.id]", `[aws_subnet.test.id, "subnet-0000000a"]`, 1), acctest.Fails("same VPC"))
	})
}

// The stand-in for Terraform imports a whole stack at once and plans it, but has neither -var nor cidrsubnet.
func TestStacksKeepThePromises(t *testing.T) {
	inProcess := strings.NewReplacer(
		"cidrsubnet(aws_vpc.this.cidr_block, 8, count.index)", `"10.0.${count.index}.0/24"`,
		"sensitive   = true", `default = "sixteen-characters-or-more"`)
	for _, stack := range []string{"scale", "secure"} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(inProcess.Replace(readConfig(t, "examples/stacks/"+stack+"/main.tf")))
			tf.Destroy()
		})
	}
}
