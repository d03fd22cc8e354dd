resource "aws_elasticache_serverless_cache" "source" {
  name                 = "source"
  engine               = "valkey"
  major_engine_version = "8"
}

resource "aws_elasticache_serverless_cache_snapshot" "two" {
  count                 = 2
  name                  = "saved-${count.index}"
  serverless_cache_name = aws_elasticache_serverless_cache.source.id
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id           = "test"
  description                    = "test"
  engine                         = "valkey"
  node_type                      = "cache.m6g.large"
  cluster_mode                   = "enabled"
  serverless_cache_snapshot_name = aws_elasticache_serverless_cache_snapshot.two[var.other ? 1 : 0].name # ServerlessCacheSnapshotName
}
