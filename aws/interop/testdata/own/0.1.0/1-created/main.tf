variable "updated" {
  type    = bool
  default = false
}

locals {
  tags = var.updated ? { Stage = "two", Added = "yes" } : { Stage = "one", Dropped = "yes" }
}

resource "aws_elasticache_subnet_group" "this" {
  name       = "caches"
  subnet_ids = concat(["subnet-0000000a", "subnet-0000000b", "subnet-0000000c"], var.updated ? ["subnet-0000000d"] : [])
}

resource "aws_elasticache_parameter_group" "redis5" {
  name   = "redis5"
  family = "redis5.0"

  parameter {
    name  = "maxmemory-policy"
    value = var.updated ? "allkeys-lfu" : "allkeys-lru"
  }

  parameter {
    name  = "timeout"
    value = "300"
  }
}

resource "aws_elasticache_cluster" "memcached" {
  cluster_id        = "memcached"
  engine            = "memcached"
  node_type         = "cache.t3.small"
  num_cache_nodes   = var.updated ? 3 : 2
  apply_immediately = true
  tags              = local.tags
}

resource "aws_elasticache_cluster" "spread" {
  cluster_id                   = "spread"
  engine                       = "memcached"
  engine_version               = "1.6.22"
  node_type                    = "cache.m5.large"
  num_cache_nodes              = 2
  az_mode                      = "cross-az"
  preferred_availability_zones = ["us-east-1b", "us-east-1a"]
  port                         = 11311
  subnet_group_name            = aws_elasticache_subnet_group.this.name
  security_group_ids           = ["sg-00000000"]
  maintenance_window           = var.updated ? "tue:05:00-tue:06:00" : "mon:05:00-mon:06:00"
  notification_topic_arn       = "arn:aws:sns:us-east-1:123456789012:caches"
}

resource "aws_elasticache_cluster" "redis" {
  cluster_id               = "redis"
  engine                   = "redis"
  engine_version           = "5.0.6"
  node_type                = var.updated ? "cache.t3.medium" : "cache.t3.small"
  num_cache_nodes          = 1
  parameter_group_name     = aws_elasticache_parameter_group.redis5.name
  availability_zone        = "us-east-1c"
  snapshot_arns            = ["arn:aws:s3:::backups/redis.rdb"]
  snapshot_retention_limit = 2
  snapshot_window          = "01:00-02:00"
  maintenance_window       = "sun:05:00-sun:06:00"
  apply_immediately        = true
}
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
resource "aws_elasticache_replication_group" "placed" {
  region = "eu-west-1"

  replication_group_id       = "placed"
  description                = var.updated ? "Edited" : "Shards placed one by one, in another region"
  node_type                  = "cache.t4g.small"
  parameter_group_name       = "default.redis7.cluster.on"
  automatic_failover_enabled = true
  num_node_groups            = 2

  node_group_configuration {
    node_group_id              = "0001"
    primary_availability_zone  = "eu-west-1a"
    replica_availability_zones = ["eu-west-1b"]
    replica_count              = 1
    slots                      = "0-8191"
  }

  node_group_configuration {
    node_group_id              = "0002"
    primary_availability_zone  = "eu-west-1b"
    replica_availability_zones = ["eu-west-1a"]
    replica_count              = 1
    slots                      = "8192-16383"
  }
}

resource "aws_elasticache_user" "write_only" {
  user_id              = "write-only"
  user_name            = "write-only"
  engine               = "valkey"
  access_string        = "on ~* +@all"
  passwords_wo         = var.updated ? "simulated-password-0006" : "simulated-password-0005"
  passwords_wo_version = var.updated ? 2 : 1
}

data "aws_elasticache_cluster" "memcached" {
  cluster_id = aws_elasticache_cluster.memcached.id
}

data "aws_elasticache_cluster" "redis" {
  cluster_id = aws_elasticache_cluster.redis.id
}

