base {
  cidr_block = "10.0.0.0/16"
}

suite "any" {
  create "minimal" {}
  create "full" {
    assign_generated_ipv6_cidr_block     = true
    enable_dns_hostnames                 = true
    enable_dns_support                   = true
    enable_network_address_usage_metrics = true
    instance_tenancy                     = "dedicated"
    ipv6_cidr_block_network_border_group = "us-east-1"
    tags                                 = local.tags
  }
  create "zeros" {
    assign_generated_ipv6_cidr_block     = false
    enable_dns_hostnames                 = false
    enable_dns_support                   = false
    enable_network_address_usage_metrics = false
    tags                                 = {}
  }
  create "pool-blocks" {
    ipv6_cidr_block   = "3fff::/56"
    ipv6_ipam_pool_id = "ipam-pool-6"
  }
  create "pool-lengths" {
    cidr_block          = null
    ipv4_ipam_pool_id   = "ipam-pool-4"
    ipv4_netmask_length = 20
    ipv6_ipam_pool_id   = "ipam-pool-6"
    ipv6_netmask_length = 56
  }
  edit "pool-block" {
    ipv6_cidr_block   = "3fff::/56"
    ipv6_ipam_pool_id = "ipam-pool-6"
  }
  edit "pool-length" {
    ipv6_ipam_pool_id   = "ipam-pool-6"
    ipv6_netmask_length = 56
  }
  edit "border-group" {
    assign_generated_ipv6_cidr_block     = true
    ipv6_cidr_block_network_border_group = "us-east-1"
  }
  values {
    assign_generated_ipv6_cidr_block     = [null, true, null]
    enable_dns_hostnames                 = [null, true, false]
    enable_dns_support                   = [null, false, null]
    enable_network_address_usage_metrics = [null, true, false]
    instance_tenancy                     = ["dedicated", "default"]
    tags                                 = [null, local.tags, local.other_tags, null]
  }
}

# AWS has no call that changes these.
suite "fixed" {
  edit "pool" {
    cidr_block          = null
    ipv4_ipam_pool_id   = "ipam-pool-4"
    ipv4_netmask_length = 20
  }
  values {
    cidr_block = ["10.0.0.0/16", "10.1.0.0/16"]
  }
}
