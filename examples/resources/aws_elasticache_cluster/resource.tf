resource "aws_elasticache_cluster" "example" {
  cluster_id        = "pages"
  engine            = "memcached"
  node_type         = "cache.t4g.small"
  num_cache_nodes   = 3
  az_mode           = "cross-az"
  apply_immediately = true
}

output "servers" {
  value = formatlist("%s:%d", aws_elasticache_cluster.example.cache_nodes[*].address, aws_elasticache_cluster.example.cache_nodes[*].port)
}
