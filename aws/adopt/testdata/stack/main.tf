terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = ">= 5.93" }
  }
}

variable "tags" {
  default = { team = "platform" }
}

provider "aws" {
  region = "us-east-2"
}

provider "aws" {
  alias  = "west"
  region = "us-west-2"

  dynamic "default_tags" {
    for_each = [var.tags]
    content {
      tags = default_tags.value
    }
  }
}

provider "aws" {
  alias  = "europe"
  region = "eu-west-1"
}

resource "aws_elasticache_subnet_group" "root" {
  provider   = aws.europe
  name       = "root"
  subnet_ids = ["subnet-0000000a"]
}

module "inherits" {
  source = "PACKAGE//modules/subnets"
  name   = "inherits"
}

module "west" {
  source    = "./modules/service"
  for_each  = toset(["a", "b"])
  providers = { aws = aws.west }
  name      = "west-${each.key}"
}

module "europe" {
  source    = "./modules/service"
  providers = { aws = aws.europe }
  name      = "europe"
}

output "arns" {
  value = concat([module.europe.arns], values(module.west)[*].arns)
}
