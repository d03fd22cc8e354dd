resource "aws_elasticache_replication_group" "primary" {
  region                     = "us-east-1"
  replication_group_id       = "catalog-east"
  description                = "Takes the writes"
  engine                     = "valkey"
  node_type                  = "cache.r7g.large"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}

resource "aws_elasticache_global_replication_group" "example" {
  region                             = "us-east-1"
  global_replication_group_id_suffix = "catalog"

  # To fail over, write "catalog-west" here. A reference to it would be a cycle.
  primary_replication_group_id = aws_elasticache_replication_group.primary.id
}

resource "aws_elasticache_replication_group" "secondary" {
  region                      = "us-west-2"
  replication_group_id        = "catalog-west"
  description                 = "Serves reads in the west"
  global_replication_group_id = aws_elasticache_global_replication_group.example.id
  num_cache_clusters          = 2
}
