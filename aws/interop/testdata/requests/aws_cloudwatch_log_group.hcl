base {
  name = "test"
}

suite "any" {
  create "minimal" { name = null }
  create "full" {
    kms_key_id        = local.key
    log_group_class   = "INFREQUENT_ACCESS"
    name              = null
    name_prefix       = "test-"
    retention_in_days = 7
    tags              = local.tags
  }
  create "kept" {
    deletion_protection_enabled = true
    skip_destroy                = true
  }
  create "zeros" {
    deletion_protection_enabled = false
    retention_in_days           = 0
    skip_destroy                = false
    tags                        = {}
  }
  values {
    deletion_protection_enabled = [null, true, false]
    kms_key_id                  = [null, local.key, local.other_key, null]
    retention_in_days           = [null, 7, 14, null]
    skip_destroy                = [null, true]
    tags                        = [null, local.tags, local.other_tags, null]
  }
}

# AWS has no call that changes these.
suite "fixed" {
  edit "prefix" {
    name        = null
    name_prefix = "other-"
  }
  values {
    log_group_class = [null, "INFREQUENT_ACCESS"]
    name            = ["test", "other"]
  }
}
