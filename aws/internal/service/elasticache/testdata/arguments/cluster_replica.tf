resource "aws_elasticache_replication_group" "one" {
  replication_group_id = "one"
  description          = "one"
  node_type            = "cache.m6g.large"
}

resource "aws_elasticache_replication_group" "two" {
  replication_group_id = "two"
  description          = "two"
  node_type            = "cache.m6g.large"
}

resource "aws_elasticache_cluster" "test" {
  cluster_id           = "test"
  replication_group_id = var.other ? "two" : "one" # ReplicationGroupId
  depends_on           = [aws_elasticache_replication_group.one, aws_elasticache_replication_group.two]
}
