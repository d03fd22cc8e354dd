resource "aws_cloudwatch_log_group" "test" {
  name_prefix = var.other ? "other-" : "test-"
  region      = var.region ? "us-west-2" : "us-east-1"
  tags_all    = { Stage = var.other ? "four" : "three" }
}
