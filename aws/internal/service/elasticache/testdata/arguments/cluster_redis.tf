resource "aws_security_group" "other" {
  name = "other"
}

resource "aws_cloudwatch_log_group" "other" {
  name = "two"
}

resource "aws_elasticache_cluster" "test" {
  cluster_id                 = "test" # CacheClusterId
  engine                     = "redis"
  num_cache_nodes            = 1
  engine_version             = var.other ? "6.2" : "7.0"                                                                       # EngineVersion
  parameter_group_name       = var.other ? "default.redis6.x" : "default.redis7"                                               # CacheParameterGroupName
  availability_zone          = var.other ? "us-east-1d" : "us-east-1c"                                                         # PreferredAvailabilityZone
  node_type                  = var.other ? "cache.m6g.xlarge" : "cache.m6g.large"                                              # CacheNodeType
  port                       = var.other ? 7001 : 7000                                                                         # Port
  auto_minor_version_upgrade = var.other ? true : false                                                                        # AutoMinorVersionUpgrade
  maintenance_window         = var.other ? "mon:05:00-mon:06:00" : "sun:05:00-sun:06:00"                                       # PreferredMaintenanceWindow
  snapshot_window            = var.other ? "02:00-03:00" : "01:00-02:00"                                                       # SnapshotWindow
  snapshot_retention_limit   = var.other ? 4 : 3                                                                               # SnapshotRetentionLimit
  notification_topic_arn     = var.other ? "arn:aws:sns:us-east-1:123456789012:two" : "arn:aws:sns:us-east-1:123456789012:one" # NotificationTopicArn
  final_snapshot_identifier  = "last"                                                                                          # FinalSnapshotIdentifier
  snapshot_arns              = ["arn:aws:s3:::backups/one.rdb"]                                                                # SnapshotArns
  security_group_ids         = var.other ? [aws_security_group.other.id] : ["sg-00000000"]                                     # SecurityGroupIds=sg-00000000
  tags                       = { Stage = var.other ? "two" : "one" }                                                           # Tags.Value

  log_delivery_configuration {
    destination      = var.other ? "two" : "one"                          # LogDeliveryConfigurations.DestinationDetails.KinesisFirehoseDetails.DeliveryStream
    destination_type = var.other ? "cloudwatch-logs" : "kinesis-firehose" # LogDeliveryConfigurations.DestinationType
    log_format       = var.other ? "text" : "json"                        # LogDeliveryConfigurations.LogFormat
    log_type         = var.other ? "engine-log" : "slow-log"              # LogDeliveryConfigurations.LogType
  }

  depends_on = [aws_cloudwatch_log_group.other]
}
