variable "updated" {
  type    = bool
  default = false
}

locals {
  tags = { Stage = var.updated ? "two" : "one" }
}

data "aws_availability_zones" "all" {
  filter {
    name   = "opt-in-status"
    values = ["opt-in-not-required"]
  }
}

data "aws_caller_identity" "this" {}
data "aws_partition" "this" {}
data "aws_region" "this" {}

resource "aws_vpc" "this" {
  cidr_block                       = "10.0.0.0/16"
  assign_generated_ipv6_cidr_block = true
  enable_dns_hostnames             = var.updated
  tags                             = local.tags
}

resource "aws_subnet" "this" {
  vpc_id                  = aws_vpc.this.id
  cidr_block              = "10.0.1.0/24"
  availability_zone       = data.aws_availability_zones.all.names[1]
  map_public_ip_on_launch = var.updated
  tags                    = local.tags
}

data "aws_vpc" "this" {
  id = aws_vpc.this.id
}

data "aws_subnet" "this" {
  id = aws_subnet.this.id
}

data "aws_subnets" "this" {
  filter {
    name   = "vpc-id"
    values = [aws_subnet.this.vpc_id]
  }
}

resource "aws_security_group" "rules" {
  name_prefix = "rules-"
  vpc_id      = aws_vpc.this.id
}

resource "aws_security_group" "inline" {
  name   = "inline"
  vpc_id = aws_vpc.this.id
  tags   = local.tags

  ingress {
    description     = "Clients"
    protocol        = "6"
    from_port       = 6379
    to_port         = 6379
    cidr_blocks     = var.updated ? ["10.0.2.0/24", "10.0.3.0/24"] : ["10.0.2.0/24", "10.0.1.0/24"]
    security_groups = [aws_security_group.rules.id]
    self            = true
  }

  egress {
    protocol         = "-1"
    from_port        = 0
    to_port          = 0
    ipv6_cidr_blocks = ["::/0"]
  }
}

resource "aws_security_group_rule" "blocks" {
  security_group_id = aws_security_group.rules.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 11211
  to_port           = 11211
  cidr_blocks       = ["10.0.9.0/24", "10.0.10.0/24"]
  description       = local.tags.Stage
}

resource "aws_security_group_rule" "self" {
  security_group_id = aws_security_group.rules.id
  type              = "egress"
  protocol          = "all"
  from_port         = 0
  to_port           = 0
  self              = true
}

resource "aws_security_group_rule" "source" {
  security_group_id        = aws_security_group.rules.id
  type                     = "ingress"
  protocol                 = "udp"
  from_port                = 53
  to_port                  = 53
  source_security_group_id = aws_vpc.this.default_security_group_id
}

resource "aws_vpc_security_group_ingress_rule" "this" {
  security_group_id = aws_security_group.rules.id
  ip_protocol       = "tcp"
  from_port         = 0
  to_port           = var.updated ? 200 : 100
  cidr_ipv4         = "10.0.4.0/24"
  tags              = local.tags
}

resource "aws_vpc_security_group_egress_rule" "this" {
  security_group_id = aws_security_group.rules.id
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.5.0/24"
}

resource "aws_cloudwatch_log_group" "this" {
  name_prefix       = "/cache/slow-"
  retention_in_days = var.updated ? 0 : 7
  tags              = local.tags
}
