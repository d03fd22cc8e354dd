package parameter_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const tunedGroup = "aws_elasticache_parameter_group.tuned"

func tunedConfig(family string, parameters map[string]string, lines ...string) string {
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "name") }) {
		lines = append(lines, `name = "Tuned"`)
	}
	for name, value := range parameters {
		lines = append(lines, fmt.Sprintf("parameter {\nname = %q\nvalue = %q\n}", name, value))
	}
	return fmt.Sprintf("resource \"aws_elasticache_parameter_group\" \"tuned\" {\nfamily = %q\n%s\n}\n", family, strings.Join(lines, "\n"))
}

func liveParameters(t *testing.T, tf *acctest.Terraform, input *sdk.DescribeCacheParametersInput) (all []*sdk.Parameter) {
	t.Helper()
	err := tf.ElastiCache().DescribeCacheParametersPages(input, func(page *sdk.DescribeCacheParametersOutput, _ bool) bool {
		all = append(all, page.Parameters...)
		return aws.StringValue(page.Marker) != ""
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func wantTuned(t *testing.T, tf *acctest.Terraform, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for _, p := range liveParameters(t, tf, &sdk.DescribeCacheParametersInput{CacheParameterGroupName: aws.String("tuned"), Source: aws.String("user")}) {
		if aws.StringValue(p.ParameterValue) != "" {
			got[*p.ParameterName] = *p.ParameterValue
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("the group holds %v, want %v", got, want)
	}
}

// changedNumbers gives up to limit numeric parameters of redis7, each one off its default.
func changedNumbers(t *testing.T, tf *acctest.Terraform, limit int) map[string]string {
	t.Helper()
	values := map[string]string{}
	for _, p := range liveParameters(t, tf, &sdk.DescribeCacheParametersInput{CacheParameterGroupName: aws.String("default.redis7")}) {
		var lowest int
		_, err := fmt.Sscanf(aws.StringValue(p.AllowedValues), "%d-", &lowest)
		if err != nil || !*p.IsModifiable || len(values) == limit || strings.HasPrefix(*p.ParameterName, "reserved-memory") {
			continue
		}
		if fmt.Sprint(lowest) == aws.StringValue(p.ParameterValue) {
			lowest++
		}
		values[*p.ParameterName] = fmt.Sprint(lowest)
	}
	if len(values) < limit {
		t.Fatalf("redis7 has only %d numeric parameters", len(values))
	}
	return values
}

func TestManyParametersGoInBatchesAndAreReadPastOnePage(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		many := changedNumbers(t, tf, 250)
		if _, accepted := tf.Apply(tunedConfig("redis7", many)).CallsTo("ModifyCacheParameterGroup"); accepted != 13 {
			t.Errorf("250 parameters took %d calls", accepted)
		}
		wantTuned(t, tf, many)
		if _, accepted := tf.Apply(tunedConfig("redis7", nil)).CallsTo("ResetCacheParameterGroup"); accepted != 13 {
			t.Errorf("250 resets took %d calls", accepted)
		}
		wantTuned(t, tf, nil)
		tf.Destroy()
	})
}

func TestRefusedBatchLeavesTheEarlierOnesInState(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis7", nil))
		many := changedNumbers(t, tf, 20)
		many["zzz-no-such-parameter"] = "1"
		deny(tf, readCatalogue)
		tf.Apply(tunedConfig("redis7", many), acctest.Warns("No parameter is checked"), acctest.Fails("with name: zzz-no-such-parameter"))
		if got := tf.State(tunedGroup).Len("parameter"); got != 20 {
			t.Errorf("state holds %d parameters, want 20", got)
		}
	})
}

