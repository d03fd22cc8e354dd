base {
  global_replication_group_id_suffix = "world"
  primary_replication_group_id       = given.group
}

suite "single" {
  engines = ["redis", "valkey"]

  create "minimal" {}
  create "inherited" {
    automatic_failover_enabled           = true
    cache_node_type                      = "cache.m6g.large"
    engine                               = engine
    engine_version                       = local.old_version
    global_replication_group_description = "Test"
  }
  values {
    automatic_failover_enabled           = [true, false]
    cache_node_type                      = [null, "cache.m6g.xlarge"]
    engine_version                       = [null, local.new_version]
    global_replication_group_description = [null, "Test", "Edited", null]
  }
}

suite "changed" {
  engines = ["redis"]

  create "failover" { automatic_failover_enabled = false }
  create "node-type" { cache_node_type = "cache.m6g.xlarge" }
  create "version" { engine_version = local.new_version }
  create "to-valkey" {
    engine               = "valkey"
    engine_version       = "8.0"
    parameter_group_name = "default.valkey8"
  }
  edit "then-valkey" {
    engine               = "valkey"
    engine_version       = "8.0"
    parameter_group_name = "default.valkey8"
  }
}

suite "sharded" {
  engines = ["redis", "valkey"]
  base { primary_replication_group_id = given.sharded_group }

  create "more" { num_node_groups = 3 }
  edit "grow" { num_node_groups = 3 }
  edit "shrink" { num_node_groups = 1 }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]

  values {
    global_replication_group_id_suffix = ["other", "world"]
    primary_replication_group_id       = [given.group, given.sharded_group]
  }
}
