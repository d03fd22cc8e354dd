# One variable gives the node type of the datastore and of its primary.
resource "aws_elasticache_replication_group" "primary" {
  replication_group_id = "primary"
  description          = "primary"
  node_type            = var.size ? "cache.m6g.xlarge" : "cache.m6g.large"
}

resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix = "test"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
  cache_node_type                    = var.size ? "cache.m6g.xlarge" : "cache.m6g.large"
}
