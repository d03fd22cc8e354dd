resource "aws_elasticache_replication_group" "orders" {
  replication_group_id = "orders"
  description          = "Open orders"
  engine               = "valkey"
  node_type            = "cache.t4g.small"
}

resource "aws_elasticache_snapshot" "example" {
  name                 = "orders-before-migration"
  replication_group_id = aws_elasticache_replication_group.orders.replication_group_id
}
