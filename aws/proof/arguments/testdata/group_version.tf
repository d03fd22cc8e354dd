resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  engine_version       = var.other ? "7.1" : "7.0" # EngineVersion
}
