package cache_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// These tests hold what outside evidence says of AWS, where an earlier belief was wrong.

var valkeyEngine = []string{`engine = "valkey"`, `engine_version = "8.2"`}

func valkeyWith(lines ...string) string { return groupWith(slices.Concat(valkeyEngine, lines)...) }

func under(t *testing.T, reading *doubt.Reading, test func(*testing.T, *acctest.Terraform)) {
	t.Helper()
	t.Run(reading.String(), func(t *testing.T) {
		acctest.RunWith(t, simulator.Options{Transition: acctest.Transition, Readings: doubt.Readings{reading}}, test)
	})
}

// tookEffect lists one parameter of each write of an action that AWS carried out.
func tookEffect(calls []simulator.Call, action, parameter string) []string {
	var values []string
	for _, call := range calls {
		if call.Action == action && call.TookEffect {
			values = append(values, call.Params.Get(parameter))
		}
	}
	return values
}

func wantTookEffect(t *testing.T, calls []simulator.Call, action, parameter string, want ...string) {
	t.Helper()
	if got := tookEffect(calls, action, parameter); !slices.Equal(got, want) {
		t.Fatalf("%s took effect with %s %q, want %q", action, parameter, got, want)
	}
}

func TestValkeyGroupIsCreatedWithBothFlags(t *testing.T) {
	t.Parallel()
	for name, lines := range map[string][]string{
		"left out":      nil,
		"false":         {"transit_encryption_enabled = false", "automatic_failover_enabled = false"},
		"with replicas": {"num_cache_clusters = 2"},
	} {
		t.Run(name, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				created := tf.Apply(valkeyWith(lines...))
				wantTookEffect(t, created.Calls, "CreateReplicationGroup", "TransitEncryptionEnabled", "false")
				wantTookEffect(t, created.Calls, "CreateReplicationGroup", "AutomaticFailoverEnabled", "false")
				tf.State(theGroup).Want("automatic_failover_enabled", false)
			})
		})
	}
}

func TestOwnParameterGroupStillImpliesFailover(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(valkeyWith("parameter_group_name = aws_elasticache_parameter_group.own.name", `resource "aws_elasticache_parameter_group" "own" {
  name   = "own"
  family = "valkey8"
  parameter {
    name  = "cluster-enabled"
    value = "yes"
  }
}`))
		tf.State(theGroup).Want("automatic_failover_enabled", true)
	})
}

const snapshotOfGroup = `resource "aws_elasticache_snapshot" "test" {
  name                 = "test"
  replication_group_id = aws_elasticache_replication_group.test.id
}`

func TestSnapshotLivesWhereAnUnknownNameGivesAnEmptyList(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := valkeyWith(snapshotOfGroup)
		tf.Apply(config, acctest.ImportDiffers("aws_elasticache_snapshot.test", "replication_group_id"))
		_, err := tf.ElastiCache().DeleteSnapshot(&sdk.DeleteSnapshotInput{SnapshotName: new("test")})
		letSettle(t, err)
		tf.Apply(config, acctest.ImportDiffers("aws_elasticache_snapshot.test", "replication_group_id")).
			WantAction("aws_elasticache_snapshot.test", acctest.Create)
		tf.Destroy()
	})
}

func TestUpgradeDoesNotWaitForADurabilityThatIsLeftOut(t *testing.T) {
	t.Parallel()
	for _, reading := range doubt.UpgradedDurabilityDefault.Doubt.Readings {
		under(t, reading, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(valkeyWith(immediately))
			upgraded := tf.Apply(valkeyWith(immediately, `engine_version = "9.0"`), acctest.Warns("interrupts"))
			wantSent(t, upgraded, "CacheParameterGroupName Engine EngineVersion")
			var expect []acctest.Expectation
			if reading == doubt.UpgradedDurabilityAbsent {
				expect = append(expect, acctest.ImportDiffers(theGroup, "durability"))
			}
			tf.Apply(valkeyWith(immediately, `engine_version = "9.0"`, `durability = "default"`), expect...).WantWrites()
		})
	}
}

