resource "aws_cloudwatch_log_group" "example" {
  name              = "/elasticache/sessions/slow-log"
  retention_in_days = 30
}
