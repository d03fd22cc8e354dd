data "aws_elasticache_parameter_group" "built_in" {
  name = "default.valkey8"
}

output "default_eviction" {
  value = data.aws_elasticache_parameter_group.built_in.values["maxmemory-policy"]
}
