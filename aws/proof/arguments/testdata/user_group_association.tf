resource "aws_elasticache_user" "two" {
  count         = 2
  user_id       = "user-${count.index}"
  user_name     = "user-${count.index}"
  engine        = "redis"
  access_string = "on ~* +@all"
  passwords     = ["simulated-password-0001"]
  region        = var.region ? "us-west-2" : "us-east-1"
}

resource "aws_elasticache_user_group" "two" {
  count            = 2
  user_group_id    = "team-${count.index}"
  engine           = "redis"
  user_ids         = ["default"]
  keep_other_users = true
  region           = var.region ? "us-west-2" : "us-east-1"
}

resource "aws_elasticache_user_group_association" "test" {
  user_group_id = aws_elasticache_user_group.two[var.other ? 1 : 0].id # UserGroupId
  user_id       = aws_elasticache_user.two[var.other ? 1 : 0].id       # UserIdsToAdd
  region        = var.region ? "us-west-2" : "us-east-1"
}
