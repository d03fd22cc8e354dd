resource "aws_elasticache_parameter_group" "two" {
  count  = 2
  name   = "own-${count.index}"
  family = "redis7"
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  engine_version       = "7.1"
  parameter_group_name = aws_elasticache_parameter_group.two[var.other ? 1 : 0].name
}