func TestReservedMemoryIsRemovedOrSwappedForThePercentForm(t *testing.T) {
	bytes, percent := map[string]string{"reserved-memory": "1048576"}, map[string]string{"reserved-memory-percent": "30"}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, values := range []map[string]string{bytes, nil, bytes, percent, bytes, percent, nil} {
			tf.Apply(tunedConfig("redis7", values))
			wantTuned(t, tf, values)
		}
		tf.Apply(tunedConfig("redis7", bytes))
		tf.Apply(tunedConfig("redis7", map[string]string{"reserved-memory-percent": "25"}))
		tf.Plan(tunedConfig("redis7", map[string]string{"reserved-memory": "1", "reserved-memory-percent": "1"}), acctest.Fails("never both"))
	})
}

func TestParameterAtItsDefaultHasNoDiffButAnOutsideChangeShows(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		defaults := map[string]string{"timeout": "0", "maxmemory-policy": "volatile-lru", "notify-keyspace-events": "", "cluster-enabled": "no"}
		// An import shows only the parameters that differ from their defaults.
		atDefaults := acctest.ImportDiffers(tunedGroup, "parameter")
		tf.Apply(tunedConfig("redis7", defaults), atDefaults)
		for range 2 { // the second round starts from an import
			tf.SettleOutside(tf.ElastiCache().ModifyCacheParameterGroup(&sdk.ModifyCacheParameterGroupInput{
				CacheParameterGroupName: aws.String("tuned"),
				ParameterNameValues:     []*sdk.ParameterNameValue{{ParameterName: aws.String("timeout"), ParameterValue: aws.String("5")}},
			}))
			tf.Apply(tunedConfig("redis7", defaults), atDefaults).WantAction(tunedGroup, acctest.Update)
			tf.SettleOutside(nil, nil)
			tf.Forget(tunedGroup)
			tf.Import(tunedConfig("redis7", defaults), tunedGroup, "tuned")
			tf.Apply(tunedConfig("redis7", defaults, `tags = { a = "b" }`), atDefaults).WantWrites("AddTagsToResource")
		}
		tf.Apply(tunedConfig("redis7", nil))
	})
}

func TestParameterChangedOutsideIsPutRight(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		values := map[string]string{"timeout": "60"}
		tf.Apply(tunedConfig("redis7", values))
		tf.SettleOutside(nil, nil)
		tf.SettleOutside(tf.ElastiCache().ResetCacheParameterGroup(&sdk.ResetCacheParameterGroupInput{
			CacheParameterGroupName: aws.String("tuned"),
			ResetAllParameters:      aws.Bool(true),
		}))
		tf.SettleOutside(tf.ElastiCache().ModifyCacheParameterGroup(&sdk.ModifyCacheParameterGroupInput{
			CacheParameterGroupName: aws.String("tuned"),
			ParameterNameValues:     []*sdk.ParameterNameValue{{ParameterName: aws.String("activedefrag"), ParameterValue: aws.String("yes")}},
		}))
		tf.Apply(tunedConfig("redis7", values))
		wantTuned(t, tf, values)
	})
}

func TestParameterSpellingPlansNothing(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("Redis7", map[string]string{"ActiveDefrag": "YES ", "notify-keyspace-events": "Ex"}))
		tf.Plan(tunedConfig("redis7", map[string]string{"activedefrag": "yes", "notify-keyspace-events": "xE"}, `name = "tuned"`)).WantEmpty()
		tf.Plan(tunedConfig("redis7", map[string]string{"timeout": "1", "Timeout": "2"}), acctest.Fails("timeout is given twice"))
		tf.Apply(tunedConfig("redis7", nil, "parameter {\nname = \"timeout\"\nvalue = unknown(\"7\")\n}"))
	})
}

func TestUnknownParameterTurnsOutTheSameBesideAnotherSpelling(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		const unknownTimeout = "parameter {\nname = \"timeout\"\nvalue = unknown(\"7\")\n}"
		tf.Apply(tunedConfig("redis7", map[string]string{"activedefrag": "yes", "timeout": "7"}))
		tf.Apply(tunedConfig("redis7", map[string]string{"activedefrag": "YES"}, unknownTimeout)).WantWrites()
	})
}