func TestFailedLogDeliveryIsAnErrorAndIsTriedAgain(t *testing.T) {
	t.Parallel()
	const reason = "The log group does not exist."
	for address, with := range map[string]func(...string) string{theGroup: groupWith, theCluster: redisNodeWith} {
		for _, reading := range doubt.LogAfterCache.Doubt.Readings {
			under(t, reading, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(with())
				tf.Sim.Region(acctest.Region).FailNextLogDelivery(reason)
				tf.Apply(with(slowLogAs("json")), acctest.Fails(reason))
				tf.Apply(with(slowLogAs("json"))).WantAction(address, acctest.Update)
				tf.Destroy()

				tf.Sim.Region(acctest.Region).FailNextLogDelivery(reason)
				tf.Apply(with(slowLogAs("json")), acctest.Warns("The next apply sets it up again"), acctest.Fails(reason))
				tf.Apply(with(slowLogAs("json")))
			})
		}
	}
}

func TestRevertThatAWSDoesNotMakeSaysThatItIsStillQueued(t *testing.T) {
	t.Parallel()
	for reading, limit := range map[*doubt.Reading]time.Duration{doubt.RevertRefused: 10 * time.Second, doubt.RevertIgnored: time.Minute} {
		for address, with := range map[string]func(...string) string{theGroup: groupWith, theCluster: memcachedWith} {
			under(t, reading, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(with())
				tf.Apply(with(largerNodes), acctest.MayWarn("starts empty"), acctest.Warns("maintenance window"))
				if reverted := tf.Apply(with(), acctest.Fails("node_type cache.m7g.large is still queued")); reverted.Elapsed > limit {
					t.Errorf("it took %s to say so", reverted.Elapsed)
				}
				tf.State(address).Want("node_type", "cache.m7g.large")

				// A newer value replaces a queued one under every reading.
				tf.Apply(with(`node_type = "cache.m6g.large"`, immediately), acctest.MayWarn("queued earlier"), acctest.Warns("interrupts"))
				tf.State(address).Want("node_type_actual", "cache.m6g.large")
			})
		}
	}
}

// AWS does not show the parameter group of a queued upgrade, so one that stays queued can look like the wanted one.
func TestUpgradeThatStaysQueuedIsNotReleasedEarly(t *testing.T) {
	t.Parallel()
	const ownGroup = `resource "aws_elasticache_parameter_group" "own" {
		name   = "own"
		family = "redis7"
	}`
	for _, reading := range []*doubt.Reading{doubt.RevertRefused, doubt.RevertIgnored} {
		under(t, reading, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(ownGroup, `engine_version = "6.2"`))
			running := tf.State(theGroup).String("engine_version_actual")
			tf.Apply(groupWith(ownGroup, `engine_version = "7.1"`, `parameter_group_name = "own"`),
				acctest.MayWarnOfEdits(), acctest.ImportDiffers(theGroup, "parameter_group_name"))

			grown := groupWith(ownGroup, `engine_version = "7.1"`, `parameter_group_name = "default.redis7"`, "num_cache_clusters = 2")
			tf.Apply(grown, acctest.MayWarnOfEdits(), acctest.Fails("is still queued")).WantWrites("ModifyReplicationGroup")
			tf.State(theGroup).Want("engine_version_actual", running).Want("num_cache_clusters", 1)
		})
	}
}

// everyKind is one object of each type that can be created and updated. The text varies what can change.
func everyKind(text string, number int) string {
	return fmt.Sprintf(`
resource "aws_elasticache_subnet_group" "test" {
  name        = "subnets"
  description = %[1]q
  subnet_ids  = ["subnet-0000000a", "subnet-0000000b"]
  tags        = { Text = %[1]q }
}
resource "aws_elasticache_parameter_group" "test" {
  name   = "parameters"
  family = "redis7"
  parameter {
    name  = "timeout"
    value = %[2]d
  }
}
resource "aws_elasticache_user" "test" {
  user_id       = "app"
  user_name     = "app"
  engine        = "redis"
  access_string = "on ~%[1]s:* +@all"
  passwords     = ["%[1]s-0123456789abcdef"]
}
resource "aws_elasticache_user_group" "test" {
  user_group_id = "team"
  engine        = "redis"
  user_ids      = ["default"]
  tags          = { Text = %[1]q }
}
resource "aws_elasticache_replication_group" "test" {
  replication_group_id = "group"
  description          = %[1]q
  node_type            = "cache.m7g.large"
  num_cache_clusters   = %[2]d
}
resource "aws_elasticache_cluster" "test" {
  cluster_id               = "cluster"
  engine                   = "redis"
  node_type                = "cache.t4g.small"
  snapshot_retention_limit = %[2]d
}
resource "aws_elasticache_serverless_cache" "test" {
  name        = "serverless"
  engine      = "valkey"
  description = %[1]q
}
resource "aws_elasticache_serverless_cache_snapshot" "test" {
  name                  = "saved"
  serverless_cache_name = aws_elasticache_serverless_cache.test.name
}
resource "aws_elasticache_snapshot" "test" {
  name             = "saved"
  cache_cluster_id = aws_elasticache_cluster.test.id
}`, text, number)
}

