resource "aws_elasticache_replication_group" "test" {
  replication_group_id    = "test"
  description             = "test"
  node_type               = var.other ? "cache.m6g.large" : "cache.r6gd.xlarge"
  data_tiering_enabled    = !var.other                         # DataTieringEnabled
  cluster_mode            = var.other ? "disabled" : "enabled" # ClusterMode
  num_node_groups         = var.other ? 1 : 3                  # NumNodeGroups
  replicas_per_node_group = var.other ? 1 : 2                  # ReplicasPerNodeGroup
}
