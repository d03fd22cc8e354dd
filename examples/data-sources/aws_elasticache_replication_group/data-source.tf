resource "aws_elasticache_replication_group" "example" {
  replication_group_id = "sessions"
  description          = "Web sessions"
  node_type            = "cache.t4g.small"
}

data "aws_elasticache_replication_group" "example" {
  replication_group_id = aws_elasticache_replication_group.example.id
}
