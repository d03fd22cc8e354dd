# A new family makes a new group, moves its caches over, and then deletes the old one.
# If their upgrade waits for the maintenance window, the old one stays in AWS until this is next replaced or destroyed.
resource "aws_elasticache_parameter_group" "sessions" {
  name_prefix = "sessions-"
  family      = "valkey8"

  parameter {
    name  = "maxmemory-policy"
    value = "allkeys-lru"
  }

  lifecycle {
    create_before_destroy = true
  }
}
