terraform import aws_vpc.example vpc-0123456789abcdef0
