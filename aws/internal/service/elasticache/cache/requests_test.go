package cache_test

import (
	"testing"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// The request comparison holds the usual requests to those of hashicorp/aws. These are the exceptions.
func TestRequestsDifferOnlyWhereItMatters(t *testing.T) {
	const topic = `notification_topic_arn = "arn:aws:sns:us-east-1:123456789012:one"`
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a setting does not release the queue": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(immediately))
			_, err := tf.ElastiCache().ModifyReplicationGroup(&sdk.ModifyReplicationGroupInput{
				ReplicationGroupId: new("test"),
				CacheNodeType:      new("cache.m7g.large"),
			})
			letSettle(t, err)
			edited := tf.Apply(groupWith(largerNodes, immediately, `description = "edited"`), acctest.MayWarnOfEdits())
			wantTookEffect(t, edited.Calls, "ModifyReplicationGroup", "ApplyImmediately", "false")
			tf.State(theGroup).Want("node_type_actual", "cache.t4g.small")
		},
		"a topic that was switched off is switched on": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith())
			wantSent(t, tf.Apply(groupWith(topic)), "NotificationTopicArn")
			tf.Apply(groupWith())
			wantTookEffect(t, tf.Apply(groupWith(topic)).Calls, "ModifyReplicationGroup", "NotificationTopicStatus", "active")
		},
		"Multi-AZ names the replica that goes": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(failoverOn, "multi_az_enabled = true", "num_cache_clusters = 3"))
			wantSent(t, tf.Apply(groupWith(failoverOn, "multi_az_enabled = true", "num_cache_clusters = 2")), "ReplicasToRemove")
		},
		"a replica that is a resource of its own stays": func(t *testing.T, tf *acctest.Terraform) {
			const replica = `resource "aws_elasticache_cluster" "test" {
				cluster_id           = "zone-reader"
				replication_group_id = aws_elasticache_replication_group.test.id
			}`
			tf.Apply(groupWith("num_cache_clusters = 2"))
			tf.Apply(groupWith(replica))
			shrunk := tf.Apply(groupWith(replica, "num_cache_clusters = 2"), acctest.MayWarnOfEdits())
			wantTookEffect(t, shrunk.Calls, "DecreaseReplicaCount", "ReplicasToRemove.member.1", "test-002")
		},
	})
}
