resource "aws_elasticache_serverless_cache" "sessions" {
  name   = "sessions"
  engine = "valkey"
}

resource "aws_elasticache_serverless_cache_snapshot" "example" {
  name                  = "sessions-before-migration"
  serverless_cache_name = aws_elasticache_serverless_cache.sessions.name
}
