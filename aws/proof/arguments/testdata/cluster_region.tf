resource "aws_elasticache_cluster" "test" {
  cluster_id      = "test"
  node_type       = "cache.m6g.large"
  num_cache_nodes = 1
  engine          = var.other ? "redis" : "memcached" # Engine
  region          = var.region ? "us-west-2" : "us-east-1"
  tags_all        = { Stage = var.other ? "four" : "three" }
}
