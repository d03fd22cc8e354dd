resource "aws_elasticache_replication_group" "source" {
  replication_group_id       = var.other ? "two" : "one"
  description                = "source"
  node_type                  = "cache.m6g.large"
  num_node_groups            = 2
  at_rest_encryption_enabled = true
}

resource "aws_elasticache_snapshot" "test" {
  name                 = "test"                                                                                                                                                                    # SnapshotName
  replication_group_id = var.other ? "two" : "one"                                                                                                                                                 # ReplicationGroupId
  kms_key_id           = var.other ? "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555552" : "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-555555555551" # KmsKeyId
  tags                 = { Stage = var.other ? "two" : "one" }                                                                                                                                     # Tags.Value
  depends_on           = [aws_elasticache_replication_group.source]
}
