resource "aws_elasticache_parameter_group" "test" {
  name        = var.other ? "other" : "test"     # CacheParameterGroupName
  family      = var.other ? "valkey8" : "redis7" # CacheParameterGroupFamily
  description = var.other ? "two" : "one"        # Description
  region      = var.region ? "us-west-2" : "us-east-1"
  tags        = { Stage = var.other ? "two" : "one", Team = "web" } # Tags.Value
  tags_all    = { Stage = var.other ? "four" : "three" }

  parameter {
    name  = var.other ? "tcp-keepalive" : "timeout" # ParameterNameValues.ParameterName
    value = var.other ? "200" : "100"               # ParameterNameValues.ParameterValue
  }
}