func TestReadsThatLagAreWaitedOut(t *testing.T) {
	t.Parallel()
	for _, reading := range []*doubt.Reading{doubt.NewMissingOnce, doubt.NewMissingBriefly, doubt.ChangeStaleOnce, doubt.ChangeStaleBriefly} {
		under(t, reading, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(everyKind("one", 1))
			tf.Apply(everyKind("two", 2))
			tf.State("aws_elasticache_subnet_group.test").Want("description", "two")
			tf.Destroy()
		})
	}
}

func TestTokenIsSentAgainOnlyIfItDidNotTakeEffect(t *testing.T) {
	withToken := func(token string, lines ...string) string {
		return groupWith(append(lines, withTLS, quotedArgument("auth_token", token))...)
	}
	lose := func(kind simulator.FaultKind, after bool) func(*testing.T, *acctest.Terraform) {
		return func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(withToken(firstToken))
			tf.Sim.Inject(simulator.Fault{Kind: kind, Action: "ModifyReplicationGroup", After: after})
			rotated := tf.Apply(withToken(secondToken), acctest.MayWarnOfEdits())
			if want := map[bool]int{true: 1, false: 2}[after]; len(rotated.Writes()) != want {
				t.Errorf("sent %v, want %d calls", rotated.Writes(), want)
			}
			wantTokens(t, tf, firstToken, secondToken)
		}
	}
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"the reply is lost":      lose(simulator.Drop, true),
		"the reply is a page":    lose(simulator.WebPage, true),
		"the call never arrived": lose(simulator.Drop, false),
		"nothing can be read until the next apply": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(withToken(firstToken))
			tf.Sim.SetHook(func(call simulator.Call, proceed func() simulator.Call) {
				if call.Write {
					tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, After: true, Count: simulator.Forever})
				}
				proceed()
			})
			tf.Apply(withToken(secondToken), acctest.Warns("stays valid"), acctest.Fails())
			tf.Sim.SetHook(nil)
			tf.Sim.ClearFaults()
			if stored := tf.Stored(theGroup); strings.Contains(string(stored.JSON)+string(stored.Private), secondToken) {
				t.Error("state holds a token that AWS is not known to have")
			}
			tf.Apply(withToken(secondToken), acctest.MayWarnOfEdits()).WantWrites()
			wantTokens(t, tf, firstToken, secondToken)
		},
		"SET follows an earlier ROTATE alone": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(withToken(firstToken))
			tf.Apply(withToken(secondToken), acctest.MayWarnOfEdits())
			set := tf.Apply(withToken(secondToken, `auth_token_update_strategy = "SET"`), acctest.MayWarnOfEdits())
			wantTookEffect(t, set.Calls, "ModifyReplicationGroup", "AuthTokenUpdateStrategy", "SET")
			wantTokens(t, tf, secondToken)
		},
		"SET of the only token": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(withToken(firstToken))
			tf.Apply(withToken(firstToken, `auth_token_update_strategy = "SET"`), acctest.MayWarnOfEdits())
			wantTokens(t, tf, firstToken)
		},
		"a refused SET is all that the next apply sends": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(withTLS))
			tf.Sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Nth: 2})
			tf.Apply(withToken(firstToken), acctest.Warns("only the configured auth token"), acctest.Fails())
			finished := tf.Apply(withToken(firstToken), acctest.MayWarnOfEdits())
			wantTookEffect(t, finished.Calls, "ModifyReplicationGroup", "AuthTokenUpdateStrategy", "SET")
			wantTokens(t, tf, firstToken)
		},
	})
}

