base {
  replication_group_id = "test"
  description          = "Test"
  node_type            = "cache.m6g.large"
  engine               = engine
  engine_version       = local.version
  apply_immediately    = true
}

suite "new" {
  engines = ["redis", "valkey"]
  base { apply_immediately = null }

  create "minimal" { engine_version = null }
  create "full" {
    apply_immediately           = true
    at_rest_encryption_enabled  = true
    auth_token                  = local.secret
    auth_token_update_strategy  = "ROTATE"
    auto_minor_version_upgrade  = true
    automatic_failover_enabled  = true
    cluster_mode                = "disabled"
    final_snapshot_identifier   = "final"
    kms_key_id                  = local.key
    log_delivery_configuration  = [local.slow_log, local.engine_log]
    maintenance_window          = "sun:05:00-sun:06:00"
    multi_az_enabled            = true
    notification_topic_arn      = local.topic
    num_cache_clusters          = 2
    parameter_group_name        = given.parameter_group
    port                        = 6380
    preferred_cache_cluster_azs = ["us-east-1b", "us-east-1a"]
    security_group_ids          = [given.security_group, given.other_security_group]
    snapshot_arns               = [local.backup]
    snapshot_retention_limit    = 3
    snapshot_window             = "01:00-02:00"
    subnet_group_name           = given.subnet_group
    tags                        = local.tags
    transit_encryption_enabled  = true
    transit_encryption_mode     = "required"
  }
  create "zeros" {
    apply_immediately          = false
    at_rest_encryption_enabled = false
    auto_minor_version_upgrade = false
    automatic_failover_enabled = false
    data_tiering_enabled       = false
    multi_az_enabled           = false
    replicas_per_node_group    = 0
    security_group_ids         = []
    security_group_names       = []
    snapshot_arns              = []
    snapshot_retention_limit   = 0
    tags                       = {}
    transit_encryption_enabled = false
    user_group_ids             = []
  }
  create "restored" {
    snapshot_name = given.snapshot
    port          = 6379
  }
  create "sharded" {
    automatic_failover_enabled = true
    cluster_mode               = "enabled"
    data_tiering_enabled       = true
    final_snapshot_identifier  = "final"
    ip_discovery               = "ipv6"
    network_type               = "dual_stack"
    node_type                  = "cache.r6gd.xlarge"
    num_node_groups            = 2
    replicas_per_node_group    = 1
    subnet_group_name          = given.dual_stack_subnet_group
    transit_encryption_enabled = true
    user_group_ids             = [given.user_group]
  }
  create "placed" {
    automatic_failover_enabled = true
    num_node_groups            = 2
    parameter_group_name       = "default.${local.family}.cluster.on"
    node_group_configuration = [
      { node_group_id = "0001", slots = "0-8191", replica_count = 1, primary_availability_zone = "us-east-1a", replica_availability_zones = ["us-east-1b"] },
      { node_group_id = "0002", slots = "8192-16383", replica_count = 1, primary_availability_zone = "us-east-1b", replica_availability_zones = ["us-east-1a"] },
    ]
  }
}

suite "rare" {
  engines = ["redis"]

  create "no-engine" {
    engine         = null
    engine_version = null
  }
  create "capitals" { replication_group_id = "Test" }
  create "6.x" { engine_version = "6.x" }
  create "preferred" {
    transit_encryption_enabled = true
    transit_encryption_mode    = "preferred"
  }
  create "outpost" {
    automatic_failover_enabled = true
    parameter_group_name       = "default.redis7.cluster.on"
    node_group_configuration   = [{ node_group_id = "0001", replica_count = 1, primary_outpost_arn = local.outpost, replica_outpost_arns = [local.outpost] }]
  }
  create "no-replicas" {
    automatic_failover_enabled = true
    parameter_group_name       = "default.redis7.cluster.on"
    num_node_groups            = 2
    node_group_configuration   = [{ node_group_id = "0001", replica_count = 0 }, { node_group_id = "0002", replica_count = 0 }]
  }
  edit "to-valkey" {
    engine         = "valkey"
    engine_version = "7.2"
  }
  values {
    apply_immediately         = [true, false]
    engine_version            = ["5.0.6", "6.x", "7.1"]
    final_snapshot_identifier = [null, "final"]
  }
}

