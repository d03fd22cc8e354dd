resource "aws_elasticache_subnet_group" "test" {
  name        = "test"                                                # CacheSubnetGroupName
  description = var.other ? "two" : "one"                             # CacheSubnetGroupDescription
  subnet_ids  = var.other ? ["subnet-0000000b"] : ["subnet-0000000a"] # SubnetIds
  tags        = { Stage = var.other ? "two" : "one" }                 # Tags.Value
}
