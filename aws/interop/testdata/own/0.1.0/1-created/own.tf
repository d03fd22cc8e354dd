# What only this provider has, and what it remembers in private data. It joins testdata/caches and testdata/network.

resource "aws_elasticache_subnet_group" "prefixed" {
  name_prefix = "prefixed-"
  subnet_ids  = ["subnet-0000000a"]
}

resource "aws_elasticache_parameter_group" "prefixed" {
  name_prefix = "prefixed-"
  family      = "valkey8"

  # The family's default, which AWS does not list as set.
  parameter {
    name  = "maxmemory-policy"
    value = "volatile-lru"
  }
}

resource "aws_elasticache_replication_group" "queued" {
  replication_group_id = "queued"
  description          = "A resize and an upgrade wait for the window"
  engine_version       = var.updated ? "7.1" : "7.0"
  node_type            = var.updated ? "cache.t4g.medium" : "cache.t4g.small"
  deletion_protection  = true
}

resource "aws_elasticache_cluster" "queued" {
  cluster_id      = "queued-nodes"
  engine          = "memcached"
  node_type       = "cache.t4g.small"
  num_cache_nodes = var.updated ? 3 : 2
}

resource "aws_elasticache_replication_group" "write_only" {
  replication_group_id       = "write-only"
  description                = "A token that state never holds"
  node_type                  = "cache.t4g.small"
  subnet_group_name          = aws_elasticache_subnet_group.prefixed.name
  transit_encryption_enabled = true
  auth_token_wo              = var.updated ? "simulated-token-0004" : "simulated-token-0003"
  auth_token_wo_version      = var.updated ? 2 : 1
  final_snapshot_identifier  = "write-only-last"
  apply_immediately          = true
}

resource "aws_elasticache_replication_group" "old_names" {
  replication_group_id          = "old-names"
  replication_group_description = "The arguments of hashicorp/aws 3"
  node_type                     = "cache.t4g.small"
  number_cache_clusters         = 2
  availability_zones            = ["us-east-1a", "us-east-1b"]
}

resource "aws_elasticache_snapshot" "this" {
  name                 = "saved"
  replication_group_id = aws_elasticache_replication_group.old_names.id
  tags                 = local.tags
}

resource "aws_elasticache_replication_group" "restored" {
  replication_group_id = "restored"
  description          = "Made from a snapshot"
  node_type            = "cache.t4g.small"
  snapshot_name        = aws_elasticache_snapshot.this.name
}

resource "aws_elasticache_serverless_cache" "guarded" {
  name                = "guarded"
  engine              = "valkey"
  deletion_protection = true
  final_snapshot_name = "guarded-last"
}

resource "aws_elasticache_serverless_cache_snapshot" "this" {
  name                  = "saved-serverless"
  serverless_cache_name = aws_elasticache_serverless_cache.guarded.name
}

resource "aws_elasticache_user" "two_passwords" {
  user_id              = "two-passwords"
  user_name            = "two-passwords"
  engine               = "valkey"
  access_string        = "on ~* +@all"
  passwords_wo         = "simulated-password-0007"
  second_password_wo   = "simulated-password-0008"
  passwords_wo_version = 1
}

resource "aws_elasticache_user_group" "shared" {
  user_group_id    = "shared"
  engine           = "valkey"
  user_ids         = [aws_elasticache_user.two_passwords.user_id]
  keep_other_users = true
}

resource "aws_elasticache_user_group_association" "other" {
  user_group_id = aws_elasticache_user_group.shared.user_group_id
  user_id       = aws_elasticache_user.write_only.user_id
}

resource "aws_elasticache_replication_group" "led" {
  replication_group_id       = "led"
  description                = "A primary whose datastore sets its engine"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "leading" {
  global_replication_group_id_suffix = "leading"
  primary_replication_group_id       = aws_elasticache_replication_group.led.id
  engine                             = "redis"
  engine_version                     = var.updated ? "7.1" : "7.0"
}

module "shared" {
  source    = "./modules/shared"
  providers = { aws = aws.west }
}
