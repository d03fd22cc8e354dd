resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = var.queue ? "cache.m6g.xlarge" : "cache.m6g.large"

  node_group_configuration {
    node_group_id              = var.other ? "0003" : "0001"                                             # NodeGroupConfiguration.NodeGroupId
    slots                      = var.slots ? "0-999" : "0-8191"                                          # NodeGroupConfiguration.Slots
    primary_availability_zone  = var.other ? "us-east-1c" : "us-east-1a"                                 # NodeGroupConfiguration.PrimaryAvailabilityZone
    replica_availability_zones = var.other ? ["us-east-1d", "us-east-1e"] : ["us-east-1b", "us-east-1d"] # NodeGroupConfiguration.ReplicaAvailabilityZones
  }

  node_group_configuration {
    node_group_id = "0002"
    slots         = var.slots ? "1000-16383" : "8192-16383"
    replica_count = var.other ? 2 : 1 # NodeGroupConfiguration.ReplicaCount
  }
}
