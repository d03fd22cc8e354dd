package cache_test

import (
	"slices"
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	planAgain = "Plan again"
	redis70   = `engine_version = "7.0"`
	tagged    = `tags = { team = "web" }`

	ownParameters = `resource "aws_elasticache_parameter_group" "own" {
  name   = "own"
  family = "redis7"
}`
)

func reshardOutside(tf *acctest.Terraform, count int64) {
	tf.SettleOutside(tf.ElastiCache().ModifyReplicationGroupShardConfiguration(&sdk.ModifyReplicationGroupShardConfigurationInput{
		ReplicationGroupId: new("test"),
		NodeGroupCount:     &count,
		ApplyImmediately:   new(true),
	}))
}

func modifyOutside(tf *acctest.Terraform, in sdk.ModifyReplicationGroupInput) {
	in.ReplicationGroupId = new("test")
	tf.SettleOutside(tf.ElastiCache().ModifyReplicationGroup(&in))
}

func TestAStalePlanStopsBeforeAnyWrite(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"the group has more shards": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_node_groups = 3"))
			saved := tf.Plan(groupWith("num_node_groups = 4", tagged))
			reshardOutside(tf, 8)
			tf.ApplySaved(saved, acctest.Fails("remove 4 shards", "num_node_groups was 3, and is now 8", planAgain)).WantWrites()
			tf.Apply(groupWith("num_node_groups = 4", tagged)).Planned(theGroup).Want("change_impacts", []string{"interruption", "less-capacity"})
		},
		"it would remove more, with the same impacts": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_node_groups = 3"))
			saved := tf.Plan(groupWith("num_node_groups = 2"))
			reshardOutside(tf, 4)
			tf.ApplySaved(saved, acctest.Fails("remove 2 shards", planAgain)).WantWrites()
		},
		"an upgrade was queued": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(redis70))
			saved := tf.Plan(groupWith(redis70, "num_cache_clusters = 2"))
			modifyOutside(tf, sdk.ModifyReplicationGroupInput{EngineVersion: new("7.1")})
			tf.ApplySaved(saved, acctest.Fails("releases-queue", "pending_changes was empty", planAgain)).WantWrites()
		},
		"a failover has put the primary in the zone that goes": func(t *testing.T, tf *acctest.Terraform) {
			placed := func(zones string) string {
				return groupWith("num_cache_clusters = 2", failoverOn, inZones("preferred_cache_cluster_azs", zones))
			}
			tf.Apply(placed("ab"))
			saved := tf.Plan(placed("ac"))
			letSettle(t, tf.Sim.Region(acctest.Region).Failover("test"))
			tf.ApplySaved(saved, acctest.Fails("The primary moves", planAgain)).WantWrites()
		},
		"the cache got a parameter group of its own": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(redis70, ownParameters))
			saved := tf.Plan(groupWith(ownParameters, `engine = "valkey"`, `engine_version = "8.0"`, immediately))
			modifyOutside(tf, sdk.ModifyReplicationGroupInput{CacheParameterGroupName: new("own"), ApplyImmediately: new(true)})
			tf.ApplySaved(saved, acctest.Fails("default.valkey8", planAgain)).WantWrites()
		},
		"someone rotated the token, so that a rotation would end ours": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(withTLS, quotedArgument("auth_token", firstToken)))
			saved := tf.Plan(groupWith(withTLS, quotedArgument("auth_token", secondToken)), acctest.Warns("stays valid"))
			modifyOutside(tf, sdk.ModifyReplicationGroupInput{AuthToken: new("their-token-0123456789"), ApplyImmediately: new(true)})
			tf.ApplySaved(saved, acctest.Warns("stays valid"), acctest.Fails("client-lockout", planAgain)).WantWrites()
		},
		"Memcached has more nodes": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith())
			saved := tf.Plan(memcachedWith("num_cache_nodes = 3", immediately))
			grow := &sdk.ModifyCacheClusterInput{CacheClusterId: new("test"), NumCacheNodes: new(int64(5)), ApplyImmediately: new(true)}
			tf.SettleOutside(tf.ElastiCache().ModifyCacheCluster(grow))
			tf.ApplySaved(saved, acctest.Fails("data-loss", planAgain)).WantWrites()
		},
	})
}

func TestAnApplyStopsHalfWayIfTheRestCostsMore(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(groupWith(redis70))
		saved := tf.Plan(groupWith(redis70, "num_cache_clusters = 2", failoverOn))
		hasMeddled := false
		tf.Sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
			if proceed().Action == "IncreaseReplicaCount" && !hasMeddled {
				hasMeddled = true
				tf.Sim.Settle()
				modifyOutside(tf, sdk.ModifyReplicationGroupInput{EngineVersion: new("7.1")})
				tf.Sim.Mark() // that write is not the apply's
			}
		})
		tf.ApplySaved(saved, acctest.Fails("releases-queue", planAgain))
		tf.State(theGroup).Want("num_cache_clusters", 2).Want("automatic_failover_enabled", false).Want("pending_changes.engine_version", "7.1")
	})
}

