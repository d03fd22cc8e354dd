resource "aws_elasticache_replication_group" "primary" {
  replication_group_id       = "primary"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix = "test"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
  engine                             = var.later ? "valkey" : "redis"                   # Engine
  engine_version                     = var.later ? "7.2" : "7.1"                        # EngineVersion
  parameter_group_name               = var.later ? "default.valkey7" : "default.redis7" # CacheParameterGroupName
  automatic_failover_enabled         = var.other                                        # AutomaticFailoverEnabled
}
