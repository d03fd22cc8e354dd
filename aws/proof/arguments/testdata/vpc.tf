resource "aws_vpc" "test" {
  cidr_block                           = var.other ? "10.1.0.0/16" : "10.0.0.0/16"
  instance_tenancy                     = var.other ? "default" : "dedicated"
  enable_dns_support                   = !var.other
  enable_network_address_usage_metrics = !var.other
  assign_generated_ipv6_cidr_block     = !var.other
  region                               = var.region ? "us-west-2" : "us-east-1"
  tags                                 = { Stage = var.other ? "two" : "one", Team = "web" }
  tags_all                             = { Stage = var.other ? "four" : "three" }
}
