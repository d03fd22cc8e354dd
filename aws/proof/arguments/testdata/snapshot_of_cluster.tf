resource "aws_elasticache_cluster" "two" {
  count           = 2
  cluster_id      = "source-${count.index}"
  engine          = "redis"
  num_cache_nodes = 1
  node_type       = "cache.m6g.large"
  region          = var.region ? "us-west-2" : "us-east-1"
}

resource "aws_elasticache_snapshot" "test" {
  name             = "test"
  cache_cluster_id = aws_elasticache_cluster.two[var.other ? 1 : 0].id # CacheClusterId
  region           = var.region ? "us-west-2" : "us-east-1"
  tags_all         = { Stage = var.other ? "four" : "three" }
}
