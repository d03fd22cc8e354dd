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

resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  snapshot_name        = "saved" # SnapshotName
  depends_on           = [aws_elasticache_snapshot.saved]
}
