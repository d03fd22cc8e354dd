resource "aws_vpc" "test" {
  ipv4_ipam_pool_id   = "ipam-pool-0000000${var.other ? 2 : 1}"
  ipv4_netmask_length = var.other ? 22 : 20
  ipv6_ipam_pool_id   = "ipam-pool-0000000${var.other ? 4 : 3}"
  ipv6_netmask_length = var.other ? 52 : 56
}
