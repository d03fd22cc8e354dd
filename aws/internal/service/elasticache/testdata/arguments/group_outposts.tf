resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  cluster_mode         = "enabled"

  node_group_configuration {
    node_group_id        = "0001"
    replica_count        = 1
    primary_outpost_arn  = var.other ? "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef1" : "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef0"     # NodeGroupConfiguration.PrimaryOutpostArn
    replica_outpost_arns = var.other ? ["arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef3"] : ["arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef2"] # NodeGroupConfiguration.ReplicaOutpostArns
  }
}
