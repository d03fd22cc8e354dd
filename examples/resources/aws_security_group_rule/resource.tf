resource "aws_security_group" "cache" {
  name_prefix = "cache-"
}

resource "aws_security_group_rule" "example" {
  security_group_id = aws_security_group.cache.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 6379
  to_port           = 6379
  cidr_blocks       = ["10.0.0.0/24", "10.0.1.0/24"]
}
