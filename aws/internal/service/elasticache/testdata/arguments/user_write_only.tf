resource "aws_elasticache_user" "test" {
  user_id              = "test"
  user_name            = "test"
  engine               = "redis"
  access_string        = "on ~* +@all"
  passwords_wo         = "simulated-password-0001" # Passwords
  second_password_wo   = "simulated-password-0002" # Passwords
  passwords_wo_version = 1
}
