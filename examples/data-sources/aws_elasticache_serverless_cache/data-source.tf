resource "aws_elasticache_serverless_cache" "sessions" {
  name   = "sessions"
  engine = "valkey"
}

data "aws_elasticache_serverless_cache" "example" {
  name = aws_elasticache_serverless_cache.sessions.id
}

output "address" {
  value = data.aws_elasticache_serverless_cache.example.endpoint.address
}
