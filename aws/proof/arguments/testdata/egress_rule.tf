resource "aws_vpc_security_group_egress_rule" "test" {
  security_group_id = "sg-00000000"
  ip_protocol       = var.other ? "udp" : "tcp"
  from_port         = var.other ? 6378 : 6379
  to_port           = var.other ? 6381 : 6380
  description       = var.other ? "two" : "one"
  cidr_ipv4         = var.other ? "10.1.0.0/16" : "10.0.0.0/16"
  region            = var.region ? "us-west-2" : "us-east-1"
  tags              = { Stage = var.other ? "two" : "one", Team = "web" }
}
