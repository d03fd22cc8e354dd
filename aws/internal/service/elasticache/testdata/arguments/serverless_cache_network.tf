resource "aws_vpc" "this" {
  cidr_block                       = "10.0.0.0/16"
  assign_generated_ipv6_cidr_block = true
}

resource "aws_subnet" "this" {
  count             = 2
  vpc_id            = aws_vpc.this.id
  availability_zone = ["us-east-1a", "us-east-1b"][count.index]
  cidr_block        = "10.0.${count.index}.0/24"
  ipv6_cidr_block   = replace(aws_vpc.this.ipv6_cidr_block, "0::/56", "${count.index}::/64")
}

resource "aws_elasticache_serverless_cache" "test" {
  name         = "test"
  engine       = "valkey"
  subnet_ids   = aws_subnet.this[*].id
  network_type = var.other ? "ipv4" : "dual_stack" # NetworkType
}
