resource "aws_elasticache_parameter_group" "sessions" {
  name   = "sessions"
  family = "valkey8"

  parameter {
    name  = "activerehashing" # a change to it waits for a reboot
    value = "no"
  }
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id       = "sessions"
  description                = "Login sessions"
  engine                     = "valkey"
  engine_version             = "8.0"
  node_type                  = "cache.t4g.small"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
  parameter_group_name       = aws_elasticache_parameter_group.sessions.name
}

output "pending_reboot" {
  value = aws_elasticache_replication_group.sessions.pending_reboot
}

# Run it with: terraform apply -invoke action.aws_elasticache_reboot.example
action "aws_elasticache_reboot" "example" {
  config {
    replication_group_id = aws_elasticache_replication_group.sessions.replication_group_id
    only_pending         = true
  }
}
