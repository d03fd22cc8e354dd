resource "aws_elasticache_replication_group" "primary" {
  replication_group_id    = var.other ? "two" : "one"
  description             = "primary"
  node_type               = "cache.m6g.large"
  engine_version          = "7.0"
  num_node_groups         = 2
  replicas_per_node_group = 1
}

resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix   = "test"                                             # GlobalReplicationGroupIdSuffix
  global_replication_group_description = var.other ? "two" : "one"                          # GlobalReplicationGroupDescription
  primary_replication_group_id         = var.other ? "two" : "one"                          # PrimaryReplicationGroupId
  cache_node_type                      = var.other ? "cache.m6g.large" : "cache.m6g.xlarge" # CacheNodeType
  num_node_groups                      = var.other ? 2 : 3                                  # NodeGroupCount
  engine                               = var.other ? "redis" : "valkey"                     # Engine
  engine_version                       = var.other ? "7.0" : "7.2"                          # EngineVersion
  parameter_group_name                 = var.other ? null : "default.valkey7.cluster.on"    # CacheParameterGroupName
  depends_on                           = [aws_elasticache_replication_group.primary]
}
