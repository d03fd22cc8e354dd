package cache_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// rememberLess leaves private data as release 0.1.0 wrote it, which knew nothing of the argument.
func rememberLess(tf *acctest.Terraform, address, argument string) {
	private := tf.Stored(address).Private
	for _, key := range []string{"*", argument} {
		private[bytes.Index(private, []byte(`"`+key+`":`))+1] = '_'
	}
}

func TestNothingIsLostOnAGuess(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a replica that is left alone in its group": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith() + `resource "aws_elasticache_cluster" "test" {
				cluster_id           = "replica"
				replication_group_id = aws_elasticache_replication_group.test.id
			}`)
			rememberLess(tf, theCluster, "replication_group_id")
			tf.SettleOutside(tf.ElastiCache().ModifyReplicationGroup(&sdk.ModifyReplicationGroupInput{
				ReplicationGroupId: aws.String("test"),
				PrimaryClusterId:   aws.String("replica"),
				ApplyImmediately:   aws.Bool(true),
			}))
			tf.SettleOutside(tf.ElastiCache().DeleteCacheCluster(&sdk.DeleteCacheClusterInput{CacheClusterId: aws.String("test-001")}))
			if writes := tf.Apply(groupWith(), acctest.Fails()).Writes(); strings.Contains(strings.Join(writes, " "), "Group") {
				t.Errorf("the group was touched: %v", writes)
			}
		},
		"a Memcached node that was added outside": func(_ *testing.T, tf *acctest.Terraform) {
			config := memcachedWith("num_cache_nodes = null", immediately, inZones("preferred_availability_zones", "ab"))
			tf.Apply(config)
			rememberLess(tf, theCluster, "preferred_availability_zones")
			tf.SettleOutside(tf.ElastiCache().ModifyCacheCluster(&sdk.ModifyCacheClusterInput{
				CacheClusterId:   aws.String("test"),
				NumCacheNodes:    aws.Int64(3),
				ApplyImmediately: aws.Bool(true),
			}))
			tf.Plan(config).WantEmpty()
		},
		"an unknown zone of a Redis node": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(redisNodeWith())
			tf.Plan(redisNodeWith(`preferred_availability_zones = [unknown("us-east-1a")]`), acctest.Warns("not known yet")).WantEmpty()
		},
		"a subnet group that is replaced under its name": func(_ *testing.T, tf *acctest.Terraform) {
			const subnets = "aws_elasticache_subnet_group.own"
			config := redisNodeWith("subnet_group_name = "+subnets+".id", `resource "aws_elasticache_subnet_group" "own" {
				name       = "own"
				subnet_ids = ["subnet-0000000a"]
			}`)
			tf.Apply(config)
			tf.ForceReplacing(subnets)
			tf.Plan(config, acctest.Replaces(subnets), acctest.Warns("not known yet")).WantAction(theCluster, acctest.NoOp)
		},
		"an alias that a plan has left goes on warning": func(_ *testing.T, tf *acctest.Terraform) {
			const encrypted = "at_rest_encryption_enabled = true"
			tf.Apply(groupWith(encrypted, `kms_key_id = "alias/one"`))
			rememberLess(tf, theGroup, "kms_key_id")
			edited := groupWith(encrypted, `kms_key_id = "alias/two"`, `tags = { a = "1" }`)
			tf.Apply(edited, acctest.Warns("is not the key in use"))
			tf.Plan(edited, acctest.Warns("is not the key in use")).WantEmpty()
		},
		"default tags that AWS refuses are no drift": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			tf.Plan(groupWith()+`provider "aws" {
				region = "us-east-1"
				default_tags { tags = { a = "#1" } }
			}`, acctest.Fails("tags"))
		},
	})
}

func TestSafeguardsAreStoredAfterAFailedUpdate(t *testing.T) {
	t.Parallel()
	const absentSecurityGroup = `security_group_ids = ["sg-99999999"]`
	for address, with := range map[string]func(...string) string{theGroup: groupWith, theCluster: redisNodeWith} {
		acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(with())
			tf.Apply(with(absentSecurityGroup, "deletion_protection = true"), acctest.Fails("sg-99999999"), acctest.Warns("AWS will refuse"))
			tf.State(address).Want("deletion_protection", true)
			tf.Destroy(acctest.Fails("deletion_protection")).WantWrites()

			tf.Apply(with(absentSecurityGroup, `final_snapshot_identifier = "last"`), acctest.Fails("sg-99999999"), acctest.Warns("AWS will refuse"))
			tf.State(address).Want("final_snapshot_identifier", "last")
			tf.Destroy()
			tf.SettleOutside(tf.ElastiCache().DeleteSnapshot(&sdk.DeleteSnapshotInput{SnapshotName: new("last")}))
		})
	}
}
