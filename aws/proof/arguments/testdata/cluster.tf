resource "aws_elasticache_cluster" "test" {
  cluster_id                 = var.other ? "other" : "test" # CacheClusterId
  engine                     = "redis"
  num_cache_nodes            = 1
  node_type                  = var.other ? "cache.m6g.xlarge" : "cache.m6g.large" # CacheNodeType
  availability_zone          = var.other ? "us-east-1d" : "us-east-1c"            # PreferredAvailabilityZone
  skip_final_snapshot        = var.other
  restore_on_replace         = var.other
  deletion_protection        = var.other
  port                       = var.other ? 7001 : 7000                                           # Port
  auto_minor_version_upgrade = var.other                                                         # AutoMinorVersionUpgrade
  maintenance_window         = var.other ? "mon:05:00-mon:06:00" : "sun:05:00-sun:06:00"         # PreferredMaintenanceWindow
  snapshot_window            = var.other ? "02:00-03:00" : "01:00-02:00"                         # SnapshotWindow
  snapshot_retention_limit   = var.other ? 4 : 3                                                 # SnapshotRetentionLimit
  notification_topic_arn     = "arn:aws:sns:us-east-1:123456789012:${var.other ? "two" : "one"}" # NotificationTopicArn
  final_snapshot_identifier  = var.other ? "final" : "last"                                      # FinalSnapshotIdentifier
  snapshot_arns              = ["arn:aws:s3:::backups/${var.other ? "two" : "one"}.rdb"]         # SnapshotArns
  tags                       = { Stage = var.other ? "two" : "one", Team = "web" }               # Tags.Value

  log_delivery_configuration {
    destination      = var.other ? "two" : "one"                          # LogDeliveryConfigurations.DestinationDetails.KinesisFirehoseDetails.DeliveryStream
    destination_type = var.other ? "cloudwatch-logs" : "kinesis-firehose" # LogDeliveryConfigurations.DestinationType
    log_format       = var.other ? "text" : "json"                        # LogDeliveryConfigurations.LogFormat
    log_type         = var.other ? "engine-log" : "slow-log"              # LogDeliveryConfigurations.LogType
  }
}
