package parameter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func wantGroups(t *testing.T, tf *acctest.Terraform, want int) {
	t.Helper()
	all := tf.Sim.Region(acctest.Region).Objects()
	if groups := slices.DeleteFunc(all, func(object string) bool { return !strings.HasPrefix(object, "parametergroup") }); len(groups) != want {
		t.Errorf("AWS holds %v, want %d groups", groups, want)
	}
}

func TestNewFamilyUnderTheSameNameFailsInThePlan(t *testing.T) {
	for _, lifecycle := range []string{"", createFirst} {
		for _, reference := range []string{onTuned, "parameter_group_name = " + tunedGroup + ".id"} {
			acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
				tf.Apply(tunedConfig("redis6.x", nil, lifecycle) + appConfig("app", "6.2", reference))
				upgraded := appConfig("app", "7.1", reference, now)
				tf.Plan(tunedConfig("redis7", nil, lifecycle)+upgraded, acctest.MayReplace(tunedGroup), acctest.Fails("name_prefix", "create_before_destroy"))
				tf.Apply(tunedConfig("redis7", nil, prefixed, createFirst)+upgraded, acctest.Replaces(tunedGroup))
			})
		}
	}
}

func TestNameThatTheOldFamilyHoldsIsNotForImport(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis6.x", nil, createFirst))
		refused := tf.Apply(tunedConfig("redis7", nil, createFirst), acctest.Replaces(tunedGroup), acctest.Fails("has the family redis6.x", "name_prefix"))
		if refused.Errors.Contain("import") {
			t.Error(refused.Errors)
		}
	})
}

func TestPrefixedGroupThatDoesNotFitFailsInThePlan(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		stack := func(family string, set values, version string, lines ...string) string {
			return tunedConfig(family, set, prefixed, createFirst) + appConfig("app", version, append(lines, onTuned, now)...)
		}
		const clustered = `cluster_mode = "enabled"`
		tf.Apply(stack("redis6.x", nil, "6.2", "num_cache_clusters = 2"))
		for want, config := range map[string]string{
			"which is not for redis 6.2":  stack("redis7", nil, "6.2"),
			"which is not for redis 7.1":  stack("valkey8", nil, "7.1"),
			"databases = 16":              stack("redis7", values{"databases": "4"}, "7.1"),
			"lacks cluster-enabled = yes": stack("redis7", nil, "7.1", clustered),
			"apply the upgrade first":     stack("redis7", values{"cluster-enabled": "yes"}, "7.1", clustered),
		} {
			tf.Plan(config, acctest.MayReplace(tunedGroup), acctest.Fails(want))
		}
	})
}

func TestPrefixWithoutCreatingFirstFailsAtOnce(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis6.x", nil, prefixed) + appConfig("app", "6.2", onTuned))
		tf.Apply(tunedConfig("redis7", nil, prefixed)+appConfig("app", "7.1", onTuned, now), acctest.Replaces(tunedGroup),
			acctest.Warns("With create_before_destroy"), acctest.Fails(`in use by the replication group "app"`, "create_before_destroy")).WantAtOnce()
	})
}

// exampleWithCache is the manual's example, for a Valkey of a major version.
func exampleWithCache(t *testing.T, id string, major int) string {
	example, err := os.ReadFile(filepath.Join(acctest.Root(), "examples/resources/aws_elasticache_parameter_group/resource.tf"))
	acctest.MustSucceed(t, err)
	group := strings.NewReplacer("valkey8", fmt.Sprint("valkey", major), `"sessions-"`, fmt.Sprintf(`"%s-"`, id)).Replace(string(example))
	version := map[int]string{7: "7.2", 8: "8.0", 9: "9.0"}[major]
	return group + appConfig(id, version, `engine = "valkey"`, "parameter_group_name = aws_elasticache_parameter_group.sessions.name")
}

func TestQueuedUpgradeLeavesTheOldGroupUntilItIsFree(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		upgradeTo := func(major int) {
			tf.Apply(exampleWithCache(t, "app", major), acctest.Replaces("aws_elasticache_parameter_group.sessions"),
				acctest.Warns("stays in AWS", "when its successor is next replaced", "delete-cache-parameter-group"),
				acctest.ImportMayDiffer(app, "parameter_group_name"))
			wantGroups(t, tf, 2)
			acctest.MustSucceed(t, tf.Sim.Region(acctest.Region).MaintenanceWindow("app"))
			tf.Sim.Settle()
			tf.Apply(exampleWithCache(t, "app", major)).WantEmpty()
			tf.State(app).Want("pending_changes", values{}).Want("engine_version", fmt.Sprint(major, ".0"))
		}
		tf.Apply(exampleWithCache(t, "app", 7))
		upgradeTo(8)
		upgradeTo(9)
		tf.Destroy()
		wantGroups(t, tf, 0)
	})
}

func TestDestroyOfAGroupThatAQueuedUpgradeHoldsSaysSo(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		next := strings.NewReplacer(`"tuned"`, `"next"`, "Tuned", "next").Replace(tunedConfig("redis7", nil))
		tf.Apply(tunedConfig("redis6.x", nil) + next + appConfig("app", "6.2", onTuned))
		queued := appConfig("app", "7.1", `parameter_group_name = "next"`)
		tf.Apply(tunedConfig("redis6.x", nil)+next+queued, acctest.ImportMayDiffer(app, "parameter_group_name"))
		tf.Apply(next+queued, acctest.Fails("until the upgrade", "Apply again after that")).WantAtOnce()
		if refused := tf.Apply(tunedConfig("redis6.x", nil)+queued, acctest.Fails(`queued for the replication group "app"`)); refused.Elapsed.Minutes() > 2 {
			t.Errorf("it took %s", refused.Elapsed)
		}
	})
}

func TestAccQueuedUpgradeWithTheExample(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		return []resource.TestStep{
			{Config: exampleWithCache(cli.T, cli.Name, 7)},
			{Config: exampleWithCache(cli.T, cli.Name, 8), Check: resource.TestCheckResourceAttr(app, "pending_changes.engine_version", "8.0")},
		}
	})
}

func TestAccNewFamilyUnderTheSameName(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		stack := func(family, version string) string {
			return tunedConfig(family, nil, fmt.Sprintf("name = %q", cli.Name)) + appConfig(cli.Name, version, onTuned)
		}
		return []resource.TestStep{
			{Config: stack("redis6.x", "6.2")},
			{Config: stack("redis7", "7.1"), PlanOnly: true, ExpectError: inError("Give the group name_prefix")},
			{Config: stack("redis6.x", "6.2"), PlanOnly: true},
		}
	})
}