data "aws_elasticache_replication_group" "secure" {
  replication_group_id = aws_elasticache_replication_group.secure.id
}

data "aws_elasticache_replication_group" "sharded" {
  replication_group_id = aws_elasticache_replication_group.sharded.id
}

data "aws_elasticache_serverless_cache" "full" {
  name = aws_elasticache_serverless_cache.full.id
}

data "aws_elasticache_serverless_cache" "plain" {
  name = aws_elasticache_serverless_cache.plain.id
}

data "aws_elasticache_subnet_group" "this" {
  name = aws_elasticache_subnet_group.this.id
}

data "aws_elasticache_user" "app" {
  user_id = aws_elasticache_user.app.id
}
data "aws_availability_zones" "all" {
  filter {
    name   = "opt-in-status"
    values = ["opt-in-not-required"]
  }
}

data "aws_caller_identity" "this" {}
data "aws_partition" "this" {}
data "aws_region" "this" {}

resource "aws_vpc" "this" {
  cidr_block                       = "10.0.0.0/16"
  assign_generated_ipv6_cidr_block = true
  enable_dns_hostnames             = var.updated
  tags                             = local.tags
}

resource "aws_subnet" "this" {
  vpc_id                  = aws_vpc.this.id
  cidr_block              = "10.0.1.0/24"
  availability_zone       = data.aws_availability_zones.all.names[1]
  map_public_ip_on_launch = var.updated
  tags                    = local.tags
}

data "aws_vpc" "this" {
  id = aws_vpc.this.id
}

data "aws_subnet" "this" {
  id = aws_subnet.this.id
}

data "aws_subnets" "this" {
  filter {
    name   = "vpc-id"
    values = [aws_subnet.this.vpc_id]
  }
}

resource "aws_security_group" "rules" {
  name_prefix = "rules-"
  vpc_id      = aws_vpc.this.id
}

resource "aws_security_group" "inline" {
  name   = "inline"
  vpc_id = aws_vpc.this.id
  tags   = local.tags

  ingress {
    description     = "Clients"
    protocol        = "6"
    from_port       = 6379
    to_port         = 6379
    cidr_blocks     = var.updated ? ["10.0.2.0/24", "10.0.3.0/24"] : ["10.0.2.0/24", "10.0.1.0/24"]
    security_groups = [aws_security_group.rules.id]
    self            = true
  }

  egress {
    protocol         = "-1"
    from_port        = 0
    to_port          = 0
    ipv6_cidr_blocks = ["::/0"]
  }
}

resource "aws_security_group_rule" "blocks" {
  security_group_id = aws_security_group.rules.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 11211
  to_port           = 11211
  cidr_blocks       = ["10.0.9.0/24", "10.0.10.0/24"]
  description       = local.tags.Stage
}

resource "aws_security_group_rule" "self" {
  security_group_id = aws_security_group.rules.id
  type              = "egress"
  protocol          = "all"
  from_port         = 0
  to_port           = 0
  self              = true
}

resource "aws_security_group_rule" "source" {
  security_group_id        = aws_security_group.rules.id
  type                     = "ingress"
  protocol                 = "udp"
  from_port                = 53
  to_port                  = 53
  source_security_group_id = aws_vpc.this.default_security_group_id
}

resource "aws_vpc_security_group_ingress_rule" "this" {
  security_group_id = aws_security_group.rules.id
  ip_protocol       = "tcp"
  from_port         = 0
  to_port           = var.updated ? 200 : 100
  cidr_ipv4         = "10.0.4.0/24"
  tags              = local.tags
}

resource "aws_vpc_security_group_egress_rule" "this" {
  security_group_id = aws_security_group.rules.id
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.5.0/24"
}

resource "aws_cloudwatch_log_group" "this" {
  name_prefix       = "/cache/slow-"
  retention_in_days = var.updated ? 0 : 7
  tags              = local.tags
}
