resource "aws_vpc" "this" {
  cidr_block        = "10.0.0.0/16"
  ipv6_ipam_pool_id = "ipam-pool-00000003"
  ipv6_cidr_block   = "2001:db8:a00::/56"
}

resource "aws_subnet" "test" {
  vpc_id                                         = aws_vpc.this.id
  cidr_block                                     = "10.0.0.0/24"
  ipv6_cidr_block                                = var.other ? "2001:db8:a00:2::/64" : "2001:db8:a00:1::/64"
  assign_ipv6_address_on_creation                = !var.other
  enable_dns64                                   = !var.other
  enable_resource_name_dns_aaaa_record_on_launch = !var.other
}
