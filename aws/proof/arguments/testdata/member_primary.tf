resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "owner" {
  global_replication_group_id_suffix = "owner"
  primary_replication_group_id       = aws_elasticache_replication_group.test.id
}
