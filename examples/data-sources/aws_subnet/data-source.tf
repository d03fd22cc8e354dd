data "aws_subnet" "example" {
  availability_zone = "us-east-1a"
  default_for_az    = true
}
