resource "aws_elasticache_replication_group" "two" {
  count                = 2
  replication_group_id = "group-${count.index}"
  description          = "group"
  node_type            = "cache.m6g.large"
}

resource "aws_elasticache_cluster" "test" {
  cluster_id           = "test"
  replication_group_id = aws_elasticache_replication_group.two[var.other ? 1 : 0].id # ReplicationGroupId
}
