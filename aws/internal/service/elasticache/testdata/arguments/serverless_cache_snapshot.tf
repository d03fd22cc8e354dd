resource "aws_elasticache_serverless_cache" "source" {
  name   = var.other ? "two" : "one"
  engine = "valkey"
}

resource "aws_elasticache_serverless_cache_snapshot" "test" {
  name                  = "test"                                                                                                                                                                    # ServerlessCacheSnapshotName
  serverless_cache_name = var.other ? "two" : "one"                                                                                                                                                 # ServerlessCacheName
  kms_key_id            = var.other ? "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555552" : "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555551" # KmsKeyId
  tags                  = { Stage = var.other ? "two" : "one" }                                                                                                                                     # Tags.Value
  depends_on            = [aws_elasticache_serverless_cache.source]
}
