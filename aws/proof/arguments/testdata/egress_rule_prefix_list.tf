resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id = "sg-00000000"
  ip_protocol       = "tcp"
  from_port         = 6379
  to_port           = 6379
  prefix_list_id    = var.other ? "pl-0000000b" : "pl-0000000a"
}
