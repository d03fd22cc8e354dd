terraform {
  required_providers {
    aws = {
      source = "terraform.local/local/elasticache"
    }
  }
}

provider "aws" {
  region = "us-east-1"

  default_tags {
    tags = {
      team = "platform"
    }
  }
}
