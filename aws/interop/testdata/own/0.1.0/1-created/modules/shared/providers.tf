terraform {
  required_providers {
    aws = { source = "terraform.local/local/elasticache" }
  }
}
