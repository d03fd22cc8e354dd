data "aws_elasticache_reserved_cache_node_offering" "small" {
  cache_node_type     = "cache.t4g.small"
  duration            = "P1Y"
  offering_type       = "No Upfront"
  product_description = "redis"
}

# Applying this buys a year of three nodes, and cannot be undone.
resource "aws_elasticache_reserved_cache_node" "sessions" {
  id                               = "sessions"
  reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.small.offering_id
  cache_node_count                 = 3
}
