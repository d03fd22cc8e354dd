resource "aws_elasticache_cluster" "test" {
  cluster_id            = "test"
  engine                = "memcached"
  node_type             = "cache.m6g.large"
  num_cache_nodes       = 2
  outpost_mode          = var.other ? "cross-outpost" : "single-outpost"                                            # OutpostMode
  preferred_outpost_arn = "arn:aws:outposts:us-east-1:123456789012:outpost/op-0123456789abcdef${var.other ? 1 : 0}" # PreferredOutpostArn
}
