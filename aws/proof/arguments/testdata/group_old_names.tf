resource "aws_elasticache_replication_group" "test" {
  replication_group_id          = "test"
  node_type                     = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  replication_group_description = var.other ? "two" : "one"                                               # ReplicationGroupDescription
  number_cache_clusters         = var.other ? 3 : 2                                                       # NumCacheClusters
  availability_zones            = var.other ? ["us-east-1a", "us-east-1d"] : ["us-east-1b", "us-east-1c"] # PreferredCacheClusterAZs
}
