resource "aws_elasticache_cluster" "example" {
  cluster_id      = "pages"
  engine          = "memcached"
  node_type       = "cache.t4g.small"
  num_cache_nodes = 2
}

data "aws_elasticache_cluster" "example" {
  cluster_id = aws_elasticache_cluster.example.id
}
