package elasticache_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	serverlessAddress = "aws_elasticache_serverless_cache.test"
	modifyServerless  = "ModifyServerlessCache"
	someKeyID         = "11111111-2222-3333-4444-555555555555"
	someKeyARN        = "arn:aws:kms:us-east-1:123456789012:key/" + someKeyID
	bothLimits        = `cache_usage_limits {
		data_storage {
			minimum = 1
			maximum = 10
			unit    = "GB"
		}
		ecpu_per_second { maximum = 5000 }
	}`
)

func serverlessConfig(engine string, lines ...string) string {
	return fmt.Sprintf("resource \"aws_elasticache_serverless_cache\" \"test\" {\nname = \"test\"\nengine = %q\n%s\n}\n", engine, strings.Join(lines, "\n"))
}

// wantParameters checks each call of an action, written as its sorted KEY=VALUE
// pairs without the ignored keys.
func wantParameters(t *testing.T, result *acctest.Result, action string, ignored []string, want ...string) {
	t.Helper()
	var got []string
	for _, call := range result.Calls {
		if call.Action != action {
			continue
		}
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(call.Params)) {
			if !slices.Contains(ignored, key) {
				pairs = append(pairs, key+"="+call.Params.Get(key))
			}
		}
		got = append(got, strings.Join(pairs, " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s got\n%q, want\n%q", action, got, want)
	}
}

func wantServerlessChanges(t *testing.T, result *acctest.Result, want ...string) {
	t.Helper()
	wantParameters(t, result, modifyServerless, []string{"ServerlessCacheName"}, want...)
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestServerlessCacheSendsEveryArgument(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("valkey", bothLimits, `major_engine_version = "7"`, `description = "Sessions"`, `daily_snapshot_time = "04:30"`,
			`snapshot_retention_limit = 7`, `kms_key_id = "`+someKeyARN+`"`, `network_type = "ipv4"`, `final_snapshot_name = "last"`,
			`subnet_ids = ["subnet-0000000a", "subnet-0000000d"]`, `security_group_ids = ["sg-00000000"]`, `tags = { Team = "web" }`))
		tf.State(serverlessAddress).Want("status", "available").Want("endpoint.0.port", 6379).Want("kms_key_id", someKeyARN).
			Want("cache_usage_limits.0.data_storage.0.maximum", 10).Want("subnet_ids", []string{"subnet-0000000a", "subnet-0000000d"})
		tf.Destroy()
		if left := tf.Sim.Region(acctest.Region).Objects(); !slices.Equal(left, []string{"serverlesscachesnapshot:last"}) {
			t.Errorf("left after destroy: %v", left)
		}
	})
}

func TestServerlessCacheTakesEmptyValuesAsUnset(t *testing.T) {
	for _, engine := range []string{"valkey", "redis", "memcached"} {
		t.Run(engine, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				created := tf.Apply(serverlessConfig(engine, `major_engine_version = ""`, `description = ""`, `daily_snapshot_time = ""`, `kms_key_id = ""`,
					`network_type = ""`, `user_group_id = ""`, `subnet_ids = []`, `security_group_ids = []`, `snapshot_arns_to_restore = []`, `tags = {}`,
					"cache_usage_limits {\ndata_storage { unit = \"GB\" }\necpu_per_second {}\n}"))
				wantParameters(t, created, "CreateServerlessCache", nil, "Engine="+engine+" ServerlessCacheName=test")
				tf.Plan(serverlessConfig(engine)).WantEmpty()
			})
		})
	}
}

func TestServerlessCacheIgnoresSpelling(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		odd := serverlessConfig("Valkey", `major_engine_version = "8.0"`, `daily_snapshot_time = "4:30"`, `network_type = "IPv4"`, strings.Replace(bothLimits, "GB", "gb", 1))
		tf.Apply(strings.Replace(odd, `name = "test"`, `name = "Test"`, 1))
		tf.Plan(serverlessConfig("valkey", `major_engine_version = 8`, `daily_snapshot_time = "04:30"`, `network_type = "ipv4"`, bothLimits)).WantEmpty()
	})
}

func TestServerlessCacheIsReplacedOnlyForAKeyKnownToDiffer(t *testing.T) {
	key := func(value string) string { return serverlessConfig("valkey", "kms_key_id = "+value) }
	for _, first := range []string{`"alias/caches"`, `"` + someKeyID + `"`} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(key(first))
			stored := tf.State(serverlessAddress).String("kms_key_id")
			for _, same := range []string{`"` + stored + `"`, `"` + stored[strings.LastIndex(stored, "/")+1:] + `"`, `"alias/caches"`, "null"} {
				tf.Plan(key(same)).WantEmpty()
			}
			tf.Plan(key(`unknown("`+stored+`")`), acctest.Warns("kms_key_id is not known yet")).WantEmpty()
			tf.Apply(key(`"99999999-2222-3333-4444-555555555555"`), acctest.Replaces(serverlessAddress), acctest.Warns("data is lost"))
		})
	}
}

