list "aws_elasticache_parameter_group" "example" {
  provider = aws
  limit    = 1000

  config {
    region = "us-east-1"
  }
}
