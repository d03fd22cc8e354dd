# The newest Valkey 8.
data "aws_elasticache_engine_version" "valkey" {
  engine  = "valkey"
  version = "8"
}

resource "aws_elasticache_parameter_group" "sessions" {
  name   = "sessions"
  family = data.aws_elasticache_engine_version.valkey.parameter_group_family
}
