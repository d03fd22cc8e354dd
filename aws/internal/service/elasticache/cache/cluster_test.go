package cache_test

import (
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestCluster(t *testing.T) {
	const zones = "preferred_availability_zones"
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"Memcached gets larger nodes, and one in a new zone, in place": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith(inZones(zones, "aa")))
			grown := tf.Apply(memcachedWith(inZones(zones, "aac"), "num_cache_nodes = 3", largerNodes, immediately), acctest.Warns("starts empty"))
			wantSent(t, grown, "CacheNodeType", "AZMode NewAvailabilityZones NumCacheNodes")
			tf.State(theCluster).Want("cache_nodes.2.availability_zone", "us-east-1c").Want("az_mode", "cross-az").Want("availability_zone", "Multiple")
			tf.Apply(memcachedWith(inZones(zones, "ca"), largerNodes, immediately), acctest.MayWarnOfEdits())
			tf.State(theCluster).Want("cache_nodes.1.id", "0003")
		},
		"a queued node count can grow, shrink and be taken back": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith())
			for _, count := range []string{"5", "4", "1"} {
				tf.Apply(memcachedWith("num_cache_nodes = "+count), acctest.Warns("maintenance window")).Planned(theCluster).Want("cache_nodes", acctest.Known)
				tf.State(theCluster).Want("pending_changes", map[string]string{"num_cache_nodes": count})
			}
			tf.Apply(memcachedWith())
			tf.State(theCluster).Want("pending_changes", map[string]string{})
			three := memcachedWith("num_cache_nodes = 3", `az_mode = "cross-az"`)
			tf.Apply(three, acctest.Warns("maintenance window"))
			letSettle(t, tf.Sim.Region(acctest.Region).MaintenanceWindow("test"))
			tf.Apply(three).WantEmpty()
			tf.State(theCluster).Want("cache_nodes.2.id", "0003")
		},
		"an unknown node count": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith(immediately))
			tf.Apply(memcachedWith(immediately, "num_cache_nodes = unknown(3)")).Planned(theCluster).Want("cache_nodes", acctest.Unknown)
		},
		"a Redis node keeps a last snapshot, and comes back from it": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(redisNodeWith(`final_snapshot_identifier = "last"`, "port = 7000"))
			tf.State(theCluster).Want("cache_nodes.0.port", 7000).Want("cluster_address", nil)
			tf.Destroy()
			letSettle(t, nil)
			tf.Apply(redisNodeWith(`snapshot_name = "last"`))
			if hidden, _ := tf.Sim.Region(acctest.Region).Inspect("cluster", "test"); hidden.RestoredFrom != "last" {
				t.Errorf("restored from %q", hidden.RestoredFrom)
			}
		},
		"a replica leaves a Multi-AZ group through the group's own call": func(_ *testing.T, tf *acctest.Terraform) {
			group := groupWith(`replication_group_id = "main"`, "num_cache_clusters = 2", failoverOn, "multi_az_enabled = true")
			replica := cacheBlock("aws_elasticache_cluster",
				[]string{`cluster_id = "extra"`, "replication_group_id = aws_elasticache_replication_group.test.id"})
			// The group counts the replica as one of its own.
			tf.Apply(group+replica, acctest.MayWarnOfEdits(), acctest.StillPlans(theGroup, "num_cache_clusters"))
			tf.Destroy().WantWrites("DeleteCacheCluster", "DecreaseReplicaCount", "DeleteReplicationGroup")
		},
		"a replica joins a group and inherits from it": func(_ *testing.T, tf *acctest.Terraform) {
			config := func(lines ...string) string {
				return groupWith(`replication_group_id = "main"`, slowLogAs("json")) + cacheBlock("aws_elasticache_cluster",
					append(lines, `cluster_id = "extra"`, "replication_group_id = aws_elasticache_replication_group.test.id"))
			}
			tf.Apply(config()) // the group learns of its replica at the next refresh
			tf.Apply(config()).WantEmpty()
			tf.State(theGroup).Want("member_clusters", []string{"extra", "main-001"})
			tf.State(theCluster).Want("node_type", "cache.t4g.small")
			tf.Plan(config(largerNodes), acctest.Warns("node_type is decided by its replication group")).WantEmpty()
			tf.Destroy()
		},
	})
}
