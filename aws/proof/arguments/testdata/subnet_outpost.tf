resource "aws_subnet" "test" {
  vpc_id                          = "vpc-00000000"
  cidr_block                      = "172.31.200.0/24"
  availability_zone               = "us-east-1a"
  outpost_arn                     = "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef${var.other ? 1 : 0}"
  enable_lni_at_device_index      = var.other ? 2 : 1
  map_customer_owned_ip_on_launch = !var.shared_ips
  customer_owned_ipv4_pool        = var.shared_ips ? null : "ipv4pool-coip-0000000${var.other ? 2 : 1}"
}
