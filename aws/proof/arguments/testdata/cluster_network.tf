resource "aws_elasticache_cluster" "test" {
  cluster_id      = "test"
  engine          = "memcached"
  node_type       = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  num_cache_nodes = 2
  az_mode         = var.other ? "cross-az" : "single-az"       # AZMode
  network_type    = var.network ? "ipv4" : "dual_stack"        # NetworkType
  ip_discovery    = var.network || var.other ? "ipv4" : "ipv6" # IpDiscovery
}
