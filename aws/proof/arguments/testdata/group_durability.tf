resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = var.queue ? "cache.r7g.xlarge" : "cache.r7g.large"
  engine                     = "valkey"
  engine_version             = "9.0"
  cluster_mode               = "enabled"
  replicas_per_node_group    = 1
  multi_az_enabled           = true
  automatic_failover_enabled = true
  transit_encryption_enabled = true
  durability                 = var.other ? "async" : "sync" # Durability
}