func TestServerlessCacheChangesEngineInPlace(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("redis"))
		toValkey := tf.Apply(serverlessConfig("valkey"))
		toValkey.Planned(serverlessAddress).Want("full_engine_version", acctest.Unknown).Want("endpoint", acctest.Known)
		wantServerlessChanges(t, toValkey, "Engine=valkey MajorEngineVersion=7")
		wantServerlessChanges(t, tf.Apply(serverlessConfig("redis", `major_engine_version = "7"`)), "Engine=redis MajorEngineVersion=7")
		tf.Apply(serverlessConfig("valkey", `major_engine_version = "7"`))
		wantServerlessChanges(t, tf.Apply(serverlessConfig("valkey", `major_engine_version = unknown("8")`)), "MajorEngineVersion=8")

		for _, config := range []string{serverlessConfig("valkey", `major_engine_version = "7"`), serverlessConfig("redis"), serverlessConfig("memcached")} {
			tf.Plan(config, acctest.Replaces(serverlessAddress))
		}
	})
}

func TestServerlessCacheUpgradedOutsideIsNotReplaced(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := serverlessConfig("valkey", `major_engine_version = "7"`)
		tf.Apply(config)
		other := acctest.New(t, tf.Sim)
		other.Import(config, serverlessAddress, "test")
		other.Apply(serverlessConfig("valkey", `major_engine_version = "8"`))
		tf.Plan(config, acctest.Warns("runs valkey 8")).WantEmpty()
	})
}

func TestServerlessCacheChangesOneFieldACallAndClearsExplicitly(t *testing.T) {
	const users = `resource "aws_elasticache_user_group" "test" {
		user_group_id = "app"
		engine        = "redis"
		user_ids      = ["default"]
	}
	`
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(users + serverlessConfig("redis"))
		set := tf.Apply(users + serverlessConfig("redis", bothLimits, `description = "New"`, `daily_snapshot_time = "04:31"`,
			`snapshot_retention_limit = 3`, `user_group_id = aws_elasticache_user_group.test.id`))
		set.Planned(serverlessAddress).Want("full_engine_version", acctest.Known).Want("status", "available")
		const limits = "CacheUsageLimits.DataStorage.Maximum=%d CacheUsageLimits.DataStorage.Minimum=%d CacheUsageLimits.DataStorage.Unit=GB CacheUsageLimits.ECPUPerSecond.Maximum=%d"
		wantServerlessChanges(t, set, "UserGroupId=app", fmt.Sprintf(limits, 10, 1, 5000), "DailySnapshotTime=04:31", "SnapshotRetentionLimit=3", "Description=New")

		cleared := tf.Apply(users + serverlessConfig("redis", `snapshot_retention_limit = 0`))
		wantServerlessChanges(t, cleared, "RemoveUserGroup=true", fmt.Sprintf(limits, 0, 0, 0)+" CacheUsageLimits.ECPUPerSecond.Minimum=0", "SnapshotRetentionLimit=0")
		tf.State(serverlessAddress).Want("description", "New").Want("cache_usage_limits", []any{})
	})
}

func TestServerlessCacheIsAvailableAfterOnlyTagsChange(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("valkey"))
		tf.Apply(serverlessConfig("valkey", `tags = { a = "1" }`)).WantWrites("AddTagsToResource")
		tf.State(serverlessAddress).Want("status", "available")

		_, err := tf.ElastiCache().AddTagsToResource(&sdk.AddTagsToResourceInput{
			ResourceName: aws.String(tf.State(serverlessAddress).String("arn")), Tags: []*sdk.Tag{{Key: aws.String("a"), Value: aws.String("1")}},
		})
		mustSucceed(t, err)
		tf.Plan(serverlessConfig("valkey", `tags = { a = "1" }`)).WantEmpty().Planned(serverlessAddress).Want("status", "modifying")
		tf.Apply(serverlessConfig("valkey", `tags = { a = "2" }`)).Planned(serverlessAddress).Want("status", acctest.Unknown)
		tf.State(serverlessAddress).Want("status", "available")
	})
}

func TestServerlessCacheKeepsItsLastSecurityGroup(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("valkey", `security_group_ids = ["sg-00000000"]`))
		tf.Plan(serverlessConfig("valkey", `security_group_ids = []`), acctest.Warns("AWS keeps", "sg-00000000")).WantEmpty()
		tf.Plan(serverlessConfig("valkey")).WantEmpty()
	})
}

func TestServerlessCacheRefusalsComeAtPlanTime(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for config, fragment := range map[string]string{
			serverlessConfig("memcached", `user_group_id = "app"`):                                "user_group_id",
			serverlessConfig("redis", `major_engine_version = "8"`):                               "not a version of engine",
			serverlessConfig("memcached", `major_engine_version = "7"`):                           "not a version of engine",
			serverlessConfig("valkey", `major_engine_version = "latest"`):                         "major_engine_version",
			serverlessConfig("valkey", `daily_snapshot_time = "25:00"`):                           "daily_snapshot_time",
			serverlessConfig("valkey", `snapshot_retention_limit = 36`):                           "snapshot_retention_limit",
			serverlessConfig("valkey", strings.Replace(bothLimits, "5000", "999", 1)):             "ecpu_per_second",
			serverlessConfig("valkey", strings.Replace(bothLimits, "mum = 1\n", "mum = 11\n", 1)): "above its maximum",
		} {
			tf.Plan(config, acctest.Fails(fragment))
		}
	})
}

