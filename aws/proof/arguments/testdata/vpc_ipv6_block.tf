resource "aws_vpc" "test" {
  cidr_block        = "10.0.0.0/16"
  ipv6_ipam_pool_id = "ipam-pool-00000003"
  ipv6_cidr_block   = var.other ? "2001:db8:b00::/56" : "2001:db8:a00::/56"
}
