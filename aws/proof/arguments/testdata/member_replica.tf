resource "aws_elasticache_replication_group" "owner" {
  replication_group_id = "owner"
  description          = "owner"
  node_type            = "cache.m6g.large"
}

resource "aws_elasticache_cluster" "test" {
  cluster_id           = "test"
  replication_group_id = aws_elasticache_replication_group.owner.id
}
