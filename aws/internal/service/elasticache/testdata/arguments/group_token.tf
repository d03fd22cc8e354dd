resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = "cache.m6g.large"
  transit_encryption_enabled = true
  at_rest_encryption_enabled = true
  kms_key_id                 = var.other ? "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555552" : "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555551" # KmsKeyId
  auth_token                 = var.later ? "simulated-token-0002" : "simulated-token-0001"                                                                                                               # AuthToken
  auth_token_update_strategy = "ROTATE"                                                                                                                                                                  # AuthTokenUpdateStrategy
  apply_immediately          = true                                                                                                                                                                      # ApplyImmediately
}