func TestObjectThatAppearsDuringAnUncertainCreateIsNotTakenOver(t *testing.T) {
	t.Parallel()
	ours := everyKind("one", 1)
	theirs := strings.NewReplacer(
		`"one"`, `"theirs"`, `"redis7"`, `"valkey8"`, `user_name     = "app"`, `user_name = "theirs"`, `"cache.t4g.small"`, `"cache.m7g.large"`,
		`engine        = "redis"
  user_ids      = ["default"]`, `engine = "valkey"`,
	)
	for _, block := range strings.Split(ours, "\nresource ")[1:] {
		if strings.Contains(block, "snapshot\"") {
			continue // a snapshot needs a source; see below
		}
		config := "resource " + block
		t.Run(strings.Fields(block)[0], func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) { wantNotTakenOver(t, tf, config, theirs.Replace(config)) })
		})
	}
	t.Run("snapshot", func(t *testing.T) {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			acctest.New(t, tf.Sim).Apply(groupWith() + redisNodeWith(`cluster_id = "other"`))
			of := func(cluster string) string {
				return fmt.Sprintf("resource \"aws_elasticache_snapshot\" \"test\" {\nname = \"saved\"\ncache_cluster_id = %q\n}", cluster)
			}
			wantNotTakenOver(t, tf, of("test-001"), of("other"))
		})
	})
}

// wantNotTakenOver has someone else create an object of the same id while our first create goes unanswered.
func wantNotTakenOver(t *testing.T, tf *acctest.Terraform, ours, theirs string) {
	t.Helper()
	var raced atomic.Bool
	tf.Sim.SetHook(func(call simulator.Call, proceed func() simulator.Call) {
		if !call.Write || raced.Swap(true) {
			proceed()
			return
		}
		acctest.New(t, tf.Sim).Apply(theirs)
	})
	tf.Apply(ours, acctest.Fails("differs from the one asked for"))
	if left := tf.Addresses(); len(left) > 0 {
		t.Fatalf("state holds %v, which someone else made", left)
	}
}

func TestTagsInAnIsolatedPartition(t *testing.T) {
	t.Parallel()
	const provider = `provider "aws" { region = "us-iso-east-1" }` + "\n"
	const tagged = `tags = { Team = "cache" }`
	under(t, doubt.TagsRefusedOnISOCreate, func(t *testing.T, tf *acctest.Terraform) {
		config := strings.ReplaceAll(everyKind("one", 1), "  tags  ", "  # ")
		config = strings.ReplaceAll(config, "\" \"test\" {\n", "\" \"test\" {\n"+tagged+"\n")
		tf.Apply(provider + config)
		for _, address := range tf.Addresses() {
			tf.State(address).Want("tags_all", map[string]string{"Team": "cache"})
		}
		tf.Destroy()
	})
	under(t, doubt.TagsRefusedAlways, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(provider+groupWith(tagged), acctest.Warns("created without tags", "leave out tags"),
			acctest.StillPlans(theGroup, "tags_all"), acctest.ImportDiffers(theGroup, "tags"))
		tf.State(theGroup).Want("tags_all", map[string]string{})
		tf.Apply(provider+groupWith(tagged), acctest.Fails("leave out tags")).WantAction(theGroup, acctest.Update)
		tf.Apply(provider + groupWith()).WantWrites()
		tf.Destroy()
	})
}

func TestMemcachedBefore15IsNotResizedInPlace(t *testing.T) {
	const old, newer = `engine_version = "1.4.33"`, `engine_version = "1.6.22"`
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"alone, it takes a replacement": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith(old))
			tf.Apply(memcachedWith(old, largerNodes), acctest.Replaces(theCluster), acctest.Warns("Memcached 1.5"))
		},
		"with an upgrade, that comes first": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith(old))
			resized := tf.Apply(memcachedWith(newer, largerNodes, immediately), acctest.Warns("starts empty"))
			wantSent(t, resized, "CacheParameterGroupName EngineVersion", "CacheNodeType")
		},
		"and cannot wait for the window": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith(old))
			tf.Apply(memcachedWith(newer, largerNodes), acctest.Warns("cannot wait", "waits for the maintenance window", "starts empty"))
			tf.State(theCluster).Want("pending_changes", map[string]string{"node_type": "cache.m7g.large"})
		},
	})
}
