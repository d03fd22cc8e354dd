package serverless_test

import (
	"fmt"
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
	bothLimits        = acctest.BothUsageLimits
)

var cache = acctest.ServerlessCache

func wantServerlessChanges(t *testing.T, result *acctest.Result, want ...string) {
	t.Helper()
	result.WantParameters(modifyServerless, []string{"ServerlessCacheName"}, want...)
}

func TestServerlessCacheSendsEveryArgument(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey", bothLimits, `major_engine_version = "7"`, `description = "Sessions"`, `daily_snapshot_time = "04:30"`,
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
				created := tf.Apply(cache(engine, `major_engine_version = ""`, `description = ""`, `daily_snapshot_time = ""`, `kms_key_id = ""`,
					`network_type = ""`, `user_group_id = ""`, `subnet_ids = []`, `security_group_ids = []`, `snapshot_arns_to_restore = []`, `tags = {}`,
					"cache_usage_limits {\ndata_storage { unit = \"GB\" }\necpu_per_second {}\n}"))
				created.WantParameters("CreateServerlessCache", nil, "Engine="+engine+" ServerlessCacheName=test")
				tf.Plan(cache(engine)).WantEmpty()
			})
		})
	}
}

func TestServerlessCacheIgnoresSpelling(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		odd := cache("Valkey", `major_engine_version = "8.0"`, `daily_snapshot_time = "4:30"`,
			`network_type = "IPv4"`, strings.Replace(bothLimits, "GB", "gb", 1))
		tf.Apply(strings.Replace(odd, `name = "test"`, `name = "Test"`, 1))
		tf.Plan(cache("valkey", `major_engine_version = 8`, `daily_snapshot_time = "04:30"`, `network_type = "ipv4"`, bothLimits)).WantEmpty()
	})
}

func TestServerlessCacheChangesEngineInPlace(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("redis"))
		toValkey := tf.Apply(cache("valkey"))
		toValkey.Planned(serverlessAddress).Want("full_engine_version", acctest.Unknown).Want("endpoint", acctest.Known)
		wantServerlessChanges(t, toValkey, "Engine=valkey MajorEngineVersion=7")
		wantServerlessChanges(t, tf.Apply(cache("redis", `major_engine_version = "7"`)), "Engine=redis MajorEngineVersion=7")
		tf.Apply(cache("valkey", `major_engine_version = "7"`))
		wantServerlessChanges(t, tf.Apply(cache("valkey", `major_engine_version = unknown("8")`)), "MajorEngineVersion=8")

		for _, config := range []string{cache("valkey", `major_engine_version = "7"`), cache("redis"), cache("memcached")} {
			tf.Plan(config, acctest.Replaces(serverlessAddress))
		}
	})
}

func TestServerlessCacheUpgradedOutsideIsNotReplaced(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := cache("valkey", `major_engine_version = "7"`)
		tf.Apply(config)
		other := acctest.New(t, tf.Sim)
		other.Import(config, serverlessAddress, "test")
		other.Apply(cache("valkey", `major_engine_version = "8"`))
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
		tf.Apply(users + cache("redis"))
		set := tf.Apply(users + cache("redis", bothLimits, `description = "New"`, `daily_snapshot_time = "04:31"`,
			`snapshot_retention_limit = 3`, `user_group_id = aws_elasticache_user_group.test.id`))
		set.Planned(serverlessAddress).Want("full_engine_version", acctest.Known).Want("status", "available")
		const limits = "CacheUsageLimits.DataStorage.Maximum=%d CacheUsageLimits.DataStorage.Minimum=%d " +
			"CacheUsageLimits.DataStorage.Unit=GB CacheUsageLimits.ECPUPerSecond.Maximum=%d"
		wantServerlessChanges(t, set,
			"UserGroupId=app", "DailySnapshotTime=04:31", "SnapshotRetentionLimit=3", "Description=New", fmt.Sprintf(limits, 10, 1, 5000))

		cleared := tf.Apply(users + cache("redis", `snapshot_retention_limit = 0`))
		wantServerlessChanges(t, cleared,
			"RemoveUserGroup=true", "SnapshotRetentionLimit=0", fmt.Sprintf(limits, 0, 0, 0)+" CacheUsageLimits.ECPUPerSecond.Minimum=0")
		tf.State(serverlessAddress).Want("description", "New").Want("cache_usage_limits", []any{})
	})
}

