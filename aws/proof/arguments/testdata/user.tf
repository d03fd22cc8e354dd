resource "aws_elasticache_user" "test" {
  user_id       = var.other ? "other" : "test"                                              # UserId
  user_name     = var.other ? "two" : "one"                                                 # UserName
  engine        = var.other ? "valkey" : "redis"                                            # Engine
  access_string = var.other ? "on ~app:* -@all +@read" : "on ~* +@all"                      # AccessString
  passwords     = ["simulated-password-0000", "simulated-password-000${var.other ? 2 : 1}"] # Passwords
  region        = var.region ? "us-west-2" : "us-east-1"
  tags          = { Stage = var.other ? "two" : "one", Team = "web" } # Tags.Value
  tags_all      = { Stage = var.other ? "four" : "three" }
}
