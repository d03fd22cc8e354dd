variable "name" {}

resource "aws_cloudwatch_log_group" "slow" {
  name = "/cache/${var.name}"
}

module "cache" {
  source    = "PACKAGE"
  providers = { aws = aws, aws.network = aws }

  name       = var.name
  parameters = { maxmemory-policy = "allkeys-lru" }
  logs       = { slow-log = aws_cloudwatch_log_group.slow.name }
}

output "arns" {
  value = module.cache.arns
}
