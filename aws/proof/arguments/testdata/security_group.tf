resource "aws_security_group" "test" {
  name                   = var.other ? "other" : "test"
  description            = var.other ? "two" : "one"
  revoke_rules_on_delete = var.other
  tags                   = { Stage = var.other ? "two" : "one", Team = "web" }
  tags_all               = { Stage = var.other ? "four" : "three" }
}
