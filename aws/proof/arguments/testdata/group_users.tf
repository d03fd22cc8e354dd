resource "aws_elasticache_user_group" "two" {
  count         = 2
  user_group_id = "team-${count.index}"
  engine        = "redis"
  user_ids      = ["default"]
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id       = "test"
  description                = "test"
  node_type                  = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"
  transit_encryption_enabled = true
  user_group_ids             = [aws_elasticache_user_group.two[var.other ? 1 : 0].id] # UserGroupIds
}
