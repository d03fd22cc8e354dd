package parameter_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	readCatalogue = "DescribeEngineDefaultParameters"
	app           = "aws_elasticache_replication_group.app"
	prefixed      = `name_prefix = "tuned-"`
	now           = "apply_immediately = true"
	onTuned       = "parameter_group_name = " + tunedGroup + ".name"
)

type values = map[string]string

func deny(tf *acctest.Terraform, action string) {
	tf.Sim.Inject(simulator.Fault{Action: action, Count: 1000, Code: "AccessDenied", Status: 403})
}

func appConfig(id, version string, lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_replication_group" "app" {
		replication_group_id = %q
		description          = "App"
		node_type            = "cache.t4g.small"
		engine_version       = %q
		%s
	}
	`, id, version, strings.Join(lines, "\n"))
}

// inError matches a text however the CLI wraps it.
func inError(text string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(text), " ", `\s+`))
}

func TestParametersAreHeldToTheCatalogue(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		for range 2 { // for a create, and for an update
			for want, wrong := range map[string]values{
				"The nearest is maxmemory-policy":          {"maxmemory_polcy": "allkeys-lru"},
				"The nearest is hash-max-listpack-entries": {"hash-max-ziplist-entries": "9"},
				`cannot be "lru" in the family redis7`:     {"maxmemory-policy": "lru"},
				"which allows: 0-100":                      {"reserved-memory-percent": "101"},
				"appendonly cannot be modified":            {"appendonly": "no"},
			} {
				tf.Plan(tunedConfig("redis7", wrong), acctest.Fails(want))
			}
			const open = "parameter {\nname = %q\nvalue = unknown(\"7\")\n}"
			tf.Plan(tunedConfig("redis7", nil, fmt.Sprintf(open, "timeot")), acctest.Fails("The nearest is timeout"))
			tf.Plan(tunedConfig("redis7", values{"activedefrag": "on"}, fmt.Sprintf(open, "timeout")), acctest.Fails(`cannot be "on"`))
			tf.Apply(tunedConfig("redis7", values{"reserved-memory": "9", "rename-commands": "KEYS blocked", "slowlog-log-slower-than": "-1"}))
		}
	})
}

func TestEveryDefaultThatCanBeSetPassesThePlan(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, family := range []string{"memcached1.6", "redis2.8", "redis6.x", "valkey8"} {
			defaults := values{}
			for _, p := range liveParameters(t, tf, &sdk.DescribeCacheParametersInput{CacheParameterGroupName: aws.String("default." + family)}) {
				if *p.IsModifiable && !strings.HasPrefix(*p.ParameterName, "simulated") {
					defaults[*p.ParameterName] = aws.StringValue(p.ParameterValue)
				}
			}
			tf.Plan(tunedConfig(family, defaults)).WantAction(tunedGroup, acctest.Create)
		}
	})
}

func TestCatalogueIsReadOnceAndOnlyForAChange(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		several := func(timeout string, lines ...string) string {
			return tunedConfig("redis7", values{"timeout": timeout}, append(lines, `name = "tuned-${count.index}"`, "count = 5")...)
		}
		tf.Apply(several("1"))
		const pages = 4
		for config, want := range map[string]int{several("1"): 0, several("1", `tags = { a = "b" }`): 0, several("2"): pages} {
			if made, _ := tf.Plan(config).CallsTo(readCatalogue); made != want {
				t.Errorf("%d calls, want %d, for %s", made, want, config)
			}
		}
	})
}

func TestRebootIsNamedAlikeWhoeverMayReadTheCatalogue(t *testing.T) {
	for _, deniedInPlan := range []bool{true, false} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(tunedConfig("memcached1.6", nil))
			if deniedInPlan {
				deny(tf, readCatalogue)
			}
			unchecked := acctest.MayWarn("No parameter is checked")
			saved := tf.Plan(tunedConfig("memcached1.6", values{"chunk_size": "40", "config_max": "20"}),
				unchecked, acctest.Warns("take up chunk_size only after a reboot"))
			tf.Sim.ClearFaults()
			if !deniedInPlan {
				deny(tf, readCatalogue)
			}
			if impacts := tf.Impacts(tf.ApplySaved(saved, unchecked), tunedGroup); !slices.Equal(impacts, []string{"needs-reboot"}) {
				t.Errorf("the impacts are %v", impacts)
			}
		})
	}
}

func TestReplacementIsHeldToTheNewFamily(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		ziplist := values{"hash-max-ziplist-entries": "9"}
		tf.Apply(tunedConfig("redis6.x", ziplist))
		tf.Plan(tunedConfig("redis7", ziplist), acctest.Fails("does not exist in the family redis7"))
		tf.Plan(tunedConfig("redis8", nil), acctest.Fails(`"redis8" is not one that AWS has`, "It was not deleted"))

		deny(tf, readCatalogue)
		saved := tf.Plan(tunedConfig("redis8", nil), acctest.Replaces(tunedGroup))
		tf.Sim.ClearFaults()
		tf.ApplySaved(saved, acctest.Replaces(tunedGroup), acctest.Fails("It was not deleted")).WantWrites()
	})
}

func TestClusterEnabledDoesNotChangeUnderACache(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		clustered, inUse := tunedConfig("redis7", values{"cluster-enabled": "yes"}), acctest.Warns(`in use by the replication group "app"`)
		tf.Apply(tunedConfig("redis7", nil) + appConfig("app", "7.1", onTuned))
		tf.Plan(clustered+appConfig("app", "7.1", onTuned), inUse, acctest.Fails("changes cluster-enabled", "new name"))
		// A cache that goes first is no obstacle.
		tf.Apply(clustered+appConfig("next", "7.1", onTuned, `cluster_mode = "enabled"`), inUse, acctest.Replaces(app))
	})
}

func TestMoveToAnotherGroupIsChecked(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, cache := range []func(line string) string{
			func(line string) string { return appConfig("app", "7.1", line) },
			func(line string) string {
				return fmt.Sprintf("resource \"aws_elasticache_cluster\" \"app\" {\ncluster_id = \"lone\"\nengine = \"redis\"\n"+
					"engine_version = \"7.1\"\nnode_type = \"cache.t4g.small\"\n%s\n}\n", line)
			},
		} {
			tf.Apply(cache(""))
			for want, group := range map[string]string{
				"is of the family redis6.x":         tunedConfig("redis6.x", nil),
				"has cluster-enabled = yes":         tunedConfig("redis7", values{"cluster-enabled": "yes"}),
				"Give the new group databases = 16": tunedConfig("redis7", values{"databases": "32"}),
			} {
				tf.Plan(group+cache(onTuned), acctest.Fails(want)) // as the plan has it
				tf.Apply(group+cache(""), acctest.MayReplace(tunedGroup))
				tf.Plan(group+cache(onTuned), acctest.Fails(want)) // as AWS has it
				tf.Apply(cache(""))
			}
			tf.Plan(cache(`parameter_group_name = "typo"`), acctest.Warns(`"typo" does not exist yet`))
			tf.Apply(tunedConfig("redis7", values{"activerehashing": "no"})+cache(onTuned), acctest.Warns("take up activerehashing only after"))
			tf.Destroy()
		}
	})
}

func TestTaintedCacheTakesAnyGroup(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis6.x", nil) + appConfig("app", "6.2", onTuned))
		tf.Taint(app)
		tf.Apply(tunedConfig("redis7", values{"databases": "32"})+appConfig("app", "7.1", onTuned), acctest.Replaces(tunedGroup))
	})
}

func TestMoveGoesOnIfTheGroupCannotBeRead(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis7", nil) + appConfig("app", "7.1"))
		tf.Forget(tunedGroup)
		deny(tf, "DescribeCacheParameterGroups")
		tf.Apply(appConfig("app", "7.1", `parameter_group_name = "tuned"`)).WantWrites("ModifyReplicationGroup")
	})
}

func TestAccParametersAreCheckedInThePlan(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		named := fmt.Sprintf("name = %q", cli.Name)
		return []resource.TestStep{
			{Config: tunedConfig("valkey8", values{"timeot": "60"}, named), PlanOnly: true, ExpectError: inError("The nearest is timeout")},
			{Config: tunedConfig("valkey8", values{"timeout": "60"}, named)},
			{
				Config: tunedConfig("valkey8", values{"timeout": "60", "activerehashing": "no"}, named),
				Check:  resource.TestCheckTypeSetElemAttr(tunedGroup, "change_impacts.*", "needs-reboot"),
			},
		}
	})
}
