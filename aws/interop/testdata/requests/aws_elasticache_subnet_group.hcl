base {
  name       = "test"
  subnet_ids = ["subnet-0000000a"]
}

suite "any" {
  create "minimal" {}
  create "full" {
    name        = "Test"
    description = "Test"
    subnet_ids  = ["subnet-0000000b", "subnet-0000000a"]
    tags        = local.tags
  }
  values {
    description = [null, "Test", "Edited", null]
    subnet_ids  = [["subnet-0000000a"], ["subnet-0000000a", "subnet-0000000b"], ["subnet-0000000b"]]
    tags        = [null, local.tags, local.other_tags, null]
  }
}

# AWS has no call that changes these.
suite "fixed" {
  values {
    name = ["test", "other"]
  }
}
