# One count gives the nodes and their zones.
resource "aws_elasticache_replication_group" "test" {
  replication_group_id        = "test"
  description                 = "test"
  node_type                   = "cache.m6g.large"
  num_cache_clusters          = var.nodes ? 3 : 2
  preferred_cache_cluster_azs = slice(["us-east-1a", "us-east-1b", "us-east-1c"], 0, var.nodes ? 3 : 2)
}
