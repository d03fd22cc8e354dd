resource "aws_security_group" "other" {
  name = "other"
}

resource "aws_elasticache_user_group" "this" {
  user_group_id = var.other ? "two" : "one"
  engine        = "redis"
  user_ids      = ["default"]
}

resource "aws_elasticache_serverless_cache" "test" {
  name                     = "test"                                                                                                                                                                    # ServerlessCacheName
  engine                   = var.other ? "redis" : "valkey"                                                                                                                                            # Engine
  major_engine_version     = var.other ? "7" : "8"                                                                                                                                                     # MajorEngineVersion
  description              = var.other ? "two" : "one"                                                                                                                                                 # Description
  daily_snapshot_time      = var.other ? "10:00" : "09:00"                                                                                                                                             # DailySnapshotTime
  snapshot_retention_limit = var.other ? 4 : 3                                                                                                                                                         # SnapshotRetentionLimit
  snapshot_arns_to_restore = ["arn:aws:s3:::backups/one.rdb"]                                                                                                                                          # SnapshotArnsToRestore
  final_snapshot_name      = "last"                                                                                                                                                                    # FinalSnapshotName
  subnet_ids               = var.other ? ["subnet-0000000c", "subnet-0000000d"] : ["subnet-0000000a", "subnet-0000000b"]                                                                               # SubnetIds
  user_group_id            = var.other ? "two" : "one"                                                                                                                                                 # UserGroupId
  kms_key_id               = var.other ? "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555552" : "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555551" # KmsKeyId
  security_group_ids       = var.other ? [aws_security_group.other.id] : ["sg-00000000"]                                                                                                               # SecurityGroupIds=sg-00000000
  tags                     = { Stage = var.other ? "two" : "one" }                                                                                                                                     # Tags.Value

  cache_usage_limits {
    data_storage {
      minimum = var.other ? 2 : 1   # CacheUsageLimits.DataStorage.Minimum
      maximum = var.other ? 20 : 10 # CacheUsageLimits.DataStorage.Maximum
      unit    = "GB"                # CacheUsageLimits.DataStorage.Unit
    }

    ecpu_per_second {
      minimum = var.other ? 2000 : 1000 # CacheUsageLimits.ECPUPerSecond.Minimum
      maximum = var.other ? 6000 : 5000 # CacheUsageLimits.ECPUPerSecond.Maximum
    }
  }

  depends_on = [aws_elasticache_user_group.this]
}