suite "major" {
  engines = ["valkey"]
  base {
    engine_version       = "7.2"
    parameter_group_name = "default.valkey7"
  }

  edit "upgrade" {
    engine_version       = "8.0"
    parameter_group_name = given.parameter_group
  }
  edit "to-redis" {
    engine               = "redis"
    engine_version       = "7.1"
    parameter_group_name = "default.redis7"
  }
}

suite "single" {
  engines = ["redis", "valkey"]
  base { num_cache_clusters = 2 }

  values {
    auto_minor_version_upgrade = [null, false, true]
    automatic_failover_enabled = [false, true, false]
    description                = ["Test", "Edited"]
    engine_version             = [local.old_version, local.new_version]
    log_delivery_configuration = [null, [local.slow_log], [local.other_slow_log, local.engine_log], [local.engine_log], null]
    node_type                  = ["cache.m6g.large", "cache.m6g.xlarge"]
    notification_topic_arn     = [null, local.topic, local.other_topic, null]
    num_cache_clusters         = [2, 3, 2]
    parameter_group_name       = [null, given.parameter_group]
    security_group_ids         = [null, [given.security_group], [given.other_security_group], []]
    snapshot_retention_limit   = [null, 3, 5, null]
    tags                       = [null, local.tags, local.other_tags, null]
    transit_encryption_enabled = [false, true, false]
  }
}

suite "windows" {
  engines = ["redis", "valkey"]
  base {
    maintenance_window = "sun:05:00-sun:06:00"
    snapshot_window    = "01:00-02:00"
  }

  values {
    maintenance_window = ["sun:05:00-sun:06:00", "mon:05:00-mon:06:00"]
    snapshot_window    = ["01:00-02:00", "02:00-03:00"]
  }
}

suite "deferred" {
  engines = ["redis"]
  base {
    apply_immediately  = null
    num_cache_clusters = 2
  }

  values {
    automatic_failover_enabled = [false, true]
    description                = ["Test", "Edited"]
    engine_version             = [local.old_version, local.new_version]
    log_delivery_configuration = [null, [local.slow_log]]
    node_type                  = ["cache.m6g.large", "cache.m6g.xlarge"]
    num_cache_clusters         = [2, 3]
    parameter_group_name       = [null, given.parameter_group]
  }
}

suite "failover" {
  engines = ["redis", "valkey"]
  base {
    automatic_failover_enabled = true
    replicas_per_node_group    = 1
  }

  values {
    cluster_mode            = ["disabled", "compatible"]
    multi_az_enabled        = [false, true, false]
    replicas_per_node_group = [1, 2, 1]
  }
}

suite "compatible" {
  engines = ["redis", "valkey"]
  earlier { cluster_mode = "disabled" }
  base {
    automatic_failover_enabled = true
    cluster_mode               = "compatible"
    replicas_per_node_group    = 1
  }

  edit "enabled" { cluster_mode = "enabled" }
  edit "disabled" { cluster_mode = "disabled" }
}

suite "zones" {
  engines = ["redis"]
  base {
    num_cache_clusters          = 2
    preferred_cache_cluster_azs = ["us-east-1a", "us-east-1b"]
  }

  edit "grow" {
    num_cache_clusters          = 3
    preferred_cache_cluster_azs = ["us-east-1a", "us-east-1b", "us-east-1c"]
  }
  values {
    preferred_cache_cluster_azs = [["us-east-1a", "us-east-1b"], ["us-east-1a", "us-east-1c"]]
  }
}

suite "sharded" {
  engines = ["redis", "valkey"]
  base {
    automatic_failover_enabled = true
    num_node_groups            = 2
    parameter_group_name       = "default.${local.family}.cluster.on"
    replicas_per_node_group    = 1
    subnet_group_name          = given.dual_stack_subnet_group
    network_type               = "dual_stack"
  }

  values {
    ip_discovery             = ["ipv4", "ipv6"]
    num_node_groups          = [2, 3, 2]
    replicas_per_node_group  = [1, 2, 1]
    snapshot_retention_limit = [null, 3]
  }
}

