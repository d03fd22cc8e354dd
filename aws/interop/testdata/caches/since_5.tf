resource "aws_elasticache_parameter_group" "valkey" {
  name        = "valkey8"
  family      = "valkey8"
  description = "Cluster mode"
  tags        = local.tags

  parameter {
    name  = "cluster-enabled"
    value = "yes"
  }
}

resource "aws_elasticache_replication_group" "valkey" {
  replication_group_id       = "valkey"
  description                = "Valkey in cluster mode"
  engine                     = "valkey"
  engine_version             = "8.0"
  node_type                  = "cache.t4g.small"
  cluster_mode               = "enabled"
  parameter_group_name       = aws_elasticache_parameter_group.valkey.name
  num_node_groups            = 1
  replicas_per_node_group    = 1
  automatic_failover_enabled = true
  transit_encryption_enabled = true
  transit_encryption_mode    = var.updated ? "required" : "preferred"
  network_type               = "ipv4"
  ip_discovery               = "ipv4"
  apply_immediately          = true
}

resource "aws_elasticache_replication_group" "rotated" {
  replication_group_id       = "rotated"
  description                = "A token that changes, and an engine that does"
  engine                     = var.updated ? "valkey" : "redis"
  engine_version             = var.updated ? "7.2" : "7.1"
  node_type                  = "cache.t4g.small"
  transit_encryption_enabled = true
  auth_token                 = var.updated ? "simulated-token-0002" : "simulated-token-0001"
  auth_token_update_strategy = "ROTATE"
  apply_immediately          = true
}

resource "aws_elasticache_serverless_cache" "plain" {
  name   = "serverless-plain"
  engine = "memcached"
}

resource "aws_elasticache_serverless_cache" "full" {
  name                     = "serverless-full"
  engine                   = "redis"
  major_engine_version     = "7"
  description              = var.updated ? "Edited" : "Every argument"
  kms_key_id               = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555555"
  daily_snapshot_time      = "09:00"
  snapshot_retention_limit = 1
  security_group_ids       = ["sg-00000000"]
  subnet_ids               = ["subnet-0000000a", "subnet-0000000b"]
  user_group_id            = aws_elasticache_user_group.this.user_group_id
  tags                     = local.tags

  cache_usage_limits {
    data_storage {
      maximum = var.updated ? 20 : 10
      unit    = "GB"
    }

    ecpu_per_second {
      maximum = 5000
    }
  }
}

data "aws_elasticache_reserved_cache_node_offering" "this" {
  cache_node_type     = "cache.t4g.small"
  duration            = "P1Y"
  offering_type       = "No Upfront"
  product_description = "redis"
}

resource "aws_elasticache_reserved_cache_node" "this" {
  id                               = "reserved"
  reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.this.offering_id
  cache_node_count                 = 2
  tags                             = local.tags
}
