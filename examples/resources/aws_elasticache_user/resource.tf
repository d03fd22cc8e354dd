# To rotate with no downtime: add the new password as second_password_wo and raise
# the version; move the clients over; then keep only the new one and raise it again.
# Take real passwords from an ephemeral variable or resource.
resource "aws_elasticache_user" "app" {
  user_id       = "app"
  user_name     = "app"
  engine        = "valkey"
  access_string = "on ~app:* +@read +@write"

  passwords_wo         = "the-outgoing-password"
  second_password_wo   = "the-incoming-password"
  passwords_wo_version = 2
}

resource "aws_elasticache_user" "reports" {
  user_id       = "reports"
  user_name     = "reports"
  engine        = "valkey"
  access_string = "on ~* +@read"

  authentication_mode {
    type = "iam"
  }
}
