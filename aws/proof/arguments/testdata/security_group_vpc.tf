resource "aws_vpc" "two" {
  count      = 2
  cidr_block = "10.0.0.0/16"
}

resource "aws_security_group" "test" {
  name   = "test"
  vpc_id = aws_vpc.two[var.other ? 1 : 0].id
}
