resource "aws_vpc" "two" {
  count      = 2
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "test" {
  vpc_id               = aws_vpc.two[var.other ? 1 : 0].id
  cidr_block           = "10.0.0.0/24"
  availability_zone_id = var.other ? "use1-az2" : "use1-az1"
}
