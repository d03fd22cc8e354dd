# The id is GROUP_TYPE_PROTOCOL_FROM_TO, then each peer: a CIDR block, a prefix list, a group or self.
terraform import aws_security_group_rule.example sg-0123456789abcdef0_ingress_tcp_6379_6379_10.0.0.0/24_10.0.1.0/24
