resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "test"
  description          = "test"
  node_type            = "cache.m6g.large"

  node_group_configuration {
    node_group_id              = var.other ? "0003" : "0001"                               # NodeGroupConfiguration.NodeGroupId
    slots                      = var.other ? "0-999" : "0-8191"                            # NodeGroupConfiguration.Slots
    primary_availability_zone  = var.other ? "us-east-1c" : "us-east-1a"                   # NodeGroupConfiguration.PrimaryAvailabilityZone
    replica_count              = var.other ? 2 : 1                                         # NodeGroupConfiguration.ReplicaCount
    replica_availability_zones = var.other ? ["us-east-1d", "us-east-1e"] : ["us-east-1b"] # NodeGroupConfiguration.ReplicaAvailabilityZones
  }

  node_group_configuration {
    node_group_id = "0002"
    slots         = var.other ? "1000-16383" : "8192-16383"
    replica_count = 1
  }
}
