resource "aws_elasticache_subnet_group" "two" {
  count      = 2
  name       = "subnets-${count.index}"
  subnet_ids = ["subnet-0000000a", "subnet-0000000b"]
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  subnet_group_name    = aws_elasticache_subnet_group.two[var.other ? 1 : 0].name # CacheSubnetGroupName
}
