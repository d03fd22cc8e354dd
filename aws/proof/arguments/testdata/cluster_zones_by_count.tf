# One count gives the nodes and their zones.
resource "aws_elasticache_cluster" "test" {
  cluster_id                   = "test"
  engine                       = "memcached"
  node_type                    = "cache.m6g.large"
  num_cache_nodes              = var.nodes ? 3 : 2
  preferred_availability_zones = slice(["us-east-1a", "us-east-1b", "us-east-1c"], 0, var.nodes ? 3 : 2)
}
