resource "aws_security_group" "example" {
  name_prefix = "cache-"
  description = "Who may reach the cache"

  ingress {
    description = "The application subnets"
    protocol    = "tcp"
    from_port   = 6379
    to_port     = 6379
    cidr_blocks = ["10.0.0.0/24", "10.0.1.0/24"]
  }
}
