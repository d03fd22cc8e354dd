resource "aws_elasticache_subnet_group" "this" {
  name       = "in-a-module"
  subnet_ids = ["subnet-0000000a"]
}

resource "aws_cloudwatch_log_group" "this" {
  name         = "in-a-module"
  skip_destroy = true
}
