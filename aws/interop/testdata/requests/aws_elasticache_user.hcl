base {
  user_id       = "test"
  user_name     = "test"
  engine        = engine
  access_string = "on ~* +@all"
}

suite "passwords" {
  engines = ["redis", "valkey"]
  base { passwords = [local.secret] }

  create "minimal" {}
  create "full" {
    no_password_required = false
    passwords            = [local.secret, local.other_secret]
    tags                 = local.tags
  }
  values {
    access_string = ["on ~* +@all", "on ~app:* -@all +@read"]
    passwords     = [[local.secret], [local.secret, local.other_secret], [local.other_secret]]
    tags          = [local.tags, local.other_tags]
  }
}

suite "mode" {
  engines = ["redis", "valkey"]

  create "password" { authentication_mode = [{ type = "password", passwords = [local.secret] }] }
  create "iam" { authentication_mode = [{ type = "iam" }] }
  values {
    authentication_mode = [
      [{ type = "iam" }],
      [{ type = "password", passwords = [local.secret] }],
      [{ type = "password", passwords = [local.other_secret] }],
      [{ type = "iam" }],
    ]
  }
}

suite "write-only" {
  engines = ["redis", "valkey"]
  base {
    passwords_wo         = local.secret
    passwords_wo_version = 1
  }

  create "minimal" {}
  edit "next" {
    passwords_wo         = local.other_secret
    passwords_wo_version = 2
  }
}

suite "open" {
  engines = ["redis"]
  base { no_password_required = true }

  create "flag" {}
  create "capitals" { engine = "REDIS" }
  create "mode" {
    authentication_mode  = [{ type = "no-password-required" }]
    no_password_required = null
  }
  edit "close" {
    no_password_required = false
    passwords            = [local.secret]
  }
}

suite "closed" {
  engines = ["redis"]
  base { passwords = [local.secret] }

  edit "open" {
    no_password_required = true
    passwords            = null
  }
  values { engine = ["redis", "valkey", "redis"] }
}

# AWS has no call that changes these.
suite "fixed" {
  engines = ["redis"]
  base {
    passwords = [local.secret]
  }

  values {
    user_id   = ["test", "other"]
    user_name = ["test", "other"]
  }
}
