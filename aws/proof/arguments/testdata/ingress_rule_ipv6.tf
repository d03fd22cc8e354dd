resource "aws_vpc_security_group_ingress_rule" "test" {
  security_group_id = "sg-00000000"
  ip_protocol       = "tcp"
  from_port         = 6379
  to_port           = 6379
  cidr_ipv6         = var.other ? "2001:db8:b::/48" : "2001:db8:a::/48"
}
