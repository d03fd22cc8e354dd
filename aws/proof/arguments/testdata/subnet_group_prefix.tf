resource "aws_elasticache_subnet_group" "test" {
  name_prefix = var.other ? "other-" : "test-" # CacheSubnetGroupName
  subnet_ids  = ["subnet-0000000a"]
}
