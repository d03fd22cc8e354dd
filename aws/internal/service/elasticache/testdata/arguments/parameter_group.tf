resource "aws_elasticache_parameter_group" "test" {
  name        = "test"                                # CacheParameterGroupName
  family      = var.other ? "valkey8" : "redis7"      # CacheParameterGroupFamily
  description = var.other ? "two" : "one"             # Description
  tags        = { Stage = var.other ? "two" : "one" } # Tags.Value

  parameter {
    name  = var.other ? "tcp-keepalive" : "timeout" # ParameterNameValues.ParameterName
    value = var.other ? 200 : 100                   # ParameterNameValues.ParameterValue
  }
}
