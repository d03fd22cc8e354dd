# With testdata/caches and testdata/network, these give each data source an object that has little and one that has much.

data "aws_elasticache_cluster" "spread" {
  cluster_id = aws_elasticache_cluster.spread.id
}

data "aws_elasticache_cluster" "replica" {
  cluster_id = aws_elasticache_cluster.replica.id
}

data "aws_elasticache_cluster" "member" {
  cluster_id = "${aws_elasticache_replication_group.secure.id}-001"
}

data "aws_elasticache_replication_group" "plain" {
  replication_group_id = aws_elasticache_replication_group.plain.id
}

data "aws_elasticache_replication_group" "valkey" {
  replication_group_id = aws_elasticache_replication_group.valkey.id
}

data "aws_elasticache_replication_group" "secondary" {
  provider             = aws.west
  replication_group_id = aws_elasticache_replication_group.secondary.id
}

data "aws_elasticache_subnet_group" "default" {
  name = "default"
}

data "aws_elasticache_user" "default" {
  user_id = "default"
}

data "aws_elasticache_user" "iam" {
  user_id = aws_elasticache_user.iam.id
}

data "aws_availability_zones" "bare" {}

data "aws_vpc" "default" {
  default = true
}

data "aws_subnet" "default" {
  availability_zone = "us-east-1a"
  default_for_az    = true
}

data "aws_subnets" "none" {
  tags = { Nobody = "has this" }
}

resource "aws_vpc" "bare" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "bare" {
  vpc_id            = aws_vpc.bare.id
  cidr_block        = "10.1.1.0/24"
  availability_zone = "us-east-1a" # or AWS would choose
}

resource "aws_security_group" "bare" {
  name = "bare"
}

resource "aws_cloudwatch_log_group" "bare" {
  name = "bare"
}
