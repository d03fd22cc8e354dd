resource "aws_security_group" "two" {
  count = 2
  name  = "clients-${count.index}"
}

resource "aws_elasticache_serverless_cache" "test" {
  name               = "test"
  engine             = "valkey"
  security_group_ids = ["sg-00000000", aws_security_group.two[var.other ? 1 : 0].id] # SecurityGroupIds
}
