resource "aws_security_group" "test" {
  name_prefix = var.other ? "other-" : "test-"
  region      = var.region ? "us-west-2" : "us-east-1"
}
