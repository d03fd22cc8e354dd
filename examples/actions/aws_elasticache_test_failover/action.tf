resource "aws_elasticache_replication_group" "sessions" {
  replication_group_id    = "sessions"
  description             = "Login sessions"
  engine                  = "valkey"
  node_type               = "cache.t4g.small"
  num_node_groups         = 2
  replicas_per_node_group = 1
}

# Run it with: terraform apply -invoke action.aws_elasticache_test_failover.example
action "aws_elasticache_test_failover" "example" {
  config {
    replication_group_id = aws_elasticache_replication_group.sessions.replication_group_id
    node_group_id        = "0002"
  }
}
