resource "aws_elasticache_replication_group" "plain" {
  replication_group_id = "plain"
  description          = var.updated ? "Edited" : "Only what is required"
  node_type            = "cache.t3.small"
}

resource "aws_elasticache_replication_group" "secure" {
  replication_group_id        = "Secure"
  description                 = "TLS and a token"
  node_type                   = var.updated ? "cache.m6g.xlarge" : "cache.m6g.large"
  engine_version              = var.updated ? "7.1" : "7.0"
  num_cache_clusters          = 3
  preferred_cache_cluster_azs = ["us-east-1b", "us-east-1a", "us-east-1c"]
  automatic_failover_enabled  = true
  multi_az_enabled            = true
  auto_minor_version_upgrade  = false
  at_rest_encryption_enabled  = true
  kms_key_id                  = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555555"
  transit_encryption_enabled  = true
  auth_token                  = "simulated-token-0001"
  port                        = 6380
  subnet_group_name           = aws_elasticache_subnet_group.this.name
  security_group_ids          = ["sg-00000000"]
  maintenance_window          = "sun:05:00-sun:06:00"
  snapshot_window             = "01:00-02:00"
  snapshot_retention_limit    = var.updated ? 7 : 3
  notification_topic_arn      = "arn:aws:sns:us-east-1:123456789012:caches"
  apply_immediately           = true
  tags                        = local.tags

  log_delivery_configuration {
    destination      = "slow"
    destination_type = "kinesis-firehose"
    log_format       = var.updated ? "text" : "json"
    log_type         = "slow-log"
  }

  timeouts {
    update = "90m"
  }
}

resource "aws_elasticache_replication_group" "sharded" {
  replication_group_id       = "sharded"
  description                = "Cluster mode, with users"
  node_type                  = "cache.m6g.large"
  engine_version             = "6.x"
  parameter_group_name       = "default.redis6.x.cluster.on"
  num_node_groups            = var.updated ? 3 : 2
  replicas_per_node_group    = var.updated ? 2 : 1
  automatic_failover_enabled = true
  transit_encryption_enabled = true
  user_group_ids             = [aws_elasticache_user_group.this.user_group_id]
  apply_immediately          = true
}

resource "aws_elasticache_replication_group" "extended" {
  replication_group_id = "extended"
  description          = "With a replica of its own resource"
  node_type            = "cache.t3.small"
  num_cache_clusters   = 1

  lifecycle {
    ignore_changes = [num_cache_clusters]
  }
}

resource "aws_elasticache_cluster" "replica" {
  cluster_id           = "replica"
  replication_group_id = aws_elasticache_replication_group.extended.id
}

resource "aws_elasticache_user" "default" {
  user_id              = "locked"
  user_name            = "default"
  engine               = "REDIS"
  access_string        = "off -@all"
  no_password_required = true
}

resource "aws_elasticache_user" "app" {
  user_id       = "app"
  user_name     = "app"
  engine        = "REDIS"
  access_string = var.updated ? "on ~app:* -@all +@read +@write" : "on ~app:* -@all +@read"
  passwords     = [var.updated ? "simulated-password-0002" : "simulated-password-0001"]
  tags          = local.tags
}

resource "aws_elasticache_user" "worker" {
  user_id       = "worker"
  user_name     = "worker"
  engine        = "REDIS"
  access_string = "on ~* +@all"

  authentication_mode {
    type      = "password"
    passwords = concat(["simulated-password-0003"], var.updated ? ["simulated-password-0004"] : [])
  }
}

resource "aws_elasticache_user" "iam" {
  user_id       = "iam"
  user_name     = "iam"
  engine        = "REDIS"
  access_string = "on ~* +@all"

  authentication_mode {
    type = "iam"
  }
}

resource "aws_elasticache_user_group" "this" {
  user_group_id = "apps"
  engine        = "REDIS"
  user_ids      = concat([aws_elasticache_user.default.user_id, aws_elasticache_user.app.user_id], var.updated ? [aws_elasticache_user.worker.user_id] : [])
  tags          = local.tags
}

resource "aws_elasticache_user_group" "open" {
  user_group_id = "open"
  engine        = "REDIS"
  user_ids      = ["default"]

  lifecycle {
    ignore_changes = [user_ids]
  }
}

resource "aws_elasticache_user_group_association" "this" {
  user_group_id = aws_elasticache_user_group.open.user_group_id
  user_id       = var.updated ? aws_elasticache_user.worker.user_id : aws_elasticache_user.iam.user_id
}

resource "aws_elasticache_replication_group" "primary" {
  replication_group_id       = "primary"
  description                = "The primary of a global datastore"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "this" {
  global_replication_group_id_suffix   = "world"
  global_replication_group_description = var.updated ? "Edited" : "Two regions"
  primary_replication_group_id         = aws_elasticache_replication_group.primary.id
}

resource "aws_elasticache_replication_group" "secondary" {
  provider = aws.west

  replication_group_id        = "secondary"
  description                 = "The secondary of a global datastore"
  global_replication_group_id = aws_elasticache_global_replication_group.this.global_replication_group_id
  num_cache_clusters          = var.updated ? 3 : 2
  automatic_failover_enabled  = true
}
