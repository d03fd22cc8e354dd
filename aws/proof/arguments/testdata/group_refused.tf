# AWS takes cache security groups only outside a VPC, where no cache can be any more.
resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  security_group_names = [var.other ? "two" : "one"] # CacheSecurityGroupNames
}
