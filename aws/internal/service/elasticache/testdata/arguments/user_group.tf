resource "aws_elasticache_user" "this" {
  user_id       = var.other ? "two" : "one"
  user_name     = "default"
  engine        = "redis"
  access_string = "on ~* +@all"
  passwords     = ["simulated-password-0001"]
}

resource "aws_elasticache_user_group" "test" {
  user_group_id = "test"                                # UserGroupId
  engine        = var.other ? "redis" : "valkey"        # Engine
  user_ids      = var.other ? ["two"] : ["one"]         # UserIds
  tags          = { Stage = var.other ? "two" : "one" } # Tags.Value
  depends_on    = [aws_elasticache_user.this]
}
