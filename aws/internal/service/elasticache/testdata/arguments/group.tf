resource "aws_security_group" "other" {
  name = "other"
}

resource "aws_cloudwatch_log_group" "other" {
  name = "two"
}

resource "aws_elasticache_replication_group" "test" {
  replication_group_id        = "test"                                                                                          # ReplicationGroupId
  description                 = var.other ? "two" : "one"                                                                       # ReplicationGroupDescription
  engine                      = var.other ? "redis" : "valkey"                                                                  # Engine
  engine_version              = var.other ? "7.0" : "8.0"                                                                       # EngineVersion
  parameter_group_name        = var.other ? "default.redis7" : "default.valkey8"                                                # CacheParameterGroupName
  num_cache_clusters          = var.other ? 3 : 2                                                                               # NumCacheClusters
  preferred_cache_cluster_azs = var.other ? ["us-east-1a", "us-east-1d", "us-east-1e"] : ["us-east-1b", "us-east-1c"]           # PreferredCacheClusterAZs
  automatic_failover_enabled  = !var.other                                                                                      # AutomaticFailoverEnabled
  multi_az_enabled            = !var.other                                                                                      # MultiAZEnabled
  at_rest_encryption_enabled  = !var.other                                                                                      # AtRestEncryptionEnabled
  transit_encryption_enabled  = !var.other                                                                                      # TransitEncryptionEnabled
  node_type                   = var.other ? "cache.m6g.xlarge" : "cache.m6g.large"                                              # CacheNodeType
  port                        = var.other ? 7001 : 7000                                                                         # Port
  auto_minor_version_upgrade  = var.other ? true : false                                                                        # AutoMinorVersionUpgrade
  maintenance_window          = var.other ? "mon:05:00-mon:06:00" : "sun:05:00-sun:06:00"                                       # PreferredMaintenanceWindow
  snapshot_window             = var.other ? "02:00-03:00" : "01:00-02:00"                                                       # SnapshotWindow
  snapshot_retention_limit    = var.other ? 4 : 3                                                                               # SnapshotRetentionLimit
  notification_topic_arn      = var.other ? "arn:aws:sns:us-east-1:123456789012:two" : "arn:aws:sns:us-east-1:123456789012:one" # NotificationTopicArn
  final_snapshot_identifier   = "last"                                                                                          # FinalSnapshotIdentifier
  snapshot_arns               = ["arn:aws:s3:::backups/one.rdb"]                                                                # SnapshotArns
  security_group_ids          = var.other ? [aws_security_group.other.id] : ["sg-00000000"]                                     # SecurityGroupIds=sg-00000000
  tags                        = { Stage = var.other ? "two" : "one" }                                                           # Tags.Value

  log_delivery_configuration {
    destination      = var.other ? "two" : "one"                          # LogDeliveryConfigurations.DestinationDetails.KinesisFirehoseDetails.DeliveryStream
    destination_type = var.other ? "cloudwatch-logs" : "kinesis-firehose" # LogDeliveryConfigurations.DestinationType
    log_format       = var.other ? "text" : "json"                        # LogDeliveryConfigurations.LogFormat
    log_type         = var.other ? "engine-log" : "slow-log"              # LogDeliveryConfigurations.LogType
  }

  depends_on = [aws_cloudwatch_log_group.other]
}
