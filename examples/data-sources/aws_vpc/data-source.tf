data "aws_vpc" "example" {
  default = true
}
