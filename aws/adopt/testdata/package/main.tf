# Written in the manner of public modules: every argument is passed, and most are null.
terraform {
  required_providers {
    aws = {
      source                = "hashicorp/aws"
      version               = ">= 5.93"
      configuration_aliases = [aws.network]
    }
  }

  provider_meta "aws" {
    user_agent = ["example-module/1.0"]
  }
}

variable "name" {}
variable "parameters" {}
variable "logs" {}
variable "unset" { default = null }

module "subnets" {
  source    = "./modules/subnets"
  providers = { amazon = aws.network }
  name      = var.name
}

resource "aws_elasticache_parameter_group" "this" {
  name   = var.name
  family = "redis7"

  dynamic "parameter" {
    for_each = var.parameters
    content {
      name  = parameter.key
      value = parameter.value
    }
  }
}

resource "aws_elasticache_replication_group" "this" {
  count = 1

  replication_group_id = var.name
  description          = "Cache of ${var.name}"
  engine               = "redis"
  engine_version       = "7.1"
  node_type            = "cache.t4g.small"
  num_cache_clusters   = 2
  parameter_group_name = aws_elasticache_parameter_group.this.id
  subnet_group_name    = module.subnets.name

  apply_immediately           = var.unset
  at_rest_encryption_enabled  = var.unset
  auth_token                  = var.unset
  auth_token_update_strategy  = var.unset
  auto_minor_version_upgrade  = var.unset
  automatic_failover_enabled  = var.unset
  cluster_mode                = var.unset
  data_tiering_enabled        = var.unset
  final_snapshot_identifier   = var.unset
  global_replication_group_id = var.unset
  ip_discovery                = var.unset
  kms_key_id                  = var.unset
  maintenance_window          = var.unset
  multi_az_enabled            = var.unset
  network_type                = var.unset
  notification_topic_arn      = var.unset
  num_node_groups             = var.unset
  port                        = var.unset
  preferred_cache_cluster_azs = var.unset
  replicas_per_node_group     = var.unset
  security_group_ids          = var.unset
  security_group_names        = var.unset
  snapshot_arns               = var.unset
  snapshot_name               = var.unset
  snapshot_retention_limit    = var.unset
  snapshot_window             = var.unset
  tags                        = var.unset
  transit_encryption_enabled  = var.unset
  transit_encryption_mode     = var.unset
  user_group_ids              = var.unset

  dynamic "log_delivery_configuration" {
    for_each = var.logs
    content {
      destination      = log_delivery_configuration.value
      destination_type = "cloudwatch-logs"
      log_format       = "json"
      log_type         = log_delivery_configuration.key
    }
  }

  timeouts {
    create = var.unset
  }
}

output "arns" {
  value = concat(aws_elasticache_replication_group.this[*].arn, [aws_elasticache_parameter_group.this.arn])
}
