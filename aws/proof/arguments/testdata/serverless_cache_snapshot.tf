resource "aws_elasticache_serverless_cache" "two" {
  count  = 2
  name   = "source-${count.index}"
  engine = "valkey"
}

resource "aws_elasticache_serverless_cache_snapshot" "test" {
  name                  = var.other ? "other" : "test"                                                                     # ServerlessCacheSnapshotName
  serverless_cache_name = aws_elasticache_serverless_cache.two[var.other ? 1 : 0].name                                     # ServerlessCacheName
  kms_key_id            = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-55555555555${var.other ? 2 : 1}" # KmsKeyId
  tags                  = { Stage = var.other ? "two" : "one", Team = "web" }                                              # Tags.Value
}
