resource "aws_security_group" "cache" {
  name_prefix = "cache-"
}

resource "aws_security_group" "application" {
  name_prefix = "application-"
}

resource "aws_vpc_security_group_egress_rule" "example" {
  security_group_id            = aws_security_group.application.id
  referenced_security_group_id = aws_security_group.cache.id
  ip_protocol                  = "tcp"
  from_port                    = 6379
  to_port                      = 6379
}
