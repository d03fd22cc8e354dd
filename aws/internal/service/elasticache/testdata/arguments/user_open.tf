resource "aws_elasticache_user" "test" {
  user_id              = "test"
  user_name            = "test"
  engine               = "redis"
  access_string        = "on ~* +@all"
  no_password_required = !var.other # NoPasswordRequired=true
  passwords            = var.other ? ["simulated-password-0001"] : null
}
