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
