data "aws_elasticache_service_update_actions" "available" {
  service_update_status = ["available"]
}

output "not_applied" {
  value = [for action in data.aws_elasticache_service_update_actions.available.update_actions : action if action.update_action_status == "not-applied"]
}
