# The user group, a comma, and the user.
terraform import aws_elasticache_user_group_association.billing shared,billing
