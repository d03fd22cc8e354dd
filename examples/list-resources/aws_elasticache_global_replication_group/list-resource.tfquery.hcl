list "aws_elasticache_global_replication_group" "example" {
  provider = aws
  limit    = 1000

  config {
    region = "us-east-1"
  }
}
