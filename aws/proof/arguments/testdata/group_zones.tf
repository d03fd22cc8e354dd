resource "aws_elasticache_replication_group" "test" {
  replication_group_id        = "test"
  description                 = "test"
  node_type                   = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  num_cache_clusters          = 2
  automatic_failover_enabled  = true
  multi_az_enabled            = !var.other                                                              # MultiAZEnabled
  preferred_cache_cluster_azs = var.other ? ["us-east-1b", "us-east-1d"] : ["us-east-1b", "us-east-1c"] # PreferredCacheClusterAZs
}
