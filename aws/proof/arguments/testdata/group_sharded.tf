resource "aws_elasticache_replication_group" "test" {
  replication_group_id    = "test"
  description             = "test"
  node_type               = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  num_node_groups         = var.other ? 3 : 2 # NumNodeGroups
  replicas_per_node_group = var.other ? 2 : 1 # ReplicasPerNodeGroup
}
