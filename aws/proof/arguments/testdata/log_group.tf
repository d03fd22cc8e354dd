resource "aws_cloudwatch_log_group" "test" {
  name                        = var.other ? "other" : "test"
  retention_in_days           = var.other ? 14 : 7
  log_group_class             = var.other ? "INFREQUENT_ACCESS" : "STANDARD"
  kms_key_id                  = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-55555555555${var.other ? 2 : 1}"
  deletion_protection_enabled = var.other
  skip_destroy                = var.other
  tags                        = { Stage = var.other ? "two" : "one", Team = "web" }
}
