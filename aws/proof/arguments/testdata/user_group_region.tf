resource "aws_elasticache_user_group" "test" {
  user_group_id    = "test"
  engine           = "redis"
  user_ids         = ["default"]
  keep_other_users = var.other
  region           = var.region ? "us-west-2" : "us-east-1"
  tags             = { Stage = var.other ? "two" : "one", Team = "web" } # Tags.Value
  tags_all         = { Stage = var.other ? "four" : "three" }
}
