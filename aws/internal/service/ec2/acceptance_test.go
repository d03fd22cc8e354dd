package ec2_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func readConfig(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join(acctest.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// withoutOutputs is for import steps: terraform-plugin-testing cannot read the null outputs of a partial state.
func withoutOutputs(text string) string {
	resources, _, _ := strings.Cut(text, "\noutput ")
	return resources
}

// importAll imports each instance, and compares it with the state that the last step left.
func importAll(last resource.TestStep, addresses ...string) []resource.TestStep {
	var steps []resource.TestStep
	for _, address := range addresses {
		steps = append(steps, resource.TestStep{
			ConfigVariables: last.ConfigVariables,
			ResourceName:    address, ImportState: true, ImportStateVerify: true,
			ImportStateVerifyIgnore: []string{"apply_immediately", "auth_token", "availability_zones", "preferred_cache_cluster_azs", "ingress", "egress"},
			ImportStateIdFunc: func(state *terraform.State) (string, error) {
				return acctest.ImportIDOf(state.RootModule().Resources[strings.NewReplacer("[", ".", "]", "").Replace(address)]), nil
			},
		})
	}
	return steps
}

// TestAccNetwork takes every EC2 type through create, update, import and destroy. make interop runs it on moto too.
func TestAccNetwork(t *testing.T) {
	network := readConfig(t, "aws/interop/testdata/network/main.tf")
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		// The sweeper goes by these names.
		text := strings.NewReplacer("{ Stage =", `{ Name = "`+cli.Name+`", Stage =`, "/cache/slow-", cli.Name).Replace(network)
		updated := resource.TestStep{
			Config:          text,
			ConfigVariables: config.Variables{"updated": config.BoolVariable(true)},
			Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttr("aws_vpc.this", "enable_dns_hostnames", "true"),
				resource.TestCheckTypeSetElemAttr("aws_security_group.inline", "ingress.*.cidr_blocks.*", "10.0.3.0/24"),
				resource.TestCheckResourceAttr("aws_vpc_security_group_ingress_rule.this", "to_port", "200"),
			),
		}
		return append([]resource.TestStep{{Config: text, Check: resource.ComposeTestCheckFunc(
			resource.TestCheckResourceAttrPair("data.aws_vpc.this", "main_route_table_id", "aws_vpc.this", "main_route_table_id"),
			resource.TestCheckResourceAttrPair("data.aws_subnet.this", "arn", "aws_subnet.this", "arn"),
			resource.TestCheckResourceAttrPair("data.aws_subnets.this", "ids.0", "aws_subnet.this", "id"),
			resource.TestCheckResourceAttrPair("data.aws_caller_identity.this", "account_id", "aws_vpc.this", "owner_id"),
			resource.TestCheckResourceAttr("aws_security_group.inline", "egress.#", "1"),
		)}, updated}, importAll(updated, "aws_vpc.this", "aws_subnet.this", "aws_security_group.inline", "aws_security_group_rule.source",
			"aws_vpc_security_group_egress_rule.this")...)
	})
}

func TestAccScaleStack(t *testing.T) {
	text := readConfig(t, "examples/stacks/scale/main.tf")
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		name := config.StringVariable(cli.Name)
		made := resource.TestStep{Config: text, ConfigVariables: config.Variables{"name": name}}
		grown := resource.TestStep{
			Config:            text,
			ConfigVariables:   config.Variables{"name": name, "number_cache_clusters": config.IntegerVariable(4)},
			ConfigStateChecks: []statecheck.StateCheck{statecheck.ExpectKnownOutputValue("member_clusters", knownvalue.SetSizeExact(4))},
		}
		bare := resource.TestStep{Config: withoutOutputs(text), ConfigVariables: grown.ConfigVariables}
		return append([]resource.TestStep{made, grown, bare},
			importAll(bare, "aws_vpc.this", "aws_subnet.this[1]", "aws_elasticache_subnet_group.this", "aws_elasticache_replication_group.this")...)
	})
}

func TestAccSecureStack(t *testing.T) {
	text := readConfig(t, "examples/stacks/secure/main.tf")
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		made := resource.TestStep{
			Config: withoutOutputs(text),
			ConfigVariables: config.Variables{
				"name":       config.StringVariable(cli.Name),
				"auth_token": config.StringVariable("sixteen-characters-or-more"),
			},
			Check: resource.TestCheckResourceAttr("aws_elasticache_replication_group.this", "member_clusters.#", "3"),
		}
		return append([]resource.TestStep{made}, importAll(made, "aws_security_group.cache", "aws_security_group_rule.from_client[1]",
			"aws_cloudwatch_log_group.slow", "aws_elasticache_replication_group.this")...)
	})
}
