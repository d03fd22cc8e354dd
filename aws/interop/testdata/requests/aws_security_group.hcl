base {
  name = "test"
}

suite "any" {
  create "minimal" { name = null }
  create "full" {
    description = "Test"
    egress      = [local.every_peer]
    ingress     = [local.every_peer, { protocol = "-1", from_port = 0, to_port = 0, cidr_blocks = ["10.0.9.0/24"], self = false }]
    tags        = local.tags
  }
  create "revoked" {
    ingress                = [{ protocol = "tcp", from_port = 0, to_port = 0, self = true }]
    name                   = null
    name_prefix            = "test-"
    revoke_rules_on_delete = true
    vpc_id                 = given.vpc
  }
  create "zeros" {
    egress                 = []
    ingress                = []
    revoke_rules_on_delete = false
    tags                   = {}
  }
  values {
    revoke_rules_on_delete = [null, true]
    tags                   = [local.tags, local.other_tags]
    egress = [
      null,
      [{ protocol = "tcp", from_port = 1, to_port = 2, cidr_blocks = ["10.0.1.0/24"] }],
      [{ protocol = "tcp", from_port = 1, to_port = 2, cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"] }],
      [{ protocol = "tcp", from_port = 1, to_port = 2, cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"], description = "Edited" }],
      [local.every_peer],
      [],
    ]
    ingress = [
      null,
      [{ protocol = "tcp", from_port = 1, to_port = 2, cidr_blocks = ["10.0.1.0/24"] }],
      [{ protocol = "tcp", from_port = 1, to_port = 2, cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"] }],
      [{ protocol = "tcp", from_port = 1, to_port = 2, cidr_blocks = ["10.0.1.0/24", "10.0.2.0/24"], description = "Edited" }],
      [local.every_peer],
      [],
    ]
  }
}

# AWS has no call that changes these.
suite "fixed" {
  edit "prefix" {
    name        = null
    name_prefix = "other-"
  }
  values {
    description = [null, "Test"]
    name        = ["test", "other"]
    vpc_id      = [null, given.vpc]
  }
}
