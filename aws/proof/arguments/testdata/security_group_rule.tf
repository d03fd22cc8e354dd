resource "aws_security_group_rule" "test" {
  security_group_id = "sg-00000000"
  type              = var.other ? "egress" : "ingress"
  protocol          = var.other ? "udp" : "tcp"
  from_port         = var.other ? 6378 : 6379
  to_port           = var.other ? 6381 : 6380
  description       = var.other ? "two" : "one"
  cidr_blocks       = ["10.0.0.0/16", var.other ? "10.2.0.0/16" : "10.1.0.0/16"]
  ipv6_cidr_blocks  = [var.other ? "2001:db8:b::/48" : "2001:db8:a::/48"]
  prefix_list_ids   = [var.other ? "pl-0000000b" : "pl-0000000a"]
  region            = var.region ? "us-west-2" : "us-east-1"
}
