resource "aws_elasticache_parameter_group" "test" {
  name_prefix = "test-" # CacheParameterGroupName
  family      = "redis7"
}
