resource "aws_elasticache_serverless_cache" "source" {
  name   = "source"
  engine = "valkey"
  region = var.region ? "us-west-2" : "us-east-1"
}

resource "aws_elasticache_serverless_cache_snapshot" "test" {
  name                  = "test"
  serverless_cache_name = aws_elasticache_serverless_cache.source.name
  region                = var.region ? "us-west-2" : "us-east-1"
  tags_all              = { Stage = var.other ? "four" : "three" }
}
