resource "aws_elasticache_replication_group" "two" {
  count                      = 2
  region                     = "us-west-2"
  replication_group_id       = "primary-${count.index}"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  engine_version             = "7.0"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "two" {
  count                              = 2
  region                             = "us-west-2"
  global_replication_group_id_suffix = "store-${count.index}"
  primary_replication_group_id       = aws_elasticache_replication_group.two[count.index].id
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id        = "test"
  description                 = "test"
  global_replication_group_id = aws_elasticache_global_replication_group.two[var.other ? 1 : 0].id # GlobalReplicationGroupId
}
