resource "aws_elasticache_subnet_group" "example" {
  name       = "caches"
  subnet_ids = ["subnet-0000000a", "subnet-0000000b"]
}
