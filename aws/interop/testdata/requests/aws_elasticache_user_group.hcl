base {
  user_group_id = "test"
  engine        = engine
  user_ids      = [given.default_user]
}

suite "any" {
  engines = ["redis", "valkey"]

  create "minimal" {}
  create "full" {
    tags     = local.tags
    user_ids = [given.default_user, given.user]
  }
  values {
    tags     = [local.tags, local.other_tags]
    user_ids = [[given.default_user], [given.default_user, given.user], [given.default_user]]
  }
}

suite "default-user" {
  engines = ["redis"]

  create "capitals" { engine = "REDIS" }
  values {
    engine   = ["redis", "valkey", "redis"]
    user_ids = [["default"], [given.default_user]]
  }
}

suite "empty" {
  engines = ["valkey"]

  create "minimal" { user_ids = null }
  values { user_ids = [null, [given.user], []] }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]

  values {
    user_group_id = ["test", "other"]
  }
}
