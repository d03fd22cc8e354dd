base {
  security_group_id = given.security_group
  ip_protocol       = "tcp"
  from_port         = 1
  to_port           = 2
}

suite "ipv4" {
  base { cidr_ipv4 = "10.0.1.0/24" }

  create "minimal" {
    from_port   = null
    ip_protocol = "-1"
    to_port     = null
  }
  create "full" {
    description = "Test"
    from_port   = 0
    tags        = local.tags
    to_port     = 0
  }
  edit "all-traffic" {
    from_port   = null
    ip_protocol = "-1"
    to_port     = null
  }
  values {
    cidr_ipv4   = ["10.0.1.0/24", "10.0.2.0/24"]
    description = [null, "Test", "Edited", null]
    from_port   = [1, 0]
    ip_protocol = ["tcp", "udp"]
    tags        = [local.tags, local.other_tags]
    to_port     = [2, 3]
  }
}

suite "peers" {
  create "ipv6" { cidr_ipv6 = "3fff::/64" }
  create "prefix-list" { prefix_list_id = "pl-00000001" }
  create "group" { referenced_security_group_id = given.other_security_group }
  values {
    cidr_ipv6                    = ["3fff::/64", "3fff:1::/64"]
    prefix_list_id               = ["pl-00000001", "pl-00000002"]
    referenced_security_group_id = [given.security_group, given.other_security_group]
  }
}

# AWS has no call that changes these.
suite "fixed" {
  base {
    cidr_ipv4 = "10.0.1.0/24"
  }

  values {
    security_group_id = [given.security_group, given.other_security_group]
  }
}
