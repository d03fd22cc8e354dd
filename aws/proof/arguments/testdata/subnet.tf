resource "aws_subnet" "test" {
  vpc_id                                      = "vpc-00000000"
  cidr_block                                  = var.other ? "172.31.201.0/24" : "172.31.200.0/24"
  availability_zone                           = var.other ? "us-east-1b" : "us-east-1a"
  map_public_ip_on_launch                     = !var.other
  enable_resource_name_dns_a_record_on_launch = !var.other
  private_dns_hostname_type_on_launch         = var.other ? "ip-name" : "resource-name"
  tags                                        = { Stage = var.other ? "two" : "one", Team = "web" }
  tags_all                                    = { Stage = var.other ? "four" : "three" }
}
