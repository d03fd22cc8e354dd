resource "aws_elasticache_replication_group" "two" {
  count                      = 2
  replication_group_id       = "source-${count.index}"
  description                = "source"
  node_type                  = "cache.m6g.large"
  num_node_groups            = 2
  at_rest_encryption_enabled = true
}

resource "aws_elasticache_snapshot" "test" {
  name                 = var.other ? "other" : "test"                                                                     # SnapshotName
  replication_group_id = aws_elasticache_replication_group.two[var.other ? 1 : 0].id                                      # ReplicationGroupId
  kms_key_id           = "arn:aws:kms:us-east-1:123456789012:key/11111111-2222-3333-4444-55555555555${var.other ? 2 : 1}" # KmsKeyId
  tags                 = { Stage = var.other ? "two" : "one", Team = "web" }                                              # Tags.Value
}
