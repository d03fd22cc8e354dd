# A Redis group across three zones, which only its clients' security groups can
# reach, with TLS, a token and a slow log.

variable "name" {
  description = "The name of the group and of what surrounds it."
  type        = string
  default     = "secure"
}

variable "auth_token" {
  description = "The password that clients send: 16 to 128 characters."
  type        = string
  sensitive   = true
}

variable "zone_count" {
  description = "How many zones get a subnet and a node."
  type        = number
  default     = 3
}

variable "client_count" {
  description = "How many security groups of clients may reach the cache."
  type        = number
  default     = 2
}

data "aws_availability_zones" "available" {
  state = "available"

  filter {
    name   = "opt-in-status"
    values = ["opt-in-not-required"]
  }
}

resource "aws_vpc" "this" {
  cidr_block = "10.0.0.0/16"

  tags = {
    Name = var.name
  }
}

resource "aws_subnet" "this" {
  count = var.zone_count

  vpc_id            = aws_vpc.this.id
  cidr_block        = cidrsubnet(aws_vpc.this.cidr_block, 8, count.index)
  availability_zone = data.aws_availability_zones.available.names[count.index]
}

resource "aws_elasticache_subnet_group" "this" {
  name       = var.name
  subnet_ids = aws_subnet.this[*].id
}

resource "aws_security_group" "client" {
  count = var.client_count

  name   = "${var.name}-client-${count.index}"
  vpc_id = aws_vpc.this.id
}

resource "aws_security_group" "cache" {
  name        = "${var.name}-cache"
  description = "Who may reach the cache"
  vpc_id      = aws_vpc.this.id
}

resource "aws_security_group_rule" "from_client" {
  count = var.client_count

  security_group_id        = aws_security_group.cache.id
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 6379
  to_port                  = 6379
  source_security_group_id = aws_security_group.client[count.index].id
}

resource "aws_cloudwatch_log_group" "slow" {
  name              = "/elasticache/${var.name}/slow-log"
  retention_in_days = 30
}

resource "aws_elasticache_replication_group" "this" {
  replication_group_id        = var.name
  description                 = "A group that only its clients reach"
  engine_version              = "7.1"
  node_type                   = "cache.t4g.micro"
  num_cache_clusters          = var.zone_count
  preferred_cache_cluster_azs = aws_subnet.this[*].availability_zone
  automatic_failover_enabled  = true
  multi_az_enabled            = true
  subnet_group_name           = aws_elasticache_subnet_group.this.name
  security_group_ids          = [aws_security_group.cache.id]
  at_rest_encryption_enabled  = true
  transit_encryption_enabled  = true
  auth_token                  = var.auth_token

  log_delivery_configuration {
    destination      = aws_cloudwatch_log_group.slow.name
    destination_type = "cloudwatch-logs"
    log_format       = "json"
    log_type         = "slow-log"
  }

  tags = {
    Name = var.name
  }
}

output "primary_endpoint_address" {
  value = aws_elasticache_replication_group.this.primary_endpoint_address
}
