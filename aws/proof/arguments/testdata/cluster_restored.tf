resource "aws_elasticache_cluster" "source" {
  cluster_id      = "source"
  engine          = "redis"
  engine_version  = "7.0"
  node_type       = "cache.m6g.large"
  num_cache_nodes = 1
}

resource "aws_elasticache_snapshot" "two" {
  count            = 2
  name             = "saved-${count.index}"
  cache_cluster_id = aws_elasticache_cluster.source.id
}

resource "aws_elasticache_cluster" "test" {
  cluster_id      = "test"
  engine          = "redis"
  num_cache_nodes = 1
  node_type       = "cache.m6g.large"
  snapshot_name   = aws_elasticache_snapshot.two[var.other ? 1 : 0].name # SnapshotName
}
