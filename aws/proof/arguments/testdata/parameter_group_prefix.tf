resource "aws_elasticache_parameter_group" "test" {
  name_prefix = var.other ? "other-" : "test-" # CacheParameterGroupName
  family      = "redis7"
}
