resource "aws_elasticache_cluster" "test" {
  cluster_id                   = "test"
  engine                       = "memcached"
  node_type                    = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  num_cache_nodes              = 2
  preferred_availability_zones = var.other ? ["us-east-1b", "us-east-1d"] : ["us-east-1b", "us-east-1c"] # PreferredAvailabilityZones
}
