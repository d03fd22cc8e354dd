resource "aws_elasticache_cluster" "test" {
  cluster_id                   = "test"
  engine                       = "memcached"
  node_type                    = "cache.m6g.large"
  num_cache_nodes              = 2
  preferred_availability_zones = var.other ? ["us-east-1a", "us-east-1d"] : ["us-east-1b", "us-east-1c"] # PreferredAvailabilityZones
}
