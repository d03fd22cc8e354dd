resource "aws_elasticache_user" "this" {
  user_id       = "app"
  user_name     = "app"
  engine        = "redis"
  access_string = "on ~* +@all"
  passwords     = ["simulated-password-0001"]
}

resource "aws_elasticache_user_group" "this" {
  user_group_id    = "apps"
  engine           = "redis"
  user_ids         = ["default"]
  keep_other_users = true
}

resource "aws_elasticache_user_group_association" "test" {
  user_group_id = "apps" # UserGroupId
  user_id       = "app"  # UserIdsToAdd
  depends_on    = [aws_elasticache_user.this, aws_elasticache_user_group.this]
}
