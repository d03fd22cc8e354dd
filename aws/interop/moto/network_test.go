//go:build interop

package moto_test

import (
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

const cacheInAWholeVPC = `
terraform {
  required_providers {
    elasticache = { source = "` + runner.Source + `" }
  }
}

resource "aws_vpc" "this" { cidr_block = "10.0.0.0/16" }
resource "aws_internet_gateway" "this" { vpc_id = aws_vpc.this.id }
resource "aws_security_group" "this" { vpc_id = aws_vpc.this.id }

resource "aws_route_table" "this" {
  vpc_id = aws_vpc.this.id
  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.this.id
  }
}

resource "aws_subnet" "this" {
  vpc_id            = aws_route_table.this.vpc_id
  cidr_block        = "10.0.1.0/24"
  availability_zone = "us-east-1e"
}

resource "aws_elasticache_subnet_group" "this" {
  provider   = elasticache
  name       = "cache"
  subnet_ids = [aws_subnet.this.id]
}

resource "aws_elasticache_cluster" "this" {
  provider           = elasticache
  cluster_id         = "cache"
  engine             = "memcached"
  node_type          = "cache.t4g.small"
  num_cache_nodes    = 1
  subnet_group_name  = aws_elasticache_subnet_group.this.name
  security_group_ids = [aws_security_group.this.id]
}

output "placed" {
  value = "${aws_elasticache_subnet_group.this.vpc_id == aws_vpc.this.id} in ${aws_elasticache_cluster.this.availability_zone}"
}
`

// This is the set-up that the simulator's guide shows.
func TestInteropMotoHoldsTheNetwork(t *testing.T) {
	acctest.NeedCLI(t)
	moto := "http://" + startMoto(t)
	theirs := runner.Provider{Source: "registry.terraform.io/hashicorp/aws", Binary: acctest.Program(t, "terraform-provider-aws-6.46.0")}
	ours := acctest.BuiltProvider(t)
	ours.Version = "" // neither needs init
	w := acctest.NewWorkdir(t, "terraform", simulator.New(simulator.Options{EC2Endpoint: moto}), ours, theirs)
	w.Write("main.tf", cacheInAWholeVPC)

	apply := w.CLI.Command(t.Context(), "apply", "-auto-approve")
	apply.Env = append(apply.Env, "AWS_ENDPOINT_URL="+moto, "AWS_ENDPOINT_URL_ELASTICACHE="+w.Endpoint)
	if output, err := apply.CombinedOutput(); err != nil || !strings.Contains(string(output), `placed = "true in us-east-1e"`) {
		t.Fatalf("%v\n%s", err, output)
	}
}
