list "aws_elasticache_snapshot" "example" {
  provider = aws
  limit    = 1000

  config {
    region = "us-east-1"
  }
}
