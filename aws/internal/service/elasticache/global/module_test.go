package global_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// module feeds the datastore and both members from one set of variables, as terraform-aws-modules/elasticache does.
type module struct{ name, secondRegion, engine, version, family, nodeType string }

func (m module) String() string {
	const shared = `engine = local.engine
		engine_version       = local.version
		parameter_group_name = aws_elasticache_parameter_group.own.id`
	return fmt.Sprintf(`
	locals {
		engine    = %[3]q
		version   = %[4]q
		node_type = %[6]q
	}
	resource "aws_elasticache_parameter_group" "own" {
		name   = "%[1]s-%[8]s"
		family = %[5]q
		lifecycle { create_before_destroy = true }
	}
	resource "aws_elasticache_replication_group" "east" {
		replication_group_id = "%[1]s-e"
		description          = "East"
		node_type            = local.node_type
		%[7]s
	}
	resource "aws_elasticache_global_replication_group" "test" {
		global_replication_group_id_suffix = %[1]q
		primary_replication_group_id       = aws_elasticache_replication_group.east.id
		cache_node_type                    = local.node_type
		%[7]s
	}
	resource "aws_elasticache_replication_group" "west" {
		region                      = %[2]q
		replication_group_id        = "%[1]s-w"
		description                 = "West"
		global_replication_group_id = aws_elasticache_global_replication_group.test.global_replication_group_id
		node_type                   = local.node_type
		%[7]s
	}
	`, m.name, m.secondRegion, m.engine, m.version, m.family, m.nodeType, shared, strings.ReplaceAll(m.family, ".", "-"))
}

// moduleYear is the first configuration, a resize, a minor upgrade, a major one, and the move to Valkey.
func moduleYear(name, secondRegion string) []module {
	return []module{
		{name, secondRegion, "redis", "6.0", "redis6.x", "cache.r6g.large"},
		{name, secondRegion, "redis", "6.0", "redis6.x", "cache.r6g.xlarge"},
		{name, secondRegion, "redis", "6.2", "redis6.x", "cache.r6g.xlarge"},
		{name, secondRegion, "redis", "7.1", "redis7", "cache.r6g.xlarge"},
		{name, secondRegion, "valkey", "8.0", "valkey8", "cache.r6g.xlarge"},
	}
}

const ownGroup = "aws_elasticache_parameter_group.own"

func applyFirst(tf *acctest.Terraform, m module) {
	tf.Apply(m.String(), acctest.MayWarn("has no effect", "is used only by an upgrade"))
	tf.Refresh()
}

func TestOneVariableChangesADatastoreInOneApply(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		year := moduleYear("shop", westRegion)
		applyFirst(tf, year[0])
		for _, m := range year[1:] {
			applied := tf.Apply(m.String(), acctest.MayReplace(ownGroup), acctest.Warns("follows the same edit"), acctest.MayWarn("is not known yet"))
			applied.WantAction(eastAddress, acctest.NoOp).WantAction(westAddress, acctest.NoOp)
			for _, warning := range applied.Warnings {
				if warning.Address == westAddress {
					t.Errorf("the secondary, which sees the datastore's plan, warns: %s", warning.Text)
				}
			}
			tf.Plan(m.String()).WantEmpty() // and with no warning
			tf.Refresh()
			for _, member := range []string{eastAddress, westAddress} {
				tf.State(member).Want("engine", m.engine).Want("engine_version", m.version).Want("node_type", m.nodeType)
			}
		}
		tf.Destroy()
	})
}

func TestDatastoreUpgradeIsHeldToItsParameterGroup(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		m := moduleYear("shop", westRegion)[0]
		applyFirst(tf, m)
		m.version = "7.1"
		ofPrimary := acctest.MayWarn("follows the same edit", "is not known yet")
		tf.Plan(m.String(), ofPrimary, acctest.Fails("is of the family redis6.x"))
		m.family = "valkey7"
		tf.Plan(m.String(), ofPrimary, acctest.MayReplace(ownGroup), acctest.Fails("is of the family valkey7"))
	})
}

func TestDatastoreWarnsOfANodeTypeThatIsNotOffered(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		tf.Plan(datastore{global: `cache_node_type = "cache.t4g.medium"`}.String(), acctest.Warns("cache.t4g.medium is not one that AWS offers"))
	})
}

func TestAccOneVariableChangesADatastore(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) (steps []resource.TestStep) {
		for _, m := range moduleYear(cli.Name, cli.OtherRegion()) {
			steps = append(steps, resource.TestStep{Config: m.String(), Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttr(globalAddress, "cache_node_type", m.nodeType),
				resource.TestMatchResourceAttr(globalAddress, "engine_version_actual", regexp.MustCompile("^"+m.version)),
			)})
		}
		return steps
	})
}
