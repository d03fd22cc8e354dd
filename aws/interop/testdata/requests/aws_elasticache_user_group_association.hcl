base {
  user_group_id = given.user_group
  user_id       = given.user
}

suite "any" {
  engines = ["redis", "valkey"]

  create "minimal" {}
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]

  values {
    user_group_id = [given.user_group, given.other_user_group]
    user_id       = [given.user, given.other_user]
  }
}
