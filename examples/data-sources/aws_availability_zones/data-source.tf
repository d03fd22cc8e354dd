# The ordinary zones, without Local Zones.
data "aws_availability_zones" "example" {
  state = "available"

  filter {
    name   = "opt-in-status"
    values = ["opt-in-not-required"]
  }
}
