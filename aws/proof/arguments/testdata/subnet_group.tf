resource "aws_elasticache_subnet_group" "test" {
  name        = var.other ? "other" : "test"                                           # CacheSubnetGroupName
  description = var.other ? "two" : "one"                                              # CacheSubnetGroupDescription
  subnet_ids  = ["subnet-0000000a", var.other ? "subnet-0000000c" : "subnet-0000000b"] # SubnetIds
  region      = var.region ? "us-west-2" : "us-east-1"
  tags        = { Stage = var.other ? "two" : "one", Team = "web" } # Tags.Value
  tags_all    = { Stage = var.other ? "four" : "three" }
}
