terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
  
}

provider "aws" {
  alias  = "west"
  region = "us-west-2"
  
}
