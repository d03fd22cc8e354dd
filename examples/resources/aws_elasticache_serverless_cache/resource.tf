resource "aws_elasticache_serverless_cache" "example" {
  name                 = "sessions"
  engine               = "valkey"
  major_engine_version = "8"
  subnet_ids           = ["subnet-0000000a", "subnet-0000000b"]
  security_group_ids   = ["sg-00000000"]

  daily_snapshot_time      = "04:30"
  snapshot_retention_limit = 7

  cache_usage_limits {
    data_storage {
      maximum = 10
      unit    = "GB"
    }
    ecpu_per_second {
      maximum = 5000
    }
  }
}
