# A primary and two replicas, one in each zone.
resource "aws_elasticache_replication_group" "example" {
  replication_group_id        = "sessions"
  description                 = "Web sessions"
  engine                      = "valkey"
  engine_version              = "8.0"
  node_type                   = "cache.t4g.small"
  num_cache_clusters          = 3
  preferred_cache_cluster_azs = ["us-east-1a", "us-east-1b", "us-east-1c"]
  automatic_failover_enabled  = true
  multi_az_enabled            = true
}

# Cluster mode: three shards, each with one replica.
resource "aws_elasticache_replication_group" "sharded" {
  replication_group_id    = "catalogue"
  description             = "Product catalogue"
  engine_version          = "7.1"
  node_type               = "cache.r7g.large"
  num_node_groups         = 3
  replicas_per_node_group = 1
}
