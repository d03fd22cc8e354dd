locals {
  tags       = { Kept = "yes", Changed = "one", Dropped = "" }
  other_tags = { Kept = "yes", Changed = "two", Added = "yes" }

  topic       = "arn:aws:sns:us-east-1:123456789012:one"
  other_topic = "arn:aws:sns:us-east-1:123456789012:two"
  key         = "arn:aws:kms:us-east-1:123456789012:key/11111111-1111-1111-1111-111111111111"
  other_key   = "arn:aws:kms:us-east-1:123456789012:key/22222222-2222-2222-2222-222222222222"
  outpost     = "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef0"
  backup      = "arn:aws:s3:::backups/test.rdb"

  secret       = "simulated-secret-0001"
  other_secret = "simulated-secret-0002"

  version     = { redis = "7.1", valkey = "8.0", memcached = "1.6.22" }[engine]
  old_version = { redis = "7.0", valkey = "8.0", memcached = "1.6.17" }[engine]
  new_version = { redis = "7.1", valkey = "8.1", memcached = "1.6.22" }[engine]
  family      = { redis = "redis7", valkey = "valkey8", memcached = "memcached1.6" }[engine]

  slow_log       = { log_type = "slow-log", log_format = "json", destination_type = "cloudwatch-logs", destination = "slow" }
  other_slow_log = { log_type = "slow-log", log_format = "text", destination_type = "kinesis-firehose", destination = "stream" }
  engine_log     = { log_type = "engine-log", log_format = "text", destination_type = "kinesis-firehose", destination = "engine" }

  every_peer = {
    protocol         = "udp"
    from_port        = 3
    to_port          = 4
    description      = "Test"
    cidr_blocks      = ["10.0.3.0/24"]
    ipv6_cidr_blocks = ["3fff::/64"]
    prefix_list_ids  = ["pl-00000001"]
    security_groups  = [given.security_group]
    self             = true
  }
}

given "vpc" {
  service = "ec2"
  call    = { Action = "CreateVpc", CidrBlock = "10.0.0.0/16", Ipv6IpamPoolId = "ipam-pool-6", Ipv6CidrBlock = "3fff::/56" }
  id      = "vpcId"
}

given "other_vpc" {
  service = "ec2"
  call    = { Action = "CreateVpc", CidrBlock = "10.0.0.0/16" }
  id      = "vpcId"
}

given "dual_stack_subnet" {
  service = "ec2"
  call    = { Action = "CreateSubnet", VpcId = given.vpc, CidrBlock = "10.0.9.0/24", Ipv6CidrBlock = "3fff:0:0:9::/64" }
  id      = "subnetId"
}

given "security_group" {
  service = "ec2"
  call    = { Action = "CreateSecurityGroup", GroupName = "one", GroupDescription = "Given" }
  id      = "groupId"
}

given "other_security_group" {
  service = "ec2"
  call    = { Action = "CreateSecurityGroup", GroupName = "two", GroupDescription = "Given" }
  id      = "groupId"
}

given "subnet_group" {
  service = "elasticache"
  id      = "CacheSubnetGroupName"
  call = {
    Action                         = "CreateCacheSubnetGroup"
    CacheSubnetGroupName           = "subnets"
    CacheSubnetGroupDescription    = "Given"
    "SubnetIds.SubnetIdentifier.1" = "subnet-0000000a"
    "SubnetIds.SubnetIdentifier.2" = "subnet-0000000b"
    "SubnetIds.SubnetIdentifier.3" = "subnet-0000000c"
  }
}

given "dual_stack_subnet_group" {
  service = "elasticache"
  id      = "CacheSubnetGroupName"
  call = {
    Action                         = "CreateCacheSubnetGroup"
    CacheSubnetGroupName           = "dual-stack"
    CacheSubnetGroupDescription    = "Given"
    "SubnetIds.SubnetIdentifier.1" = given.dual_stack_subnet
  }
}

given "parameter_group" {
  service = "elasticache"
  id      = "CacheParameterGroupName"
  call = {
    Action                    = "CreateCacheParameterGroup"
    CacheParameterGroupName   = "parameters"
    CacheParameterGroupFamily = local.family
    Description               = "Given"
  }
}

given "user" {
  service = "elasticache"
  id      = "UserId"
  call    = { Action = "CreateUser", UserId = "app", UserName = "app", Engine = engine, AccessString = "on", "Passwords.member.1" = local.secret }
}

given "other_user" {
  service = "elasticache"
  id      = "UserId"
  call    = { Action = "CreateUser", UserId = "job", UserName = "job", Engine = engine, AccessString = "on", "Passwords.member.1" = local.secret }
}

given "default_user" {
  service = "elasticache"
  id      = "UserId"
  call    = { Action = "CreateUser", UserId = "own", UserName = "default", Engine = "redis", AccessString = "on", "Passwords.member.1" = local.secret }
}

given "user_group" {
  service = "elasticache"
  id      = "UserGroupId"
  call    = { Action = "CreateUserGroup", UserGroupId = "users", Engine = engine, "UserIds.member.1" = given.default_user }
}

given "other_user_group" {
  service = "elasticache"
  id      = "UserGroupId"
  call    = { Action = "CreateUserGroup", UserGroupId = "others", Engine = engine, "UserIds.member.1" = given.default_user }
}

given "cluster" {
  service = "elasticache"
  id      = "CacheClusterId"
  call    = { Action = "CreateCacheCluster", CacheClusterId = "source", Engine = "redis", CacheNodeType = "cache.m6g.large", NumCacheNodes = "1" }
}

given "snapshot" {
  service = "elasticache"
  id      = "SnapshotName"
  call    = { Action = "CreateSnapshot", SnapshotName = "seed", CacheClusterId = given.cluster }
}

given "group" {
  service = "elasticache"
  id      = "ReplicationGroupId"
  call = {
    Action                      = "CreateReplicationGroup"
    ReplicationGroupId          = "primary"
    ReplicationGroupDescription = "Given"
    Engine                      = engine
    EngineVersion               = local.old_version
    CacheNodeType               = "cache.m6g.large"
    NumCacheClusters            = "2"
    AutomaticFailoverEnabled    = "true"
    TransitEncryptionEnabled    = "false"
  }
}

given "sharded_group" {
  service = "elasticache"
  id      = "ReplicationGroupId"
  call = {
    Action                      = "CreateReplicationGroup"
    ReplicationGroupId          = "sharded"
    ReplicationGroupDescription = "Given"
    Engine                      = engine
    EngineVersion               = local.old_version
    CacheNodeType               = "cache.m6g.large"
    NumNodeGroups               = "2"
    ReplicasPerNodeGroup        = "1"
    AutomaticFailoverEnabled    = "true"
    TransitEncryptionEnabled    = "false"
  }
}

given "datastore" {
  service = "elasticache"
  id      = "GlobalReplicationGroupId"
  call    = { Action = "CreateGlobalReplicationGroup", GlobalReplicationGroupIdSuffix = "world", PrimaryReplicationGroupId = given.group }
}

given "offering" {
  service = "elasticache"
  id      = "ReservedCacheNodesOfferingId"
  call    = { Action = "DescribeReservedCacheNodesOfferings", CacheNodeType = "cache.t4g.small", ProductDescription = engine }
}
