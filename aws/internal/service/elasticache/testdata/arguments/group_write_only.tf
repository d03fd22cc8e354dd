resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = "cache.m6g.large"
  transit_encryption_enabled = true
  auth_token_wo              = "simulated-token-0001" # AuthToken
  auth_token_wo_version      = 1
}
