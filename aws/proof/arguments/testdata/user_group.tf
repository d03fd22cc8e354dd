resource "aws_elasticache_user" "two" {
  count         = 2
  user_id       = "user-${count.index}"
  user_name     = "default"
  engine        = "redis"
  access_string = "on ~* +@all"
  passwords     = ["simulated-password-0001"]
}

resource "aws_elasticache_user_group" "test" {
  user_group_id = var.other ? "other" : "test"                     # UserGroupId
  engine        = var.other ? "valkey" : "redis"                   # Engine
  user_ids      = [aws_elasticache_user.two[var.other ? 1 : 0].id] # UserIds
}
