resource "aws_elasticache_replication_group" "old_plain" {
  replication_group_id          = "old-plain"
  replication_group_description = "Only what is required"
  node_type                     = "cache.t3.small"
  number_cache_clusters         = 1
}

resource "aws_elasticache_replication_group" "old_secure" {
  replication_group_id          = "old-secure"
  replication_group_description = "TLS and a token"
  node_type                     = "cache.m5.large"
  engine_version                = "6.x"
  number_cache_clusters         = var.updated ? 3 : 2
  availability_zones            = ["us-east-1a", "us-east-1b"]
  automatic_failover_enabled    = true
  auto_minor_version_upgrade    = true
  at_rest_encryption_enabled    = true
  transit_encryption_enabled    = true
  auth_token                    = "simulated-token-0001"
  port                          = 6380
  subnet_group_name             = aws_elasticache_subnet_group.this.name
  security_group_ids            = ["sg-00000000"]
  snapshot_retention_limit      = 3
  apply_immediately             = true
  tags                          = local.tags

  timeouts {
    update = "90m"
  }

  # 3.24.1 stores the full version, and would plan "6.x" for ever.
  lifecycle {
    ignore_changes = [engine_version]
  }
}

resource "aws_elasticache_replication_group" "old_sharded" {
  replication_group_id          = "old-sharded"
  replication_group_description = "Cluster mode"
  node_type                     = "cache.m5.large"
  engine_version                = "5.0.6"
  parameter_group_name          = "default.redis5.0.cluster.on"
  automatic_failover_enabled    = true
  apply_immediately             = true

  cluster_mode {
    num_node_groups         = var.updated ? 3 : 2
    replicas_per_node_group = 1
  }
}
