resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  cluster_mode         = "enabled"

  node_group_configuration {
    node_group_id        = "0001"
    replica_count        = 1
    primary_outpost_arn  = "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef${var.other ? 1 : 0}"   # NodeGroupConfiguration.PrimaryOutpostArn
    replica_outpost_arns = ["arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef${var.other ? 3 : 2}"] # NodeGroupConfiguration.ReplicaOutpostArns
  }
}
