resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  transit_encryption_enabled = true
  auth_token_wo              = "simulated-token-000${var.token ? 2 : 1}" # AuthToken
  auth_token_wo_version      = var.token ? 2 : 1
}
