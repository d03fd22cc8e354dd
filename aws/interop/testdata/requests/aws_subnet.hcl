base {
  vpc_id     = given.vpc
  cidr_block = "10.0.1.0/24"
}

suite "ipv4" {
  create "minimal" {}
  create "zeros" {
    assign_ipv6_address_on_creation                = false
    enable_dns64                                   = false
    enable_resource_name_dns_a_record_on_launch    = false
    enable_resource_name_dns_aaaa_record_on_launch = false
    ipv6_native                                    = false
    map_public_ip_on_launch                        = false
    tags                                           = {}
  }
  create "zone-id" { availability_zone_id = "use1-az2" }
  create "pools" {
    cidr_block          = null
    ipv4_ipam_pool_id   = "ipam-pool-4"
    ipv4_netmask_length = 24
    ipv6_ipam_pool_id   = "ipam-pool-6"
    ipv6_netmask_length = 64
  }
  values {
    enable_resource_name_dns_a_record_on_launch = [null, true, null]
    ipv6_cidr_block                             = [null, "3fff:0:0:1::/64", "3fff:0:0:2::/64", null]
    map_public_ip_on_launch                     = [null, true, null]
    private_dns_hostname_type_on_launch         = [null, "resource-name", "ip-name"]
    tags                                        = [local.tags, local.other_tags]
  }
}

suite "ipv6" {
  base { ipv6_cidr_block = "3fff:0:0:1::/64" }

  create "full" {
    assign_ipv6_address_on_creation                = true
    availability_zone                              = "us-east-1b"
    enable_dns64                                   = true
    enable_resource_name_dns_a_record_on_launch    = true
    enable_resource_name_dns_aaaa_record_on_launch = true
    map_public_ip_on_launch                        = true
    private_dns_hostname_type_on_launch            = "resource-name"
    tags                                           = local.tags
  }
  create "native" {
    assign_ipv6_address_on_creation                = true
    cidr_block                                     = null
    enable_resource_name_dns_aaaa_record_on_launch = true
    ipv6_native                                    = true
  }
  values {
    assign_ipv6_address_on_creation                = [null, true, null]
    enable_dns64                                   = [null, true, null]
    enable_resource_name_dns_aaaa_record_on_launch = [null, true, null]
  }
}

suite "outpost" {
  base {
    availability_zone = "us-east-1a"
    outpost_arn       = local.outpost
  }

  create "full" {
    customer_owned_ipv4_pool        = "ipv4pool-coip-1"
    enable_lni_at_device_index      = 1
    map_customer_owned_ip_on_launch = true
  }
  edit "customer-pool" {
    customer_owned_ipv4_pool        = "ipv4pool-coip-1"
    map_customer_owned_ip_on_launch = true
  }
  values { enable_lni_at_device_index = [null, 1, 2] }
}

# AWS has no call that changes these.
suite "fixed" {
  edit "ipv4-pool" {
    cidr_block          = null
    ipv4_ipam_pool_id   = "ipam-pool-4"
    ipv4_netmask_length = 25
  }
  edit "ipv6-pool" {
    ipv6_ipam_pool_id   = "ipam-pool-6"
    ipv6_netmask_length = 64
  }
  edit "native" {
    assign_ipv6_address_on_creation                = true
    cidr_block                                     = null
    enable_resource_name_dns_aaaa_record_on_launch = true
    ipv6_cidr_block                                = "3fff:0:0:1::/64"
    ipv6_native                                    = true
  }
  edit "outpost" {
    availability_zone = "us-east-1a"
    outpost_arn       = local.outpost
  }
  values {
    availability_zone    = ["us-east-1a", "us-east-1b"]
    availability_zone_id = ["use1-az1", "use1-az2"]
    cidr_block           = ["10.0.1.0/24", "10.0.2.0/24"]
    vpc_id               = [given.vpc, given.other_vpc]
  }
}
