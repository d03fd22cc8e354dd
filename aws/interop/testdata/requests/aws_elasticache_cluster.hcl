base {
  cluster_id        = "test"
  engine            = engine
  engine_version    = local.version
  node_type         = "cache.m6g.large"
  num_cache_nodes   = 1
  apply_immediately = true
}

# Valkey has no standalone clusters.
suite "any" {
  engines = ["redis", "memcached"]

  create "minimal" {
    apply_immediately = null
    engine_version    = null
  }
  create "full" {
    auto_minor_version_upgrade = true
    availability_zone          = "us-east-1b"
    maintenance_window         = "sun:05:00-sun:06:00"
    notification_topic_arn     = local.topic
    parameter_group_name       = given.parameter_group
    port                       = 7000
    security_group_ids         = [given.security_group, given.other_security_group]
    subnet_group_name          = given.subnet_group
    tags                       = local.tags
  }
  create "zeros" {
    apply_immediately          = false
    auto_minor_version_upgrade = false
    security_group_ids         = []
    snapshot_retention_limit   = 0
    tags                       = {}
    transit_encryption_enabled = false
  }
  create "outpost" {
    outpost_mode          = "single-outpost"
    preferred_outpost_arn = local.outpost
  }
  values {
    apply_immediately          = [true, false]
    auto_minor_version_upgrade = [null, false, true]
    engine_version             = [local.old_version, local.new_version]
    node_type                  = ["cache.m6g.large", "cache.m6g.xlarge"]
    notification_topic_arn     = [null, local.topic, local.other_topic, null]
    parameter_group_name       = [null, given.parameter_group]
    security_group_ids         = [null, [given.security_group], [given.other_security_group]]
    tags                       = [null, local.tags, local.other_tags, null]
  }
}

suite "dual-stack" {
  engines = ["redis", "memcached"]
  base {
    network_type      = "dual_stack"
    subnet_group_name = given.dual_stack_subnet_group
  }

  create "ipv6" { ip_discovery = "ipv6" }
  values { ip_discovery = ["ipv4", "ipv6"] }
}

suite "deferred" {
  engines = ["redis", "memcached"]
  base { apply_immediately = null }

  values {
    engine_version         = [local.old_version, local.new_version]
    notification_topic_arn = [null, local.topic]
  }
}

suite "data" {
  engines = ["redis"]
  base {
    maintenance_window = "sun:05:00-sun:06:00"
    snapshot_window    = "01:00-02:00"
  }

  create "backups" {
    final_snapshot_identifier  = "final"
    log_delivery_configuration = [local.slow_log, local.engine_log]
    snapshot_arns              = [local.backup]
    snapshot_retention_limit   = 3
  }
  create "restored" { snapshot_name = given.snapshot }
  values {
    engine_version             = ["6.2", "7.1"]
    final_snapshot_identifier  = [null, "final"]
    log_delivery_configuration = [null, [local.slow_log], [local.other_slow_log, local.engine_log], [local.engine_log], null]
    maintenance_window         = ["sun:05:00-sun:06:00", "mon:05:00-mon:06:00"]
    snapshot_retention_limit   = [null, 3, 5, null]
    snapshot_window            = ["01:00-02:00", "02:00-03:00"]
  }
}

suite "nodes" {
  engines = ["memcached"]
  base { num_cache_nodes = 2 }

  create "single-az" { az_mode = "single-az" }
  create "tls" { transit_encryption_enabled = true }
  edit "spread" {
    az_mode         = "cross-az"
    num_cache_nodes = 3
  }
  edit "deferred" {
    apply_immediately = false
    num_cache_nodes   = 3
  }
  values {
    az_mode                    = ["single-az", "cross-az"]
    maintenance_window         = [null, "mon:05:00-mon:06:00"]
    num_cache_nodes            = [2, 4, 2]
    transit_encryption_enabled = [false, true]
  }
}

suite "zones" {
  engines = ["memcached"]
  base {
    az_mode                      = "cross-az"
    num_cache_nodes              = 2
    preferred_availability_zones = ["us-east-1b", "us-east-1a"]
  }

  create "placed" {}
  edit "grow" {
    num_cache_nodes              = 3
    preferred_availability_zones = ["us-east-1b", "us-east-1a", "us-east-1c"]
  }
}

suite "replica" {
  engines = ["redis", "valkey"]
  base {
    apply_immediately    = null
    engine               = null
    engine_version       = null
    node_type            = null
    num_cache_nodes      = null
    replication_group_id = given.group
  }

  create "minimal" {}
  create "placed" { availability_zone = "us-east-1c" }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]

  edit "engine" {
    engine         = "memcached"
    engine_version = "1.6.22"
  }
  edit "network" {
    network_type      = "dual_stack"
    subnet_group_name = given.dual_stack_subnet_group
  }
  edit "outpost" {
    outpost_mode          = "single-outpost"
    preferred_outpost_arn = local.outpost
  }
  edit "join" {
    engine               = null
    engine_version       = null
    node_type            = null
    num_cache_nodes      = null
    replication_group_id = given.group
  }
  values {
    availability_zone = ["us-east-1a", "us-east-1b"]
    cluster_id        = ["test", "other"]
    port              = [null, 7000]
    snapshot_arns     = [null, [local.backup]]
    snapshot_name     = [null, given.snapshot]
    subnet_group_name = [null, given.subnet_group]
  }
}
