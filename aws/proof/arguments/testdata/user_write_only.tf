resource "aws_elasticache_user" "test" {
  user_id              = "test"
  user_name            = "test"
  engine               = "redis"
  access_string        = "on ~* +@all"
  passwords_wo         = "simulated-password-000${var.secret ? 3 : 1}" # Passwords
  second_password_wo   = "simulated-password-000${var.secret ? 4 : 2}" # Passwords
  passwords_wo_version = var.secret ? 2 : 1
}
