resource "aws_elasticache_serverless_cache" "test" {
  name                 = "test"
  engine               = "valkey"
  major_engine_version = var.other ? "8" : "7" # MajorEngineVersion
  region               = var.region ? "us-west-2" : "us-east-1"
  tags_all             = { Stage = var.other ? "four" : "three" }
}
