resource "aws_elasticache_user_group" "two" {
  count         = 2
  user_group_id = "team-${count.index}"
  engine        = "redis"
  user_ids      = ["default"]
}

resource "aws_elasticache_serverless_cache" "test" {
  name          = "test"
  engine        = "valkey"
  user_group_id = aws_elasticache_user_group.two[var.other ? 1 : 0].id # UserGroupId
}
