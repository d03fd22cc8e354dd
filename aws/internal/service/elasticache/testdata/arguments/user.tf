resource "aws_elasticache_user" "test" {
  user_id       = "test"                                               # UserId
  user_name     = var.other ? "two" : "one"                            # UserName
  engine        = var.other ? "redis" : "valkey"                       # Engine
  access_string = var.other ? "on ~app:* -@all +@read" : "on ~* +@all" # AccessString
  passwords     = ["simulated-password-0001"]                          # Passwords
  tags          = { Stage = var.other ? "two" : "one" }                # Tags.Value
}
