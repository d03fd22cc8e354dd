base {
  security_group_id = given.security_group
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 1
  to_port           = 2
  cidr_blocks       = ["10.0.1.0/24"]
}

suite "ingress" {
  create "minimal" {}
  create "full" {
    cidr_blocks      = ["10.0.2.0/24", "10.0.1.0/24"]
    description      = "Test"
    ipv6_cidr_blocks = ["3fff::/64"]
    prefix_list_ids  = ["pl-00000001"]
  }
  create "group" {
    cidr_blocks              = null
    source_security_group_id = given.other_security_group
  }
  values { description = [null, "Test", "Edited", null] }
}

suite "egress" {
  base { type = "egress" }

  create "self" {
    cidr_blocks = null
    from_port   = 0
    protocol    = "all"
    self        = true
    to_port     = 0
  }
  values { description = [null, "Test", null] }
}

# AWS has no call that changes these.
suite "fixed" {
  edit "self" {
    cidr_blocks = null
    self        = true
  }
  edit "group" {
    cidr_blocks              = null
    source_security_group_id = given.other_security_group
  }
  values {
    cidr_blocks       = [["10.0.1.0/24"], ["10.0.2.0/24"]]
    from_port         = [1, 0]
    ipv6_cidr_blocks  = [null, ["3fff::/64"]]
    prefix_list_ids   = [null, ["pl-00000001"]]
    protocol          = ["tcp", "udp"]
    security_group_id = [given.security_group, given.other_security_group]
    to_port           = [2, 3]
    type              = ["ingress", "egress"]
  }
}
