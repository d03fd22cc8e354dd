resource "aws_elasticache_replication_group" "orders" {
  replication_group_id = "orders"
  description          = "Open orders"
  engine               = "valkey"
  node_type            = "cache.t4g.small"
}

resource "aws_elasticache_snapshot" "saved" {
  name                 = "orders-before-migration"
  replication_group_id = aws_elasticache_replication_group.orders.replication_group_id
}

data "aws_elasticache_snapshot" "example" {
  replication_group_id = "orders"
  most_recent          = true

  depends_on = [aws_elasticache_snapshot.saved]
}

resource "aws_elasticache_replication_group" "copy" {
  replication_group_id = "orders-copy"
  description          = "Restored from the newest snapshot"
  engine               = "valkey"
  node_type            = "cache.t4g.small"
  snapshot_name        = data.aws_elasticache_snapshot.example.name

  # Without this, each newer snapshot would replace the copy.
  lifecycle {
    ignore_changes = [snapshot_name]
  }
}
