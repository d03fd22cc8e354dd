# The terms of a reservation change only with its id, which buys another.
data "aws_elasticache_reserved_cache_node_offering" "two" {
  count               = 2
  cache_node_type     = ["cache.t4g.small", "cache.t4g.medium"][count.index]
  duration            = "P1Y"
  offering_type       = "No Upfront"
  product_description = "redis"
  region              = var.region ? "us-west-2" : "us-east-1"
}

resource "aws_elasticache_reserved_cache_node" "test" {
  id                               = var.purchase ? "other" : "test"                                                         # ReservedCacheNodeId
  reserved_cache_nodes_offering_id = data.aws_elasticache_reserved_cache_node_offering.two[var.purchase ? 1 : 0].offering_id # ReservedCacheNodesOfferingId
  cache_node_count                 = var.purchase ? 3 : 2                                                                    # CacheNodeCount
  region                           = var.region ? "us-west-2" : "us-east-1"
  tags                             = { Stage = var.other ? "two" : "one", Team = "web" } # Tags.Value
}