func TestParameterGroupDescriptionEditOnlyWarns(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis7", nil, `description = "first"`))
		tf.Plan(tunedConfig("redis7", nil, `description = "second"`), acctest.Warns("cannot change", `"first"`)).WantEmpty()
		tf.Apply(tunedConfig("redis7", map[string]string{"timeout": "1"}, `description = "second"`), acctest.Warns("cannot change"))
		tf.State(tunedGroup).Want("description", "first")
		tf.Apply(tunedConfig("valkey8", nil, `description = "second"`), acctest.Replaces(tunedGroup))
		tf.State(tunedGroup).Want("description", "second")
	})
}

func TestParameterGroupFamilyIsChecked(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Plan(tunedConfig("default.redis7", nil), acctest.Fails("family"))
		tf.Plan(tunedConfig("redis7.x", nil), acctest.Warns("may refuse"))
	})
}

func TestDefaultParameterGroupPlansNothingAndIsNeverWritten(t *testing.T) {
	const withDefaultTags = "provider \"aws\" {\ndefault_tags { tags = { team = \"a\" } }\n}\n"
	for _, name := range []string{"default.redis7", "Default.Redis7.cluster.on"} {
		named := fmt.Sprintf("name = %q", name)
		config := withDefaultTags + tunedConfig("redis7", nil, named)
		for how, adopt := range map[string]func(*acctest.Terraform){
			"imported": func(tf *acctest.Terraform) { tf.Import(config, tunedGroup, name) },
			"in state": func(tf *acctest.Terraform) {
				tf.Store(tunedGroup, 0, fmt.Sprintf(`{"id": %q, "name": %[1]q, "family": "redis7"}`, strings.ToLower(name)))
			},
		} {
			t.Run(name+" "+how, func(t *testing.T) {
				acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
					tf.Plan(config, acctest.Fails("cannot be created", "data source"))
					adopt(tf)
					tf.Apply(config).WantEmpty().WantWrites()

					edited := tunedConfig("valkey8", map[string]string{"timeout": "9"}, named, `tags = { a = "b" }`)
					tf.Apply(edited, acctest.Warns("family, parameter and tags has no effect")).WantEmpty().WantWrites()
					tf.Destroy(acctest.Warns("only forgets", "AWS provides it")).WantWrites()
				})
			})
		}
	}
}

func TestDefaultParameterGroupGivesWayToAnOwnOne(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Plan(tunedConfig("redis7", nil, `name_prefix = "default."`), acctest.Fails("cannot be created"))
		tf.Import(tunedConfig("redis7", nil), tunedGroup, "default.redis7")
		tf.Apply(tunedConfig("redis7", nil), acctest.Replaces(tunedGroup)).WantWrites("CreateCacheParameterGroup")
	})
}

func TestParameterGroupRefreshTakesThreeCalls(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := tunedConfig("redis7", changedNumbers(t, tf, 30))
		tf.Apply(config)
		if calls := slices.DeleteFunc(tf.Plan(config).Calls, func(call simulator.Call) bool { return call.Service == "sts" }); len(calls) != 3 {
			t.Errorf("a refresh made %d calls", len(calls))
		}
	})
}

func TestLostRepliesAboutParameterGroupsConverge(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, verb := range []string{"Create", "Modify", "Reset", "Delete"} {
			tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: verb + "CacheParameterGroup", After: true})
		}
		tf.Apply(tunedConfig("redis7", map[string]string{"timeout": "1"}))
		tf.Apply(tunedConfig("redis7", nil))
		wantTuned(t, tf, nil)
		tf.Destroy()
	})
}

