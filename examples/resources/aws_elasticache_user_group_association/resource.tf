# The group answers for the default user alone, and leaves the rest to associations.
resource "aws_elasticache_user_group" "shared" {
  user_group_id    = "shared"
  engine           = "redis"
  user_ids         = [aws_elasticache_user.locked.id]
  keep_other_users = true
}

resource "aws_elasticache_user" "locked" {
  user_id              = "locked"
  user_name            = "default"
  engine               = "redis"
  access_string        = "off -@all"
  no_password_required = true
}

resource "aws_elasticache_user" "billing" {
  user_id       = "billing"
  user_name     = "billing"
  engine        = "redis"
  access_string = "on ~billing:* +@all"

  authentication_mode {
    type = "iam"
  }
}

resource "aws_elasticache_user_group_association" "billing" {
  user_group_id = aws_elasticache_user_group.shared.id
  user_id       = aws_elasticache_user.billing.id
}
