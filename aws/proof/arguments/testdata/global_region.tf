resource "aws_elasticache_replication_group" "primary" {
  region                     = var.region ? "us-west-2" : "us-east-1"
  replication_group_id       = "primary"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix = "test"
  region                             = var.region ? "us-west-2" : "us-east-1"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
}