func TestServerlessCacheReplacementsAndProtection(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		const subnets, protected = `subnet_ids = ["subnet-0000000e", "subnet-0000000f"]`, `deletion_protection = true`
		tf.Apply(serverlessConfig("valkey"))
		tf.Plan(serverlessConfig("valkey", subnets), acctest.Replaces(serverlessAddress))
		tf.Plan(serverlessConfig("valkey", `network_type = "dual_stack"`), acctest.Replaces(serverlessAddress))
		tf.Apply(serverlessConfig("valkey", `snapshot_arns_to_restore = ["arn:aws:s3:::saved/a.rdb"]`), acctest.Warns("-replace")).WantWrites()
		tf.Apply(serverlessConfig("valkey", protected, `timeouts { delete = "9m" }`)).WantWrites()
		tf.Plan(serverlessConfig("valkey", protected, subnets), acctest.Fails("deletion_protection", "subnet_ids"))
		tf.Destroy(acctest.Fails("deletion_protection"))
	})
}

func TestServerlessCacheThatFailsToCreateQuotesTheEvent(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Sim.Region(acctest.Region).FailNextCreate("no free addresses")
		tf.Apply(serverlessConfig("valkey", `final_snapshot_name = "last"`), acctest.Fails("create-failed", "no free addresses"))
		tf.Refresh()
		tf.Destroy()
	})
}

func TestServerlessCacheStateHoldsOnlyTheStepsThatWorked(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("valkey", `description = "Old"`))
		config := serverlessConfig("valkey", `description = "New"`, `snapshot_retention_limit = 3`)
		tf.Sim.Inject(simulator.Fault{Action: modifyServerless, Nth: 2})
		tf.Apply(config, acctest.Fails("description"))
		tf.State(serverlessAddress).Want("snapshot_retention_limit", 3).Want("description", "Old")
		tf.Apply(config).WantWrites(modifyServerless)
	})
}

func TestServerlessCacheTimeoutBoundsAllSteps(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("valkey"))
		slow := tf.Apply(serverlessConfig("valkey", bothLimits, `description = "New"`, `snapshot_retention_limit = 3`, `timeouts { update = "45s" }`), acctest.Fails("timed out"))
		if slow.Elapsed > 46*time.Second {
			t.Errorf("took %s", slow.Elapsed)
		}
	})
}

func TestServerlessCacheConvergesAfterLostReplies(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, action := range []string{"CreateServerlessCache", modifyServerless, "DeleteServerlessCache"} {
			tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: action, After: true})
		}
		tf.Apply(serverlessConfig("valkey"))
		tf.Apply(serverlessConfig("valkey", bothLimits, `final_snapshot_name = "last"`))
		acctest.New(t, tf.Sim).Apply(serverlessConfig("valkey"), acctest.Fails("terraform import aws_elasticache_serverless_cache.NAME test@us-east-1"))
		tf.Destroy()
	})
}

func TestServerlessCacheDataSourceHasObjects(t *testing.T) {
	const lookUp = `data "aws_elasticache_serverless_cache" "test" { name = upper(aws_elasticache_serverless_cache.test.id) }
	output "cache" { value = data.aws_elasticache_serverless_cache.test }`
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(serverlessConfig("valkey", "cache_usage_limits {\necpu_per_second { maximum = 5000 }\n}") + lookUp)
		tf.State("output.cache").Want("endpoint.port", 6379).Want("endpoint.address", tf.State(serverlessAddress).String("endpoint.0.address")).
			Want("cache_usage_limits.ecpu_per_second.maximum", 5000).Want("cache_usage_limits.ecpu_per_second.minimum", nil).Want("cache_usage_limits.data_storage", nil)
	})
}

func TestAccServerlessCache(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		config := func(engine, limits string) string {
			return strings.Replace(serverlessConfig(engine, limits), `name = "test"`, fmt.Sprintf("name = %q", cli.Name), 1) + `
			data "aws_elasticache_serverless_cache" "test" {
				name       = aws_elasticache_serverless_cache.test.name
				depends_on = [aws_elasticache_serverless_cache.test]
			}
			output "port" { value = tostring(data.aws_elasticache_serverless_cache.test.endpoint.port) }
			output "storage" { value = tostring(try(data.aws_elasticache_serverless_cache.test.cache_usage_limits.data_storage.maximum, -1)) }`
		}
		return []resource.TestStep{
			{Config: config("redis", ""), Check: resource.ComposeTestCheckFunc(resource.TestCheckOutput("port", "6379"), resource.TestCheckOutput("storage", "-1"))},
			{Config: config("valkey", bothLimits), Check: resource.TestCheckOutput("storage", "10")},
			{ResourceName: serverlessAddress, ImportState: true, ImportStateVerify: true, ImportStateVerifyIgnore: []string{
				"description", "cache_usage_limits.0.ecpu_per_second.0.minimum", // null on one side, and zero on the other
			}},
		}
	})
}
