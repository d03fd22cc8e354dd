resource "aws_elasticache_replication_group" "primary" {
  replication_group_id       = "primary"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "this" {
  global_replication_group_id_suffix = var.other ? "two" : "one"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
}

resource "aws_elasticache_replication_group" "test" {
  region                      = "us-west-2"
  replication_group_id        = "test"
  description                 = "test"
  global_replication_group_id = var.other ? "ldgnf-two" : "ldgnf-one" # GlobalReplicationGroupId
  depends_on                  = [aws_elasticache_global_replication_group.this]
}
