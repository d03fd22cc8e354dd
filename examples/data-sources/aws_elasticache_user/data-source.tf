data "aws_elasticache_user" "built_in" {
  user_id = "default"
}
