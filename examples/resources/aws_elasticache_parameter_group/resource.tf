# A new family makes a new group, moves its caches over, and then deletes the old one.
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
