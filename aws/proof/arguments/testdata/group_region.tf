resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"
  region               = var.region ? "us-west-2" : "us-east-1"
  tags_all             = { Stage = var.other ? "four" : "three" }
}
