resource "aws_elasticache_cluster" "source" {
  cluster_id      = "source"
  engine          = "redis"
  node_type       = "cache.m6g.large"
  num_cache_nodes = 1
}

resource "aws_elasticache_snapshot" "saved" {
  name             = "saved"
  cache_cluster_id = aws_elasticache_cluster.source.id
}

resource "aws_elasticache_cluster" "test" {
  cluster_id      = "test"
  engine          = "redis"
  node_type       = "cache.m6g.large"
  num_cache_nodes = 1
  snapshot_name   = "saved" # SnapshotName
  depends_on      = [aws_elasticache_snapshot.saved]
}
