resource "aws_security_group" "two" {
  count = 2
  name  = "clients-${count.index}"
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  security_group_ids   = ["sg-00000000", aws_security_group.two[var.other ? 1 : 0].id] # SecurityGroupIds
}
