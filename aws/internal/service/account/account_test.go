package account_test

import (
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func TestWhoAndWhere(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(`
			data "aws_caller_identity" "this" {}
			data "aws_partition" "this" {}
			data "aws_region" "this" {}
			data "aws_region" "named" { region = "eu-west-1" }
			data "aws_region" "by_endpoint" { endpoint = "ec2.eu-west-2.amazonaws.com" }`)
		tf.State("data.aws_caller_identity.this").Want("id", "123456789012").Want("account_id", "123456789012")
		tf.State("data.aws_partition.this").Want("partition", "aws").Want("reverse_dns_prefix", "com.amazonaws")
		tf.State("data.aws_region.this").Want("name", "us-east-1").Want("endpoint", "ec2.us-east-1.amazonaws.com")
		tf.State("data.aws_region.named").Want("description", "Europe (Ireland)")
		tf.State("data.aws_region.by_endpoint").Want("region", "eu-west-2")

		tf.Plan(`data "aws_region" "this" { region = "eu-nowhere-1" }`, acctest.Fails("not a known AWS region"))
		tf.Plan(`data "aws_region" "this" { name = "eu-west-1" }`, acctest.Warns("Use region instead"))
		tf.Plan(`data "aws_region" "this" { endpoint = "example.com" }`, acctest.Fails("is not that of EC2"))
	})
}

func TestAnotherPartition(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(`
			provider "aws" { region = "cn-north-1" }
			data "aws_partition" "this" {}`)
		tf.State("data.aws_partition.this").Want("id", "aws-cn").Want("dns_suffix", "amazonaws.com.cn").Want("reverse_dns_prefix", "cn.com.amazonaws")
	})
}
