resource "aws_elasticache_user_group" "this" {
  user_group_id = var.other ? "two" : "one"
  engine        = "redis"
  user_ids      = ["default"]
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = "cache.m6g.large"
  transit_encryption_enabled = true
  user_group_ids             = var.other ? ["two"] : ["one"] # UserGroupIds
  depends_on                 = [aws_elasticache_user_group.this]
}
