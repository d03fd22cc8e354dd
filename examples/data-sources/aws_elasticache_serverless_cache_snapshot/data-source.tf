resource "aws_elasticache_serverless_cache" "sessions" {
  name   = "sessions"
  engine = "valkey"
}

resource "aws_elasticache_serverless_cache_snapshot" "saved" {
  name                  = "sessions-before-migration"
  serverless_cache_name = aws_elasticache_serverless_cache.sessions.name
}

data "aws_elasticache_serverless_cache_snapshot" "example" {
  serverless_cache_name = "sessions"
  most_recent           = true

  depends_on = [aws_elasticache_serverless_cache_snapshot.saved]
}

resource "aws_elasticache_serverless_cache" "copy" {
  name                     = "sessions-copy"
  engine                   = "valkey"
  snapshot_arns_to_restore = [data.aws_elasticache_serverless_cache_snapshot.example.arn]

  # Without this, each newer snapshot would replace the copy.
  lifecycle {
    ignore_changes = [snapshot_arns_to_restore]
  }
}
