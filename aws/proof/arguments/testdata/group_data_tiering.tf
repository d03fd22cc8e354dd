resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = var.tiering ? "cache.m6g.large" : "cache.r6gd.xlarge"
  data_tiering_enabled = !var.tiering # DataTieringEnabled
}