func TestServerlessCacheIsAvailableAfterOnlyTagsChange(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey"))
		tf.Apply(cache("valkey", `tags = { a = "1" }`)).WantWrites("AddTagsToResource")
		tf.State(serverlessAddress).Want("status", "available")

		_, err := tf.ElastiCache().AddTagsToResource(&sdk.AddTagsToResourceInput{
			ResourceName: aws.String(tf.State(serverlessAddress).String("arn")), Tags: []*sdk.Tag{{Key: aws.String("a"), Value: aws.String("1")}},
		})
		acctest.MustSucceed(t, err)
		tf.Plan(cache("valkey", `tags = { a = "1" }`)).WantEmpty().Planned(serverlessAddress).Want("status", "modifying")
		tf.Apply(cache("valkey", `tags = { a = "2" }`)).Planned(serverlessAddress).Want("status", acctest.Unknown)
		tf.State(serverlessAddress).Want("status", "available")
	})
}

func TestServerlessCacheKeepsItsLastSecurityGroup(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey", `security_group_ids = ["sg-00000000"]`))
		tf.Plan(cache("valkey", `security_group_ids = []`), acctest.Warns("AWS keeps")).WantEmpty()
		tf.Plan(cache("valkey"), acctest.Warns("AWS keeps")).WantEmpty()
	})
}

func TestServerlessCacheRefusalsComeAtPlanTime(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for config, fragment := range map[string]string{
			cache("memcached", `user_group_id = "app"`):                                "user_group_id",
			cache("redis", `major_engine_version = "8"`):                               "not a version of engine",
			cache("memcached", `major_engine_version = "7"`):                           "not a version of engine",
			cache("valkey", `major_engine_version = "latest"`):                         "major_engine_version",
			cache("valkey", `daily_snapshot_time = "25:00"`):                           "daily_snapshot_time",
			cache("valkey", `snapshot_retention_limit = 36`):                           "snapshot_retention_limit",
			cache("valkey", strings.Replace(bothLimits, "5000", "999", 1)):             "ecpu_per_second",
			cache("valkey", strings.Replace(bothLimits, "mum = 1\n", "mum = 11\n", 1)): "above its maximum",
		} {
			tf.Plan(config, acctest.Fails(fragment))
		}
	})
}

func TestServerlessCacheReplacementsAndProtection(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		const subnets, protected = `subnet_ids = ["subnet-0000000e", "subnet-0000000f"]`, `deletion_protection = true`
		tf.Apply(cache("valkey"))
		tf.Plan(cache("valkey", subnets), acctest.Replaces(serverlessAddress))
		tf.Plan(cache("valkey", `network_type = "dual_stack"`), acctest.Replaces(serverlessAddress))
		tf.Apply(cache("valkey", `snapshot_arns_to_restore = ["arn:aws:s3:::saved/a.rdb"]`), acctest.Warns("-replace")).WantWrites()
		tf.Apply(cache("valkey", protected, `timeouts { delete = "9m" }`)).WantWrites()
		tf.Plan(cache("valkey", protected, subnets), acctest.Warns("subnet_ids"), acctest.Fails("deletion_protection"))
		tf.Destroy(acctest.Fails("deletion_protection"))
	})
}

func TestServerlessCacheThatFailsToCreateQuotesTheEvent(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Sim.Region(acctest.Region).FailNextCreate("no free addresses")
		tf.Apply(cache("valkey", `final_snapshot_name = "last"`), acctest.Fails("create-failed", "no free addresses"))
		tf.Refresh()
		tf.Destroy()
	})
}

func TestServerlessCacheStateHoldsOnlyTheStepsThatWorked(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey", `description = "Old"`))
		config := cache("valkey", `description = "New"`, `snapshot_retention_limit = 3`)
		tf.Sim.Inject(simulator.Fault{Action: modifyServerless, Nth: 2})
		tf.Apply(config, acctest.Fails("description"))
		tf.State(serverlessAddress).Want("snapshot_retention_limit", 3).Want("description", "Old")
		tf.Apply(config).WantWrites(modifyServerless)
	})
}

func TestServerlessCacheTimeoutBoundsAllSteps(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey"))
		slow := tf.Apply(cache("valkey", bothLimits, `description = "New"`,
			`snapshot_retention_limit = 3`, `timeouts { update = "45s" }`), acctest.Fails("timed out"))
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
		tf.Apply(cache("valkey"))
		tf.Apply(cache("valkey", bothLimits, `final_snapshot_name = "last"`))
		acctest.New(t, tf.Sim).Apply(cache("valkey"), acctest.Fails("terraform import aws_elasticache_serverless_cache.NAME test@us-east-1"))
		tf.Destroy()
	})
}

