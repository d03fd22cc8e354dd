resource "aws_elasticache_user" "test" {
  user_id       = "test"
  user_name     = "test"
  engine        = "redis"
  access_string = "on ~* +@all"

  authentication_mode {
    type      = var.mode ? "iam" : "password"                                                               # AuthenticationMode.Type
    passwords = var.mode ? null : ["simulated-password-0000", "simulated-password-000${var.other ? 2 : 1}"] # AuthenticationMode.Passwords
  }
}
