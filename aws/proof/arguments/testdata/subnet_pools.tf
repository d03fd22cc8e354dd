resource "aws_vpc" "this" {
  cidr_block        = "10.0.0.0/16"
  ipv6_ipam_pool_id = "ipam-pool-00000003"
  ipv6_cidr_block   = "2001:db8:a00::/56"
}

resource "aws_subnet" "test" {
  vpc_id              = aws_vpc.this.id
  ipv4_ipam_pool_id   = "ipam-pool-0000000${var.other ? 2 : 1}"
  ipv4_netmask_length = var.other ? 26 : 24
  ipv6_ipam_pool_id   = "ipam-pool-0000000${var.other ? 4 : 3}"
  ipv6_netmask_length = var.other ? 60 : 64
}
