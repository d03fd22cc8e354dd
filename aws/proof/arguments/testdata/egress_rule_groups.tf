resource "aws_security_group" "two" {
  count = 2
  name  = "clients-${count.index}"
}

resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id            = aws_security_group.two[var.other ? 1 : 0].id
  ip_protocol                  = "tcp"
  from_port                    = 6379
  to_port                      = 6379
  referenced_security_group_id = aws_security_group.two[var.other ? 1 : 0].id
}
