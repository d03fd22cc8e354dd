# A Valkey group in a network of its own. Apply it, then apply it again with
# -var number_cache_clusters=4: the output is right after that one apply.

variable "name" {
  description = "The name of the group and of its network."
  type        = string
  default     = "scale"
}

variable "subnet_count" {
  description = "How many zones get a subnet."
  type        = number
  default     = 2
}

variable "number_cache_clusters" {
  description = "How many nodes the group has, the primary included."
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
  count = var.subnet_count

  vpc_id            = aws_vpc.this.id
  cidr_block        = cidrsubnet(aws_vpc.this.cidr_block, 8, count.index)
  availability_zone = data.aws_availability_zones.available.names[count.index]
}

resource "aws_elasticache_subnet_group" "this" {
  name       = var.name
  subnet_ids = aws_subnet.this[*].id
}

resource "aws_elasticache_replication_group" "this" {
  replication_group_id       = var.name
  description                = "A group that grows"
  engine                     = "valkey"
  node_type                  = "cache.t4g.micro"
  number_cache_clusters      = var.number_cache_clusters
  automatic_failover_enabled = true
  subnet_group_name          = aws_elasticache_subnet_group.this.name
  apply_immediately          = true
}

output "member_clusters" {
  value = aws_elasticache_replication_group.this.member_clusters
}
