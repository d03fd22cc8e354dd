resource "aws_elasticache_replication_group" "primary" {
  replication_group_id    = "primary"
  description             = "primary"
  node_type               = "cache.m6g.large"
  engine_version          = "7.0"
  num_node_groups         = 2
  replicas_per_node_group = 1
}

resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix   = var.other ? "other" : "test" # GlobalReplicationGroupIdSuffix
  primary_replication_group_id         = aws_elasticache_replication_group.primary.id
  global_replication_group_description = var.other ? "two" : "one"                            # GlobalReplicationGroupDescription
  cache_node_type                      = var.other ? "cache.m6g.2xlarge" : "cache.m6g.xlarge" # CacheNodeType
  num_node_groups                      = var.other ? 4 : 3                                    # NodeGroupCount
}
