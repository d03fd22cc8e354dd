resource "aws_subnet" "test" {
  vpc_id     = "vpc-00000000"
  cidr_block = "172.31.200.0/24"
  region     = var.region ? "us-west-2" : "us-east-1"
}
