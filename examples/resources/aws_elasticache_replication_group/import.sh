terraform import aws_elasticache_replication_group.example sessions

# In another region than the provider's:
terraform import aws_elasticache_replication_group.example sessions@eu-west-1
