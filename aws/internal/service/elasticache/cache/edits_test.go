package cache_test

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// bothCaches runs a test on a group and on a cluster.
func bothCaches(t *testing.T, test func(t *testing.T, tf *acctest.Terraform, address string, write func(...string) string)) {
	t.Helper()
	t.Parallel()
	for address, write := range map[string]func(...string) string{theGroup: groupWith, theCluster: redisNodeWith} {
		t.Run(address, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) { test(t, tf, address, write) })
		})
	}
}

func TestASecurityGroupInAListThatIsUnknownIsAttached(t *testing.T) {
	const added = `resource "aws_security_group" "added" { name = "added" }`
	const bothIDs = `security_group_ids = unknown(["sg-00000000", aws_security_group.added.id])`
	bothCaches(t, func(_ *testing.T, tf *acctest.Terraform, address string, write func(...string) string) {
		tf.Apply(write(`security_group_ids = ["sg-00000000"]`))
		tf.Apply(write(added, bothIDs, "snapshot_retention_limit = 1"))
		tf.State(address).Want("security_group_ids", []string{"sg-00000000", tf.State("aws_security_group.added").String("id")})
	})
}

func TestAnUnknownNodeTypeThatTurnsOutTheSameChangesNothing(t *testing.T) {
	bothCaches(t, func(_ *testing.T, tf *acctest.Terraform, _ string, write func(...string) string) {
		tf.Apply(write())
		tf.Apply(write(`node_type = unknown("cache.t4g.small")`), acctest.Warns("node_type is not known yet")).WantWrites()
	})
}

func TestARenamedSubnetGroupReplacesItsCacheInTheSamePlan(t *testing.T) {
	const subnets = "aws_elasticache_subnet_group.own"
	named := func(name string) string {
		return fmt.Sprintf("resource \"aws_elasticache_subnet_group\" \"own\" {\nname = %q\nsubnet_ids = [\"subnet-0000000a\"]\n}", name)
	}
	bothCaches(t, func(_ *testing.T, tf *acctest.Terraform, address string, write func(...string) string) {
		tf.Apply(write(named("first"), "subnet_group_name = "+subnets+".id"))
		tf.Apply(write(named("second"), "subnet_group_name = "+subnets+".id"), acctest.Replaces(address, subnets))
		tf.State(address).Want("subnet_group_name", "second")
	})
}

const datastoreAbroad = `
resource "aws_elasticache_replication_group" "primary" {
  replication_group_id       = "primary"
  description                = "the primary"
  node_type                  = "cache.m7g.large"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
  region                     = "eu-west-1"
}
resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix = "test"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
  region                             = "eu-west-1"
}
`

func secondaryWith(lines ...string) string {
	const joins = "global_replication_group_id = aws_elasticache_global_replication_group.test.global_replication_group_id"
	return datastoreAbroad + groupWith(append([]string{"node_type = null", joins}, lines...)...)
}

func TestNoEditIsIgnored(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a secondary asks for encryption that its datastore lacks": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(datastoreAbroad)
			for name, line := range map[string]string{
				"transit_encryption_enabled": withTLS,
				"at_rest_encryption_enabled": "at_rest_encryption_enabled = true",
			} {
				tf.Apply(secondaryWith(line), acctest.MayWarn("has no effect"), acctest.Warns("AWS will refuse"), acctest.Fails(name, "has none")).WantWrites()
			}
		},
		"the datastore is removed straight after an import": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(secondaryWith())
			tf.Forget(theGroup)
			tf.Import(secondaryWith(), theGroup, "test")
			tf.Plan(secondaryWith("global_replication_group_id = null"), acctest.Warns("stays one", "To detach it")).WantEmpty()

			tf.Apply(secondaryWith(`tags = { a = "1" }`))
			tf.Apply(secondaryWith("global_replication_group_id = null"), acctest.Warns("leave the global datastore"))
			tf.State(theGroup).Want("global_replication_group_id", nil)
		},
		"cross-az with no new node": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith())
			tf.Apply(memcachedWith(`az_mode = "cross-az"`), acctest.Warns("steers only new nodes")).WantWrites()
		},
		"two sizes that disagree": func(_ *testing.T, tf *acctest.Terraform) {
			disagreeing := groupWith("num_cache_clusters = 2", "replicas_per_node_group = 0")
			tf.Plan(disagreeing, acctest.Fails("num_cache_clusters", "replicas_per_node_group"))
			tf.Apply(groupWith("num_cache_clusters = 2"))
			tf.Plan(disagreeing, acctest.Fails("num_cache_clusters", "replicas_per_node_group"))
		},
	})
}

func TestSwitchingTLSOnEndsAtRequiredWhateverStoppedIt(t *testing.T) {
	finish := func(tf *acctest.Terraform) {
		tf.Refresh()
		tf.State(theGroup).Want("transit_encryption_mode", "preferred")
		tf.Apply(groupWith(withTLS), acctest.Warns("cut off"))
		tf.State(theGroup).Want("transit_encryption_mode", "required")
	}
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a refusal": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Nth: 2, Message: "not now"})
			tf.Apply(groupWith(withTLS), acctest.Warns("require TLS"), acctest.Fails("not now"))
			finish(tf)
		},
		"Ctrl-C": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
				if proceed().Write {
					tf.Interrupt()
				}
			})
			tf.Apply(groupWith(withTLS), acctest.Warns("require TLS"), acctest.Fails())
			tf.Sim.SetHook(nil)
			letSettle(t, nil)
			finish(tf)
		},
		"a kill, which leaves no trace in state": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			_, err := tf.ElastiCache().ModifyReplicationGroup(&sdk.ModifyReplicationGroupInput{
				ReplicationGroupId:       aws.String("test"),
				ApplyImmediately:         aws.Bool(true),
				TransitEncryptionEnabled: aws.Bool(true),
				TransitEncryptionMode:    aws.String("preferred"),
			})
			letSettle(t, err)
			finish(tf)
		},
	})
}
