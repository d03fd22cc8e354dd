resource "aws_elasticache_cluster" "two" {
  count           = 2
  cluster_id      = "node-${count.index}"
  engine          = "redis"
  node_type       = "cache.m6g.large"
  num_cache_nodes = 1
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  primary_cluster_id   = aws_elasticache_cluster.two[var.other ? 1 : 0].cluster_id # PrimaryClusterId
}
