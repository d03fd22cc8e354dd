list "aws_elasticache_serverless_cache" "example" {
  provider = aws
  limit    = 1000

  config {
    region = "us-east-1"
  }
}
