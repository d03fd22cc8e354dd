resource "aws_elasticache_subnet_group" "two" {
  count      = 2
  name       = "subnets-${count.index}"
  subnet_ids = ["subnet-0000000a", "subnet-0000000b"]
}

resource "aws_elasticache_cluster" "test" {
  cluster_id        = "test"
  engine            = "redis"
  num_cache_nodes   = 1
  node_type         = "cache.m6g.large"
  subnet_group_name = aws_elasticache_subnet_group.two[var.other ? 1 : 0].name # CacheSubnetGroupName
}
