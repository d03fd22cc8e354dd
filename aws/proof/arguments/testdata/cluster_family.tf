resource "aws_elasticache_cluster" "test" {
  cluster_id           = "test"
  engine               = "redis"
  num_cache_nodes      = 1
  node_type            = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  engine_version       = var.release ? "7.0" : "6.2"                         # EngineVersion
  parameter_group_name = var.release ? "default.redis7" : "default.redis6.x" # CacheParameterGroupName
}
