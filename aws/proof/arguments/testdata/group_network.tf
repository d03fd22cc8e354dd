resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  network_type               = var.network ? "ipv4" : "dual_stack"        # NetworkType
  ip_discovery               = var.network || var.other ? "ipv4" : "ipv6" # IpDiscovery
  transit_encryption_enabled = true
  transit_encryption_mode    = var.other ? "required" : "preferred" # TransitEncryptionMode
}
