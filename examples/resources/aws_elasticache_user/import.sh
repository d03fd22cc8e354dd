terraform import aws_elasticache_user.app app