func TestAChangeThatCostsNothingMoreLetsAPlanGoOn(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a backup and a failover": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_cache_clusters = 3", failoverOn))
			saved := tf.Plan(groupWith("num_cache_clusters = 2", failoverOn))
			letSettle(t, tf.Sim.Region(acctest.Region).Failover("test"))
			acctest.MustSucceed(t, tf.Sim.Region(acctest.Region).Backup("test"))
			tf.ApplySaved(saved).WantWrites("DecreaseReplicaCount")
		},
		"part of the work is done": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith("num_node_groups = 2"))
			saved := tf.Plan(groupWith("num_node_groups = 4", largerNodes, immediately))
			reshardOutside(tf, 3)
			modifyOutside(tf, sdk.ModifyReplicationGroupInput{CacheNodeType: new("cache.m7g.large"), ApplyImmediately: new(true)})
			tf.ApplySaved(saved).WantWrites("ModifyReplicationGroupShardConfiguration")
			tf.Plan(groupWith("num_node_groups = 4", largerNodes, immediately)).WantEmpty()
		},
		"something was queued, and the plan does not release it": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(redis70))
			saved := tf.Plan(groupWith(redis70, `description = "new"`))
			modifyOutside(tf, sdk.ModifyReplicationGroupInput{EngineVersion: new("7.1")})
			tf.ApplySaved(saved)
			tf.State(theGroup).Want("description", "new").Want("pending_changes.engine_version", "7.1")
		},
	})
}

func TestNothingGraveHappensByImplication(t *testing.T) {
	const onOwnGroup = "parameter_group_name = aws_elasticache_parameter_group.own.name"
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a parameter group's name does not ask for cluster mode": func(_ *testing.T, tf *acctest.Terraform) {
			const clusterGroup = `parameter_group_name = "default.redis7.cluster.on"`
			tf.Apply(groupWith(redis70))
			tf.Plan(groupWith(redis70, clusterGroup), acctest.Fails(`cluster_mode = "enabled"`))
			tf.Plan(groupWith(redis70, clusterGroup, "num_node_groups = 2"), acctest.Warns("irreversible"))
			tf.Apply(groupWith(redis70, clusterGroup, `cluster_mode = "enabled"`), acctest.Warns("irreversible"))
		},
		"a group does not fall back to a default parameter group": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(redis70, ownParameters, onOwnGroup))
			tf.Plan(groupWith(ownParameters, `engine = "valkey"`), acctest.Fails("from its parameter group own to default.valkey7"))
			tf.Plan(groupWith(ownParameters, `cluster_mode = "enabled"`), acctest.Fails("to default.redis7.cluster.on"))
			tf.Plan(groupWith(ownParameters, "num_node_groups = 2"), acctest.Fails("Set parameter_group_name"))
			tf.Apply(groupWith(ownParameters, `engine_version = "7.1"`, immediately))
			tf.Apply(groupWith(ownParameters, `engine = "valkey"`, `parameter_group_name = "default.valkey7"`, immediately))
		},
		"nor does a cluster": func(_ *testing.T, tf *acctest.Terraform) {
			older := strings.Replace(ownParameters, "redis7", "redis6.x", 1)
			tf.Apply(redisNodeWith(`engine_version = "6.2"`, older, onOwnGroup))
			tf.Plan(redisNodeWith(redis70, older), acctest.Fails("Set parameter_group_name"))
		},
	})
}

