data "aws_elasticache_reserved_cache_node_offering" "this" {
  cache_node_type     = var.other ? "cache.t4g.medium" : "cache.t4g.small"
  duration            = "P1Y"
  offering_type       = "No Upfront"
  product_description = "redis"
}

resource "aws_elasticache_reserved_cache_node" "test" {
  id                               = "test"                                                             # ReservedCacheNodeId
  reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.this.offering_id # ReservedCacheNodesOfferingId=95588696-c4ed-1fe6-6af3-0deedafc4a08
  cache_node_count                 = var.other ? 3 : 2                                                  # CacheNodeCount
  tags                             = { Stage = var.other ? "two" : "one" }                              # Tags.Value
}
