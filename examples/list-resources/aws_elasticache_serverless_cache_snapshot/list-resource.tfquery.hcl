list "aws_elasticache_serverless_cache_snapshot" "example" {
  provider = aws
  limit    = 1000

  config {
    region = "us-east-1"
  }
}
