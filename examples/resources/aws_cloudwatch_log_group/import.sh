terraform import aws_cloudwatch_log_group.example /elasticache/sessions/slow-log
