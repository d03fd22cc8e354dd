package sweep_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/session"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/acctest/sweep"
)

func TestSweepTheAccount(t *testing.T) {
	// terraform-plugin-testing declares the flag.
	regions := flag.Lookup("sweep").Value.String()
	if regions == "" {
		t.Skip("no -sweep=REGION")
	}
	if !acctest.RealAWS() {
		t.Fatal("sweeping deletes from your account: set TEST_REAL_AWS=1 to allow that")
	}
	for region := range strings.SplitSeq(regions, ",") {
		account, err := session.NewSessionWithOptions(session.Options{
			Config:            *aws.NewConfig().WithRegion(strings.TrimSpace(region)).WithEndpoint(os.Getenv("AWS_ENDPOINT_URL")),
			SharedConfigState: session.SharedConfigEnable,
		})
		if err == nil {
			err = sweep.Region(t.Context(), account, acctest.NamePrefix)
		}
		if err != nil {
			t.Errorf("%s: %v", region, err)
		}
	}
}

const stack = `
resource "aws_vpc" "%[1]s" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "%[1]s" }
}
resource "aws_subnet" "%[1]s" {
  vpc_id     = aws_vpc.%[1]s.id
  cidr_block = "10.0.1.0/24"
}
resource "aws_security_group" "%[1]s" {
  name   = "cache"
  vpc_id = aws_vpc.%[1]s.id
}
resource "aws_cloudwatch_log_group" "%[1]s" {
  name = "/elasticache/%[1]s/slow-log"
}
resource "aws_elasticache_subnet_group" "%[1]s" {
  name       = "%[1]s"
  subnet_ids = [aws_subnet.%[1]s.id]
}
resource "aws_elasticache_parameter_group" "%[1]s" {
  name   = "%[1]s"
  family = "memcached1.6"
}
resource "aws_elasticache_cluster" "%[1]s" {
  cluster_id           = "%[1]s-cluster"
  engine               = "memcached"
  node_type            = "cache.t4g.small"
  num_cache_nodes      = 1
  parameter_group_name = aws_elasticache_parameter_group.%[1]s.name
  subnet_group_name    = aws_elasticache_subnet_group.%[1]s.name
  security_group_ids   = [aws_security_group.%[1]s.id]
}
resource "aws_elasticache_replication_group" "%[1]s" {
  replication_group_id       = "%[1]s"
  description                = "primary"
  node_type                  = "cache.m6g.large"
  num_cache_clusters         = 2
  automatic_failover_enabled = true
}
resource "aws_elasticache_snapshot" "%[1]s" {
  name                 = "%[1]s"
  replication_group_id = aws_elasticache_replication_group.%[1]s.id
}
resource "aws_elasticache_global_replication_group" "%[1]s" {
  global_replication_group_id_suffix = "%[1]s"
  primary_replication_group_id       = aws_elasticache_replication_group.%[1]s.id
  depends_on                         = [aws_elasticache_snapshot.%[1]s]
}
resource "aws_elasticache_replication_group" "%[1]s-secondary" {
  region                      = "us-west-2"
  replication_group_id        = "%[1]s"
  description                 = "secondary"
  global_replication_group_id = aws_elasticache_global_replication_group.%[1]s.id
}
resource "aws_elasticache_user" "%[1]s" {
  user_id       = "%[1]s"
  user_name     = "app"
  engine        = "valkey"
  access_string = "on ~* +@all"
  passwords     = ["a-password-0123456789"]
}
resource "aws_elasticache_user_group" "%[1]s" {
  user_group_id = "%[1]s"
  engine        = "valkey"
  user_ids      = [aws_elasticache_user.%[1]s.id]
}
resource "aws_elasticache_serverless_cache" "%[1]s" {
  name          = "%[1]s"
  engine        = "valkey"
  user_group_id = aws_elasticache_user_group.%[1]s.id
}
resource "aws_elasticache_serverless_cache_snapshot" "%[1]s" {
  name                  = "%[1]s"
  serverless_cache_name = aws_elasticache_serverless_cache.%[1]s.name
}
`

func TestSweepRemovesOnlyWhatTestsMade(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(fmt.Sprintf(stack, acctest.NamePrefix+"left")+fmt.Sprintf(stack, "production"), acctest.MayWarnOfEdits())
		want := slices.DeleteFunc(tf.Addresses(), func(address string) bool { return strings.Contains(address, acctest.NamePrefix) })
		for _, region := range []string{acctest.Region, "us-west-2"} {
			if err := sweep.Region(t.Context(), tf.Session(region), acctest.NamePrefix); err != nil {
				t.Fatal(err)
			}
		}
		tf.Refresh(acctest.MayWarnOfEdits())
		if got := tf.Addresses(); !slices.Equal(got, want) {
			t.Errorf("left %v, want %v", got, want)
		}
	})
}
