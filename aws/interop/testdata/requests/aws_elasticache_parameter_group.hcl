base {
  name   = "test"
  family = local.family
}

suite "any" {
  engines = ["redis", "valkey", "memcached"]

  create "minimal" {}
  values { tags = [local.tags, local.other_tags] }
}

suite "data" {
  engines = ["redis", "valkey"]

  create "full" {
    name        = "Test"
    description = "Test"
    parameter   = [{ name = "timeout", value = "0" }, { name = "maxmemory-policy", value = "noeviction" }]
    tags        = local.tags
  }
  values {
    parameter = [
      null,
      [{ name = "timeout", value = "60" }],
      [{ name = "timeout", value = "90" }, { name = "maxmemory-policy", value = "noeviction" }],
      [{ name = "timeout", value = "90" }, { name = "tcp-keepalive", value = "60" }],
      null,
    ]
  }
}

suite "reserved-memory" {
  engines = ["redis"]
  base { parameter = [{ name = "reserved-memory", value = "1000" }] }

  edit "remove" { parameter = null }
  edit "to-percent" { parameter = [{ name = "reserved-memory-percent", value = "30" }] }
}

suite "settings" {
  engines = ["memcached"]

  create "one" { parameter = [{ name = "idle_timeout", value = "60" }] }
  values { parameter = [null, [{ name = "idle_timeout", value = "60" }], [{ name = "idle_timeout", value = "90" }], null] }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]

  values {
    description = ["Test", "Edited"]
    family      = ["redis6.x", "redis7"]
    name        = ["test", "other"]
  }
}
