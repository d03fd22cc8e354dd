resource "aws_elasticache_cluster" "test" {
  cluster_id                 = "test"
  engine                     = "memcached"
  node_type                  = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  engine_version             = var.other ? "1.6.22" : "1.6.12"
  num_cache_nodes            = var.later ? 3 : 2 # NumCacheNodes
  transit_encryption_enabled = !var.other        # TransitEncryptionEnabled
  apply_immediately          = !var.other        # ApplyImmediately
}
