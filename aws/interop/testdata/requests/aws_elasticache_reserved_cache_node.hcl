base {
  reserved_cache_nodes_offering_id = given.offering
}

suite "any" {
  engines = ["redis", "valkey", "memcached"]

  create "minimal" { id = "test" }
}

suite "named" {
  engines = ["redis"]
  base { id = "test" }

  create "no-id" { id = null }
  create "full" {
    cache_node_count = 2
    tags             = local.tags
  }
  values { tags = [local.tags, local.other_tags] }
}
