variable "updated" {
  type    = bool
  default = false
}

resource "aws_elasticache_replication_group" "grows" {
  replication_group_id = "grows"
  description          = "Gains a replica"
  node_type            = "cache.t4g.small"
  num_cache_clusters   = var.updated ? 3 : 2
  apply_immediately    = true
}

resource "aws_elasticache_replication_group" "shrinks" {
  replication_group_id       = "shrinks"
  description                = "Loses a replica"
  node_type                  = "cache.t4g.small"
  num_cache_clusters         = var.updated ? 2 : 3
  automatic_failover_enabled = true
  apply_immediately          = true
}

resource "aws_elasticache_replication_group" "sharded" {
  replication_group_id       = "sharded"
  description                = "Gains a shard"
  node_type                  = "cache.t4g.small"
  parameter_group_name       = "default.redis7.cluster.on"
  num_node_groups            = var.updated ? 3 : 2
  replicas_per_node_group    = 1
  automatic_failover_enabled = true
  apply_immediately          = true
}

resource "aws_elasticache_cluster" "grows" {
  cluster_id        = "more"
  engine            = "memcached"
  node_type         = "cache.t4g.small"
  num_cache_nodes   = var.updated ? 3 : 1
  apply_immediately = true
}

resource "aws_elasticache_cluster" "shrinks" {
  cluster_id        = "fewer"
  engine            = "memcached"
  node_type         = "cache.t4g.small"
  num_cache_nodes   = var.updated ? 1 : 3
  apply_immediately = true
}
