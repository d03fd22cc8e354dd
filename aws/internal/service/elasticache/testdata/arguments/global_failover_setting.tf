resource "aws_elasticache_replication_group" "primary" {
  replication_group_id       = "primary"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix = "test"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
  automatic_failover_enabled         = var.other # AutomaticFailoverEnabled
}
