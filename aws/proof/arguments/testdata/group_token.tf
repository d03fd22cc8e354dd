resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  transit_encryption_enabled = true
  at_rest_encryption_enabled = true
  kms_key_id                 = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-55555555555${var.other ? 2 : 1}" # KmsKeyId
  auth_token                 = "simulated-token-000${var.later ? 2 : 1}"                                                        # AuthToken
  auth_token_update_strategy = var.other ? "SET" : "ROTATE"                                                                     # AuthTokenUpdateStrategy
  apply_immediately          = !var.other                                                                                       # ApplyImmediately
}
