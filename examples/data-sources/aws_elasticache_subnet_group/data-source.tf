data "aws_elasticache_subnet_group" "example" {
  name = "default"
}
