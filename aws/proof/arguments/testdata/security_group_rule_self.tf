resource "aws_security_group_rule" "test" {
  security_group_id = "sg-00000000"
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 6379
  to_port           = 6379
  self              = !var.by_address
  cidr_blocks       = var.by_address ? ["10.0.0.0/16"] : null
}
