resource "aws_elasticache_cluster" "test" {
  cluster_id                 = "test"
  node_type                  = "cache.m6g.large"
  engine                     = var.other ? "redis" : "memcached" # Engine
  num_cache_nodes            = var.other ? 1 : var.later ? 3 : 2 # NumCacheNodes
  transit_encryption_enabled = !var.other                        # TransitEncryptionEnabled
  apply_immediately          = true                              # ApplyImmediately
}