func TestSubnetsThatAreUnknownAndTurnOutTheSameLeaveTheCacheAlone(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey", `subnet_ids = ["subnet-0000000a", "subnet-0000000b"]`))
		for i, subnets := range []string{`unknown(["subnet-0000000b", "subnet-0000000a"])`, `["subnet-0000000a", unknown("subnet-0000000b")]`} {
			warning := acctest.Warns("subnet_ids is not known yet")
			tf.Apply(cache("valkey", "subnet_ids = "+subnets), warning).WantEmpty()
			tf.Apply(cache("valkey", "subnet_ids = "+subnets, fmt.Sprintf(`description = "%d"`, i)), warning).WantWrites(modifyServerless)
		}
		tf.Plan(cache("valkey", `subnet_ids = ["subnet-0000000c", unknown("subnet-0000000b")]`), acctest.Replaces(serverlessAddress))
	})
}

func TestLimitThatIsUnknownAndTurnsOutToBeNoneChangesNothing(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey"))
		tf.Apply(cache("valkey", "cache_usage_limits {\necpu_per_second { maximum = unknown(0) }\n}")).WantWrites()
	})
}

func TestServerlessCacheMadeAnewOutsideStillPlans(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := cache("redis", `major_engine_version = "7"`, `subnet_ids = ["subnet-0000000a", "subnet-0000000b"]`,
			`kms_key_id = "`+someKeyARN+`"`)
		tf.Apply(config)
		other := acctest.New(t, tf.Sim)
		other.Import(config, serverlessAddress, "test")
		other.Apply(cache("memcached", `subnet_ids = ["subnet-0000000c", "subnet-0000000d"]`, `kms_key_id = "alias/other"`),
			acctest.Replaces(serverlessAddress))
		tf.Plan(config, acctest.Warns("outside Terraform", "engine", "subnet_ids", "kms_key_id")).WantEmpty()
		tf.Destroy(acctest.MayWarn("outside Terraform"))
	})
}

func TestInterruptedServerlessChangeIsFinishedByTheNextApply(t *testing.T) {
	config := cache("valkey", bothLimits, `major_engine_version = "8"`, `snapshot_retention_limit = 3`)
	for step := range 3 {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(cache("redis"))
			tf.InterruptAfterWrites(step + 1)
			first := tf.Apply(config, acctest.Fails())
			if writes := slices.Concat(first.Writes(), tf.Apply(config).Writes()); len(writes) != 3 {
				t.Errorf("the two applies wrote %v", writes)
			}
			tf.State(serverlessAddress).Want("major_engine_version", "8").Want("snapshot_retention_limit", 3).
				Want("cache_usage_limits.0.ecpu_per_second.0.maximum", 5000)
		})
	}
}

func TestServerlessCacheDataSourceHasObjects(t *testing.T) {
	const lookUp = `data "aws_elasticache_serverless_cache" "test" { name = upper(aws_elasticache_serverless_cache.test.id) }
	output "cache" { value = data.aws_elasticache_serverless_cache.test }`
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(cache("valkey", "cache_usage_limits {\necpu_per_second { maximum = 5000 }\n}") + lookUp)
		tf.State("output.cache").Want("endpoint.port", 6379).Want("endpoint.address", tf.State(serverlessAddress).String("endpoint.0.address")).
			Want("cache_usage_limits.ecpu_per_second.maximum", 5000).
			Want("cache_usage_limits.ecpu_per_second.minimum", nil).Want("cache_usage_limits.data_storage", nil)
	})
}

func TestAccServerlessCache(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		config := func(engine, limits string) string {
			return strings.Replace(cache(engine, limits), `name = "test"`, fmt.Sprintf("name = %q", cli.Name), 1) + `
			data "aws_elasticache_serverless_cache" "test" {
				name       = aws_elasticache_serverless_cache.test.name
				depends_on = [aws_elasticache_serverless_cache.test]
			}
			output "port" { value = tostring(data.aws_elasticache_serverless_cache.test.endpoint.port) }
			output "storage" { value = tostring(try(data.aws_elasticache_serverless_cache.test.cache_usage_limits.data_storage.maximum, -1)) }`
		}
		return []resource.TestStep{
			{
				Config: config("redis", ""),
				Check:  resource.ComposeTestCheckFunc(resource.TestCheckOutput("port", "6379"), resource.TestCheckOutput("storage", "-1")),
			},
			{Config: config("valkey", bothLimits), Check: resource.TestCheckOutput("storage", "10")},
			{ResourceName: serverlessAddress, ImportState: true, ImportStateVerify: true},
		}
	})
}