func upgradeConfig(name, engine, version string, lines ...string) string {
	return fmt.Sprintf(`data "aws_elasticache_engine_version" "wanted" {
		engine  = %[2]q
		version = %[3]q
	}
	resource "aws_elasticache_parameter_group" "tuned" {
		family = data.aws_elasticache_engine_version.wanted.parameter_group_family
		parameter {
			name  = "maxmemory-policy"
			value = "allkeys-lru"
		}
		%[4]s
	}
	resource "aws_elasticache_replication_group" "upgraded" {
		replication_group_id = %[1]q
		description          = "upgraded"
		node_type            = "cache.t4g.small"
		engine               = %[2]q
		engine_version       = data.aws_elasticache_engine_version.wanted.engine_version
		parameter_group_name = aws_elasticache_parameter_group.tuned.name
		apply_immediately    = true
	}`, name, engine, version, strings.Join(lines, "\n"))
}

const createFirst = "lifecycle { create_before_destroy = true }"

func TestMajorUpgradeWithAPrefixedParameterGroupTakesOneApply(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		const cache = "aws_elasticache_replication_group.upgraded"
		tf.Apply(upgradeConfig("upgraded", "redis", "6.x", `name_prefix = "tuned-"`, createFirst))
		for _, next := range [][3]string{{"redis", "7", "redis7"}, {"valkey", "8.0", "valkey8"}} {
			tf.Apply(upgradeConfig("upgraded", next[0], next[1], `name_prefix = "tuned-"`, createFirst),
				acctest.Replaces(tunedGroup), acctest.MayWarnOfEdits()).
				WantAction(cache, acctest.Update)
			tf.State(cache).Want("parameter_group_name", tf.State(tunedGroup).Want("family", next[2]).String("name"))
			if objects := tf.Sim.Region(acctest.Region).Objects(); len(objects) != 2 {
				t.Errorf("AWS holds %v", objects)
			}
		}
		tf.Destroy()
	})
}

func TestParameterGroupInUseSaysHowToReplaceIt(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(upgradeConfig("upgraded", "redis", "6", `name = "tuned"`))
		tf.Forget("aws_elasticache_replication_group.upgraded")
		tf.Apply(tunedConfig("redis7", nil), acctest.Replaces(tunedGroup), acctest.Warns("name_prefix"),
			acctest.Fails(`in use by the replication group "upgraded"`, "Move its caches")).WantAtOnce()
		tf.State(tunedGroup).Want("family", "redis6.x")
	})
}

func TestParameterGroupDataSourceReadsEveryPage(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(tunedConfig("redis7", map[string]string{"timeout": "9"}, `tags = { a = "b" }`) + `
			data "aws_elasticache_parameter_group" "tuned" { name = aws_elasticache_parameter_group.tuned.id }
			data "aws_elasticache_parameter_group" "built_in" { name = "default.redis7.cluster.on" }`)
		found := tf.State("data."+tunedGroup).Want("family", "redis7").Want("tags.a", "b").Want("values.timeout", "9").
			Want("parameter", []map[string]string{{"name": "timeout", "value": "9"}})
		got, want := len(found.Map("values")), len(liveParameters(t, tf, &sdk.DescribeCacheParametersInput{CacheParameterGroupName: aws.String("tuned")}))
		if got != want || got <= 100 {
			t.Errorf("read %d values of %d", got, want)
		}
		tf.State("data.aws_elasticache_parameter_group.built_in").Want("values.cluster-enabled", "yes")
	})
}

func TestAccMajorUpgradeWithAPrefixedParameterGroup(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		prefix := fmt.Sprintf("name_prefix = %q", cli.Name)
		return []resource.TestStep{
			{Config: upgradeConfig(cli.Name, "valkey", "7", prefix, createFirst)},
			{Config: upgradeConfig(cli.Name, "valkey", "8", prefix, createFirst), Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttr(tunedGroup, "family", "valkey8"),
				resource.TestCheckResourceAttrPair("aws_elasticache_replication_group.upgraded", "parameter_group_name", tunedGroup, "name"),
			)},
		}
	})
}
