resource "aws_elasticache_cluster" "source" {
  cluster_id      = var.other ? "two" : "one"
  engine          = "redis"
  node_type       = "cache.m6g.large"
  num_cache_nodes = 1
}

resource "aws_elasticache_snapshot" "test" {
  name             = "test"
  cache_cluster_id = var.other ? "two" : "one" # CacheClusterId
  depends_on       = [aws_elasticache_cluster.source]
}
