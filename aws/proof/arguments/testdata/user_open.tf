resource "aws_elasticache_user" "test" {
  user_id              = "test"
  user_name            = "test"
  engine               = "redis"
  access_string        = "on ~* +@all"
  no_password_required = !var.closed # NoPasswordRequired
  passwords            = var.closed ? ["simulated-password-0001"] : null
}
