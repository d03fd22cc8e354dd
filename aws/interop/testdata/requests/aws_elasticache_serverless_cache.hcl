base {
  name   = "test"
  engine = engine
}

suite "any" {
  engines = ["redis", "valkey", "memcached"]

  create "minimal" {}
  create "full" {
    daily_snapshot_time      = "09:00"
    description              = "Test"
    kms_key_id               = local.key
    major_engine_version     = { redis = "7", valkey = "8", memcached = "1.6" }[engine]
    security_group_ids       = [given.security_group, given.other_security_group]
    snapshot_retention_limit = 3
    subnet_ids               = ["subnet-0000000b", "subnet-0000000a"]
    tags                     = local.tags
    cache_usage_limits = [{
      data_storage    = [{ minimum = 1, maximum = 10, unit = "GB" }]
      ecpu_per_second = [{ minimum = 1000, maximum = 5000 }]
    }]
  }
  create "zeros" {
    snapshot_retention_limit = 0
    tags                     = {}
  }
  values {
    daily_snapshot_time      = ["09:00", "10:00"]
    description              = [null, "Test", "Edited"]
    security_group_ids       = [[given.security_group], [given.other_security_group]]
    snapshot_retention_limit = [null, 3, 0]
    tags                     = [local.tags, local.other_tags]
  }
}

suite "limits" {
  engines = ["valkey"]

  values {
    cache_usage_limits = [
      null,
      [{ data_storage = [{ maximum = 10, unit = "GB" }] }],
      [{ data_storage = [{ minimum = 1, maximum = 20, unit = "GB" }], ecpu_per_second = [{ minimum = 1000, maximum = 5000 }] }],
      [{ data_storage = [{ minimum = 1, maximum = 20, unit = "GB" }], ecpu_per_second = [{ minimum = 2000, maximum = 6000 }] }],
      [{ ecpu_per_second = [{ minimum = 2000, maximum = 6000 }] }],
      null,
    ]
  }
}

suite "data" {
  engines = ["redis", "valkey"]

  create "restored" {
    snapshot_arns_to_restore = [local.backup]
    user_group_id            = given.user_group
  }
  values { user_group_id = [null, given.user_group, given.other_user_group, null] }
}

suite "7" {
  base {
    engine               = "valkey"
    major_engine_version = "7"
  }

  values {
    engine               = ["redis", "valkey", "redis"]
    major_engine_version = ["7", "8"]
  }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["valkey"]

  values {
    kms_key_id               = [local.key, local.other_key]
    name                     = ["test", "other"]
    snapshot_arns_to_restore = [null, [local.backup]]
    subnet_ids               = [["subnet-0000000a", "subnet-0000000b"], ["subnet-0000000a", "subnet-0000000c"]]
  }
}
