resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  num_cache_clusters         = var.other ? 3 : 2 # NumCacheClusters
  automatic_failover_enabled = !var.other        # AutomaticFailoverEnabled
}