suite "placed" {
  engines = ["redis"]
  base {
    automatic_failover_enabled = true
    parameter_group_name       = "default.redis7.cluster.on"
  }

  values {
    node_group_configuration = [
      [{ node_group_id = "0001", replica_count = 1, primary_availability_zone = "us-east-1a", replica_availability_zones = ["us-east-1b"] }],
      [{ node_group_id = "0001", replica_count = 2, primary_availability_zone = "us-east-1a", replica_availability_zones = ["us-east-1b", "us-east-1c"] }],
      [{ node_group_id = "0001", replica_count = 2, primary_availability_zone = "us-east-1d", replica_availability_zones = ["us-east-1b", "us-east-1c"] }],
    ]
  }
}

suite "tls" {
  engines = ["redis", "valkey"]
  base { transit_encryption_enabled = true }

  edit "first-token" {
    auth_token                 = local.secret
    auth_token_update_strategy = "ROTATE"
  }
  values {
    transit_encryption_mode = ["preferred", "required", "preferred"]
    user_group_ids          = [null, [given.user_group], [given.other_user_group], null]
  }
}

suite "no-tls" {
  engines = ["redis", "valkey"]

  edit "preferred" {
    transit_encryption_enabled = true
    transit_encryption_mode    = "preferred"
  }
}

suite "preferred" {
  engines = ["redis", "valkey"]
  base {
    transit_encryption_enabled = true
    transit_encryption_mode    = "preferred"
  }

  edit "off" {
    transit_encryption_enabled = false
    transit_encryption_mode    = null
  }
}

suite "token" {
  engines = ["redis", "valkey"]
  base {
    auth_token                 = local.secret
    auth_token_update_strategy = "ROTATE"
    transit_encryption_enabled = true
  }

  edit "set-another" {
    auth_token                 = local.other_secret
    auth_token_update_strategy = "SET"
  }
  edit "to-users" {
    auth_token                 = null
    auth_token_update_strategy = "DELETE"
    user_group_ids             = [given.user_group]
  }
  values {
    auth_token                 = [local.secret, local.other_secret]
    auth_token_update_strategy = ["ROTATE", "SET"]
  }
}

suite "rotated" {
  engines = ["redis", "valkey"]
  earlier { auth_token = local.secret }
  base {
    auth_token                 = local.other_secret
    auth_token_update_strategy = "ROTATE"
    transit_encryption_enabled = true
  }

  edit "set" { auth_token_update_strategy = "SET" }
}

suite "users" {
  engines = ["redis"]
  base {
    transit_encryption_enabled = true
    user_group_ids             = [given.user_group]
  }

  edit "to-token" {
    auth_token                 = local.secret
    auth_token_update_strategy = "SET"
    user_group_ids             = null
  }
}

suite "secondary" {
  engines = ["redis", "valkey"]
  base {
    engine                      = null
    engine_version              = null
    global_replication_group_id = given.datastore
    node_type                   = null
    region                      = "us-west-2"
  }

  create "minimal" {}
  create "failover" {
    automatic_failover_enabled = true
    num_cache_clusters         = 2
  }
  values {
    description        = ["Test", "Edited"]
    num_cache_clusters = [1, 2]
  }
}

suite "leaving" {
  engines = ["redis"]
  base {
    engine         = null
    engine_version = null
    node_type      = null
    region         = "us-west-2"
  }

  values { global_replication_group_id = [given.datastore, null] }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]
  base {
    at_rest_encryption_enabled = true
  }

  edit "network" {
    network_type      = "dual_stack"
    subnet_group_name = given.dual_stack_subnet_group
  }
  edit "tiering" {
    data_tiering_enabled = true
    node_type            = "cache.r6gd.xlarge"
  }
  values {
    at_rest_encryption_enabled = [true, false]
    kms_key_id                 = [local.key, local.other_key]
    port                       = [null, 7000]
    replication_group_id       = ["test", "other"]
    snapshot_arns              = [null, [local.backup]]
    snapshot_name              = [null, given.snapshot]
    subnet_group_name          = [null, given.subnet_group]
  }
}
