resource "aws_elasticache_serverless_cache" "test" {
  name                     = var.other ? "other" : "test"                                                                     # ServerlessCacheName
  engine                   = var.other ? "valkey" : "redis"                                                                   # Engine
  description              = var.other ? "two" : "one"                                                                        # Description
  daily_snapshot_time      = var.other ? "10:00" : "09:00"                                                                    # DailySnapshotTime
  snapshot_retention_limit = var.other ? 4 : 3                                                                                # SnapshotRetentionLimit
  snapshot_arns_to_restore = ["arn:aws:s3:::backups/${var.other ? "two" : "one"}.rdb"]                                        # SnapshotArnsToRestore
  final_snapshot_name      = var.other ? "final" : "last"                                                                     # FinalSnapshotName
  subnet_ids               = ["subnet-0000000a", var.other ? "subnet-0000000c" : "subnet-0000000b"]                           # SubnetIds
  kms_key_id               = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-55555555555${var.other ? 2 : 1}" # KmsKeyId
  network_type             = var.other ? "ipv4" : "dual_stack"                                                                # NetworkType
  skip_final_snapshot      = var.other
  restore_on_replace       = var.other
  deletion_protection      = var.other
  tags                     = { Stage = var.other ? "two" : "one", Team = "web" } # Tags.Value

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
}
