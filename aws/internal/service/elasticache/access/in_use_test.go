package access_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func cachesOnTeam(engine, version string) map[string]string {
	return map[string]string{
		"serverless cache": fmt.Sprintf(`resource "aws_elasticache_serverless_cache" "app" {
			name                 = "app"
			engine               = %q
			major_engine_version = "7"
			user_group_id        = aws_elasticache_user_group.team.id
		}`, engine),
		"replication group": fmt.Sprintf(`resource "aws_elasticache_replication_group" "app" {
			replication_group_id       = "app"
			description                = "App"
			node_type                  = "cache.t4g.micro"
			engine                     = %q
			engine_version             = %q
			transit_encryption_enabled = true
			user_group_ids             = [aws_elasticache_user_group.team.id]
		}`, engine, version),
	}
}

func TestValkeyUserGroupHoldsItsCacheAndIsHeldByIt(t *testing.T) {
	for noun, cache := range cachesOnTeam("valkey", "7.2") {
		acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
			team := teamConfig("valkey", `[]`)
			tf.Apply(team + cache)
			tf.Plan(team+cachesOnTeam("redis", "7.1")[noun], acctest.Fails(`user group "team", which is for Valkey only`))

			tf.Forget("aws_elasticache_serverless_cache.app")
			tf.Forget("aws_elasticache_replication_group.app")
			tf.Destroy(acctest.Fails("in use by the "+noun+` "app"`, "Detach it")).WantAtOnce()
		})
	}
}

func TestCLIDefaultUserGetsANewID(t *testing.T) {
	stack := func(lines ...string) string {
		return appUserConfig(append(lines, withPasswordA)...) + teamConfig("redis", `[aws_elasticache_user.app.id]`)
	}
	const named = `user_name = "default"`
	acctest.RunCLIOnSimulator(t,
		resource.TestStep{Config: stack(named)},
		resource.TestStep{Config: stack(`user_name = "other"`), PlanOnly: true, ExpectError: regexp.MustCompile(`replaces its default user`)},
		resource.TestStep{Config: stack(named, `user_id = "next"`), ExpectError: regexp.MustCompile(`is the default user of team`)},
		resource.TestStep{Config: stack(named, `user_id = "next"`, "lifecycle { create_before_destroy = true }")},
	)
}
