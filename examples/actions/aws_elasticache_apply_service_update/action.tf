variable "service_update_name" {
  description = "An update that the data source aws_elasticache_service_update_actions lists for the group."
  type        = string
  default     = "elasticache-valkey-20260601-001"
}

resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id = "sessions"
  description          = "Login sessions"
  engine               = "valkey"
  node_type            = "cache.t4g.small"
}

# Run it with: terraform apply -invoke action.aws_elasticache_apply_service_update.example
action "aws_elasticache_apply_service_update" "example" {
  config {
    service_update_name  = var.service_update_name
    replication_group_id = aws_elasticache_replication_group.sessions.replication_group_id

    timeouts {
      invoke = "90m"
    }
  }
}
