terraform {
  required_providers {
    aws = { source = "terraform.local/local/elasticache" }
  }
}

provider "aws" {
  region = "us-east-1"
  
}

provider "aws" {
  alias  = "west"
  region = "us-west-2"
  
}
