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
