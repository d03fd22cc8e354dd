resource "aws_elasticache_user" "test" {
  user_id       = "test"
  user_name     = "test"
  engine        = "redis"
  access_string = "on ~* +@all"

  authentication_mode {
    type      = var.other ? "iam" : "password"                 # AuthenticationMode.Type
    passwords = var.other ? null : ["simulated-password-0001"] # AuthenticationMode.Passwords
  }
}