func TestImpactsOfAGroup(t *testing.T) {
	const twoNodes, backups = "num_cache_clusters = 2", "snapshot_retention_limit = 5"
	firstAuth, secondAuth := quotedArgument("auth_token", firstToken), quotedArgument("auth_token", secondToken)
	for name, c := range map[string]struct {
		from, to []string
		want     string
	}{
		"a description and tags": {nil, []string{`description = "new"`, tagged}, ""},
		"a replica":              {nil, []string{twoNodes, failoverOn}, ""},
		"a shard":                {[]string{"num_node_groups = 2"}, []string{"num_node_groups = 3"}, ""},
		"a first rotation":       {[]string{withTLS, firstAuth}, []string{withTLS, secondAuth}, ""},
		"shards go":              {[]string{"num_node_groups = 3"}, []string{"num_node_groups = 2"}, "interruption less-capacity"},
		"failover goes":          {[]string{twoNodes, failoverOn}, []string{twoNodes}, "less-resilience"},
		"backups go":             {[]string{backups}, nil, "less-resilience"},
		"a replica goes":         {[]string{twoNodes}, []string{"num_cache_clusters = 1"}, "interruption less-capacity less-resilience"},
		"a replica moves": {
			[]string{twoNodes, inZones("preferred_cache_cluster_azs", "ab")},
			[]string{twoNodes, inZones("preferred_cache_cluster_azs", "ac")}, "interruption",
		},
		"larger nodes later": {nil, []string{largerNodes}, "deferred interruption"},
		"smaller nodes now":  {[]string{largerNodes}, []string{immediately}, "interruption less-capacity"},
		"an upgrade":         {[]string{redis70}, []string{`engine_version = "7.1"`, immediately}, "interruption irreversible"},
		"TLS is preferred":   {nil, []string{withTLS, `transit_encryption_mode = "preferred"`}, "endpoints-change"},
		"TLS is required":    {nil, []string{withTLS}, "client-lockout endpoints-change"},
		"a token ends":       {[]string{withTLS, firstAuth}, []string{withTLS, secondAuth, `auth_token_update_strategy = "SET"`}, "client-lockout"},
		"the users go":       {[]string{withTLS, accessUsers, withUserGroup}, []string{withTLS, accessUsers}, "client-lockout less-security"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(groupWith(c.from...)).Planned(theGroup).Want("change_impacts", []string{}).Want("change_steps", []string{})
				updated := tf.Apply(groupWith(c.to...), acctest.MayWarn("stays valid"))
				updated.Planned(theGroup).Want("change_impacts", append([]string{}, strings.Fields(c.want)...))
				if !strings.Contains(c.want, "client-lockout") && updated.Warnings.Contain("cut off") {
					t.Errorf("no client is cut off, but the plan says:\n%s", updated.Warnings)
				}
			})
		})
	}
}

func TestStepsDescribeTheLastUpdate(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		grown := []string{"num_cache_clusters = 2", failoverOn, largerNodes, tagged}
		steps := []string{
			"Now: add 1 replica",
			"Now: switch automatic failover on",
			"At the maintenance window: change node_type from cache.t4g.small to cache.m7g.large",
			"Now: change the tags",
		}
		tf.Apply(groupWith())
		tf.Apply(groupWith(grown...)).Planned(theGroup).Want("change_steps", steps)
		tf.Apply(groupWith(grown...)).WantEmpty()
		tf.State(theGroup).Want("change_steps", steps)

		tf.Apply(groupWith(append(grown, "deletion_protection = true")...)).Planned(theGroup).
			Want("change_steps", []string{}).Want("change_impacts", []string{})
	})
}

func TestImpactsAreUnknownOnlyWhileTheirCauseIs(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(groupWith("num_node_groups = 3"))
		tf.Apply(groupWith("num_node_groups = 2", `description = unknown("new")`)).Planned(theGroup).
			Want("change_steps", acctest.Unknown).Want("change_impacts", []string{"interruption", "less-capacity"})

		// There may be no update at all, and they would then go on describing that one.
		tf.Apply(groupWith("num_node_groups = 2", `description = unknown("new") `)).Planned(theGroup).Want("change_impacts", acctest.Unknown)
		tf.Apply(groupWith("num_node_groups = unknown(3)")).Planned(theGroup).Want("change_impacts", acctest.Unknown)
		tf.State(theGroup).Want("change_impacts", []string{})
	})
}

func TestEachWarningHasASummaryOfItsOwn(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := acctest.SmallGroup("one", `engine_version = "6.9"`) +
			acctest.SmallGroup("two", `engine_version = "6.9"`) +
			acctest.SmallGroup("three", `engine_version = "6.9"`, `region = "eu-west-1"`) +
			groupWith(`replication_group_id = unknown("four")`, `engine_version = "6.8"`) +
			strings.Replace(groupWith(`replication_group_id = unknown("five")`, `engine_version = "6.7"`), `"test"`, `"five"`, 1)
		var summaries []string
		for _, warning := range tf.Plan(strings.Replace(config, `= "three"`, `= "two"`, 1), acctest.Warns("AWS may refuse")).Warnings {
			summary, _, _ := strings.Cut(warning.Text, "\n")
			summaries = append(summaries, summary)
		}
		if slices.Sort(summaries); len(slices.Compact(summaries)) != 5 {
			t.Errorf("want five that Terraform cannot fold, got %q", summaries)
		}
	})
}

func TestMembersThatStayAreKnown(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		sized := func(shards, replicas string, more ...string) string {
			return groupWith(append(more, "num_node_groups = "+shards, "replicas_per_node_group = "+replicas)...)
		}
		tf.Apply(sized("2", "1"))
		tf.Apply(sized("3", "1")).Planned(theGroup).Want("members.3.cluster_id", "test-0002-002").Want("members.4", acctest.Unknown)
		tf.Apply(sized("3", "2")).Planned(theGroup).Want("members.2", acctest.Unknown).Want("members.3.cluster_id", "test-0002-001")
		tf.Apply(sized("2", "2")).Planned(theGroup).Want("members", acctest.Known)
		tf.Apply(sized("2", "2", largerNodes, immediately)).Planned(theGroup).Want("members", acctest.Known)
	})
}
