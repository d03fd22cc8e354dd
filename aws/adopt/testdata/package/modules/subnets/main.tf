terraform {
  required_providers {
    amazon = { source = "hashicorp/aws", version = ">= 5.93" }
  }
}

variable "name" {}

resource "aws_elasticache_subnet_group" "this" {
  provider   = amazon
  name       = var.name
  subnet_ids = ["subnet-0000000a", "subnet-0000000b"]
}

output "name" {
  value = aws_elasticache_subnet_group.this.name
}
