provider "aws" {
  alias  = "west"
  region = "us-west-2"
}

resource "aws_elasticache_cluster" "c" {
  provider = aws.west
}
