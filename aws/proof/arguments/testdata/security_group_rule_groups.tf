resource "aws_security_group" "source" {
  name = "source"
}

resource "aws_security_group" "two" {
  count = 2
  name  = "clients-${count.index}"
}

resource "aws_security_group_rule" "test" {
  security_group_id        = aws_security_group.two[var.other ? 1 : 0].id
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 6379
  to_port                  = 6379
  source_security_group_id = var.other ? "sg-00000000" : aws_security_group.source.id
}
