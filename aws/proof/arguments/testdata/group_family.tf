resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  engine               = var.release ? "valkey" : "redis"
  engine_version       = var.release ? "8.0" : "6.2"
  parameter_group_name = var.release ? "default.valkey8" : "default.redis6.x" # CacheParameterGroupName
}
