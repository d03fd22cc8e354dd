package global_test

import (
	"cmp"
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
	globalAddress = "aws_elasticache_global_replication_group.test"
	eastAddress   = "aws_elasticache_replication_group.east"
	westAddress   = "aws_elasticache_replication_group.west"
	westRegion    = "us-west-2"
	modifyGlobal  = "ModifyGlobalReplicationGroup"
	failOver      = "FailoverGlobalReplicationGroup"
	disassociate  = "DisassociateGlobalReplicationGroup"
	twoShards     = "num_node_groups = 2\nreplicas_per_node_group = 1"
)

// datastore is a configuration with a primary in the east and a secondary in
// the west. Its zero value is a working one.
type datastore struct {
	// east, global and west are more arguments for each resource.
	east, global, west string
	version, primary   string
	eastID, westID     string
	noWest, detached   bool
}

func (d datastore) String() string {
	eastID := cmp.Or(d.eastID, "east")
	config := fmt.Sprintf(`
	resource "aws_elasticache_replication_group" "east" {
		replication_group_id       = %q
		description                = "East"
		engine_version             = %q
		automatic_failover_enabled = true
		%s
	}
	resource "aws_elasticache_global_replication_group" "test" {
		global_replication_group_id_suffix = %[1]q
		primary_replication_group_id       = %[4]s
		depends_on                         = [aws_elasticache_replication_group.east]
		%s
	}
	`, eastID, cmp.Or(d.version, "7.1"), cmp.Or(d.east, "num_cache_clusters = 2"), cmp.Or(d.primary, eastAddress+".id"), d.global)
	if !strings.Contains(d.east, "node_type") {
		config = strings.Replace(config, "description ", "node_type = \"cache.r6g.large\"\ndescription ", 1)
	}
	if d.noWest {
		return config
	}
	membership := "global_replication_group_id = " + globalAddress + ".global_replication_group_id"
	if d.detached {
		membership = ""
	}
	return config + fmt.Sprintf(`
	resource "aws_elasticache_replication_group" "west" {
		region               = %q
		replication_group_id = %q
		description          = "West"
		%s
		%s
	}
	`, westRegion, cmp.Or(d.westID, "west"), membership, d.west)
}

// apply ends with a refresh, since the datastore changes its members after they are read.
func (d datastore) apply(tf *acctest.Terraform, expect ...acctest.Expectation) *acctest.Result {
	result := tf.Apply(d.String(), expect...)
	if !result.Failed() {
		tf.Refresh()
	}
	return result
}

func wantGlobalChanges(t *testing.T, result *acctest.Result, want ...string) {
	t.Helper()
	result.WantParameters(modifyGlobal, []string{"GlobalReplicationGroupId", "ApplyImmediately"}, want...)
}

func wantObjects(t *testing.T, tf *acctest.Terraform, region string, want ...string) {
	t.Helper()
	if got := tf.Sim.Region(region).Objects(); !slices.Equal(got, want) {
		t.Errorf("%s holds %v, want %v", region, got, want)
	}
}

func failOverOutside(t *testing.T, tf *acctest.Terraform, id, region string) {
	t.Helper()
	_, err := sdk.New(tf.Session(region)).FailoverGlobalReplicationGroup(&sdk.FailoverGlobalReplicationGroupInput{
		GlobalReplicationGroupId: aws.String(tf.State(globalAddress).String("id")), PrimaryReplicationGroupId: &id, PrimaryRegion: &region,
	})
	acctest.MustSucceed(t, err)
	tf.Sim.Settle()
}

func TestGlobalGroupMembersInheritWithoutADiff(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		const shared = "engine = \"redis\"\nat_rest_encryption_enabled = true\nauto_minor_version_upgrade = true\n" +
			"parameter_group_name = \"default.redis7\"\nnum_cache_clusters = 2\n"
		created := datastore{
			east: shared,
			west: shared + "node_type = \"cache.r6g.large\"\nengine_version = \"7.1\"\nautomatic_failover_enabled = true",
		}.apply(tf, acctest.Warns("has no effect"))
		id := tf.State(globalAddress).Want("engine", "redis").Want("cache_node_type", "cache.r6g.large").Want("at_rest_encryption_enabled", true).
			Want("automatic_failover_enabled", true).Want("primary_region", acctest.Region).String("id")
		created.Calls = slices.DeleteFunc(created.Calls, func(call simulator.Call) bool { return call.Region != westRegion })
		created.WantParameters("CreateReplicationGroup", nil,
			"GlobalReplicationGroupId="+id+" NumCacheClusters=2 ReplicationGroupDescription=West ReplicationGroupId=west")
		tf.Destroy()
		wantObjects(t, tf, acctest.Region)
		wantObjects(t, tf, westRegion)
	})
}

func TestGlobalGroupChangesOneThingACall(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		stack := datastore{east: twoShards, version: "6.2"}
		stack.apply(tf)
		stack.global = `global_replication_group_description = "Catalog"
			cache_node_type      = "cache.r6g.xlarge"
			num_node_groups      = 3
			engine_version       = "7.0"
			parameter_group_name = "default.redis7.cluster.on"`
		grown := stack.apply(tf, acctest.Warns("interrupts connections"))
		grown.WantWrites(modifyGlobal, modifyGlobal, "IncreaseNodeGroupsInGlobalReplicationGroup", modifyGlobal)
		wantGlobalChanges(t, grown, "GlobalReplicationGroupDescription=Catalog",
			"CacheParameterGroupName=default.redis7.cluster.on Engine=redis EngineVersion=7.0", "CacheNodeType=cache.r6g.xlarge")
		grown.Planned(globalAddress).Want("global_node_groups", acctest.Unknown).Want("engine_version_actual", acctest.Unknown)
		tf.State(westAddress).Want("num_node_groups", 3).Want("node_type", "cache.r6g.xlarge")

		stack.global = "num_node_groups = 1\nengine_version = \"7.1\"\nparameter_group_name = \"default.redis7.cluster.on\""
		shrunk := stack.apply(tf, acctest.Warns("redis 7.1"))
		wantGlobalChanges(t, shrunk, "GlobalReplicationGroupDescription=", "Engine=redis EngineVersion=7.1")
		tf.State(globalAddress).Want("num_node_groups", 1)

		stack.global += "\nglobal_replication_group_description = \"Again\""
		stack.apply(tf).Planned(globalAddress).Want("", acctest.Known)
	})
}

func TestGlobalGroupGoesFromRedisToValkeyInPlace(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		tf.Plan(datastore{global: `engine = "valkey"`}.String(), acctest.Fails("parameter_group_name", "default.valkey7"))
		moved := datastore{global: "engine = \"valkey\"\nparameter_group_name = \"default.valkey7\""}.apply(tf, acctest.Warns("valkey 7.2"))
		wantGlobalChanges(t, moved, "CacheParameterGroupName=default.valkey7 Engine=valkey EngineVersion=7.2")
		tf.State(westAddress).Want("engine", "valkey")
	})
}

func TestGlobalGroupIsCreatedWithItsOwnSettings(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{global: `engine_version = "7.0"`, noWest: true}.apply(tf, acctest.Fails("back to redis 7.0")).WantWrites("CreateReplicationGroup")
		datastore{
			global: "cache_node_type = \"cache.r6g.xlarge\"\nautomatic_failover_enabled = false\nnum_node_groups = 1\nengine = \"\"",
			noWest: true,
		}.apply(tf)
		tf.State(eastAddress).Want("node_type", "cache.r6g.xlarge").Want("automatic_failover_enabled", false)
	})
}

func TestGlobalGroupRefusalsComeAtPlanTime(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		for global, fragment := range map[string]string{
			`num_node_groups = 2`:          "not in cluster mode",
			`engine_version = "6.2"`:       "back to redis 6.2",
			`engine_version = "8.0"`:       "not a version of engine",
			`primary_region = "eu-west-1"`: "no member",
		} {
			tf.Plan(datastore{global: global}.String(), acctest.Fails(fragment))
		}
		tf.Plan(datastore{global: `engine_version = "7.1.0"`}.String()).WantEmpty()
		tf.Plan(datastore{global: `engine_version = "7.0"`}.String(), acctest.Warns("cannot go back")).WantEmpty()
		datastore{global: `parameter_group_name = "mine"`}.apply(tf, acctest.Warns("changes nothing in AWS")).WantWrites()
	})
}

func TestSizeChangedOnAMemberPointsToTheGlobalGroup(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{east: twoShards}.apply(tf)
		for _, stack := range []datastore{
			{east: twoShards + "\nnode_type = \"cache.r6g.xlarge\""},
			{east: "num_node_groups = 3\nreplicas_per_node_group = 1"},
			{east: twoShards, west: `node_type = "cache.r6g.xlarge"`},
			{east: twoShards, west: `num_node_groups = 3`},
		} {
			tf.Plan(stack.String(), acctest.Warns("(aws_elasticache_global_replication_group): it follows", "has no effect")).WantEmpty()
		}
		datastore{east: twoShards, west: "replicas_per_node_group = 2"}.apply(tf).WantWrites("IncreaseReplicaCount")
	})
}

func TestGlobalGroupFailsOverInPlace(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		moved := datastore{primary: `"West"`}.apply(tf, acctest.Warns("fail over from", westRegion))
		moved.WantWrites(failOver).Planned(globalAddress).Want("primary_region", westRegion)
		tf.Destroy()
		wantObjects(t, tf, acctest.Region)
		wantObjects(t, tf, westRegion)
	})
}

func TestFailoverMadeOutsideIsNeverAReplacement(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		failOverOutside(t, tf, "west", westRegion)
		tf.Plan(datastore{primary: `"west"`}.String()).WantEmpty()
		datastore{}.apply(tf, acctest.Warns("fail over from")).WantWrites(failOver)
	})
}

func TestGlobalGroupIsReplacedForAPrimaryThatIsNoMember(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{noWest: true}.apply(tf)
		datastore{noWest: true, eastID: "other"}.apply(tf, acctest.Replaces(eastAddress, globalAddress))
	})
}

func TestSecondaryDetachesInPlace(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		datastore{detached: true}.apply(tf, acctest.Warns("leave the global datastore")).WantAction(westAddress, acctest.Update).WantWrites(disassociate)
		datastore{detached: true, west: "node_type = \"cache.r6g.xlarge\"\napply_immediately = true"}.apply(tf, acctest.MayWarnOfEdits())
	})
}

func TestMembersThatShareAnIDAreToldApart(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		stack := datastore{eastID: "same", westID: "same"}
		stack.apply(tf)
		stack.global = `primary_region = "us-west-2"`
		stack.apply(tf, acctest.Warns("fail over from")).WantWrites(failOver)
		stack.global = `primary_region = "us-east-1"`
		stack.apply(tf, acctest.Warns("fail over from")).WantWrites(failOver)
		stack.noWest = true
		stack.apply(tf).WantWrites(disassociate, "DeleteReplicationGroup", "DeleteCacheParameterGroup")
		wantObjects(t, tf, westRegion, "globalreplicationgroup:"+tf.State(globalAddress).String("id"))
	})
}

func TestDestroyedMemberTakesOnlyItsGeneratedParameterGroup(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		_, err := tf.ElastiCache().CreateCacheParameterGroup(&sdk.CreateCacheParameterGroupInput{
			CacheParameterGroupName: aws.String("mine"), CacheParameterGroupFamily: aws.String("redis7"), Description: aws.String("Mine"),
		})
		acctest.MustSucceed(t, err)
		datastore{east: "num_cache_clusters = 2\nparameter_group_name = \"mine\""}.apply(tf)
		tf.Destroy()
		wantObjects(t, tf, acctest.Region, "parametergroup:mine")
		wantObjects(t, tf, westRegion)
	})
}

func TestDestroyedGlobalGroupLeavesUnmanagedMembersStandalone(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		tf.Forget(westAddress)
		tf.Forget(eastAddress)
		tf.Destroy().WantWrites(disassociate, "DeleteGlobalReplicationGroup")
		for region, id := range map[string]string{acctest.Region: "east", westRegion: "west"} {
			if !slices.Contains(tf.Sim.Region(region).Objects(), "replicationgroup:"+id) {
				t.Errorf("%s went with the datastore", id)
			}
		}
	})
}

func TestPrimaryIsRefusedAtOnceWhileOthersReplicateIt(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{noWest: true}.apply(tf)
		id, west := tf.State(globalAddress).String("id"), sdk.New(tf.Session(westRegion))
		tf.Forget(globalAddress)
		_, err := west.CreateReplicationGroup(&sdk.CreateReplicationGroupInput{
			ReplicationGroupId:          new("theirs"),
			ReplicationGroupDescription: new("Theirs"),
			GlobalReplicationGroupId:    &id,
		})
		acctest.MustSucceed(t, err)

		for _, secondary := range []string{"joining", "a member"} {
			refused := tf.Destroy(acctest.Fails(`"theirs" in us-west-2`, "disassociate-global-replication-group")).WantWrites()
			if refused.Elapsed > acctest.Transition/3 {
				t.Errorf("with a secondary that is %s, the refusal took %s", secondary, refused.Elapsed)
			}
			tf.Sim.Settle()
		}

		_, err = west.DisassociateGlobalReplicationGroup(&sdk.DisassociateGlobalReplicationGroupInput{
			GlobalReplicationGroupId: &id,
			ReplicationGroupId:       new("theirs"),
			ReplicationGroupRegion:   new(westRegion),
		})
		acctest.MustSucceed(t, err)
		tf.Destroy() // which waits for it to leave
		if !slices.Contains(tf.Sim.Region(westRegion).Objects(), "replicationgroup:theirs") {
			t.Error("the secondary went with the primary")
		}
	})
}

func TestTwoSecondariesLeaveTogetherAfterAFailover(t *testing.T) {
	const third = `resource "aws_elasticache_replication_group" "third" {
		region                      = "eu-west-1"
		replication_group_id        = "west"
		description                 = "Third"
		global_replication_group_id = aws_elasticache_global_replication_group.test.id
	}`
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(datastore{}.String() + third)
		tf.Plan(datastore{primary: `"west"`}.String()+third, acctest.Fails("choose one with primary_region"))
		tf.Apply(datastore{primary: `"west"`, global: `primary_region = "eu-west-1"`}.String()+third, acctest.Warns("fail over from"))
		tf.Destroy()
		for _, region := range []string{acctest.Region, westRegion, "eu-west-1"} {
			wantObjects(t, tf, region)
		}
	})
}

func TestGlobalGroupIsDroppedAndItsMembersStay(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		global := regexp.MustCompile(`(?s)resource "aws_elasticache_global_replication_group".*?}`)
		tf.Apply(global.ReplaceAllString(datastore{detached: true}.String(), ""), acctest.Warns("leave the global datastore")).
			WantAction(westAddress, acctest.Update).WantAction(eastAddress, acctest.NoOp)
	})
}

func TestGlobalGroupWithASpaceForItsDescriptionPlansNothing(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{noWest: true}.apply(tf)
		tf.Store(globalAddress, 0, fmt.Sprintf(`{"id": %q, "global_replication_group_description": " "}`, tf.State(globalAddress).String("id")))
		tf.Plan(datastore{noWest: true}.String()).WantEmpty()
	})
}

func TestGlobalResizeThatIsRolledBackIsAnError(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{noWest: true}.apply(tf)
		tf.Sim.Region(acctest.Region).RollBackNextResize("too little memory")
		datastore{
			noWest: true,
			global: `cache_node_type = "cache.m6g.large"`,
		}.apply(tf, acctest.Warns("move every member"), acctest.Fails("rolled it back", "too little memory"))
		tf.State(globalAddress).Want("cache_node_type", "cache.r6g.large")
	})
}

func TestGlobalGroupThatExistsIsNotTakenOver(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		stack := datastore{noWest: true}
		stack.apply(tf)
		id := tf.State(globalAddress).String("id")
		tf.Forget(globalAddress)
		stack.apply(tf, acctest.Warns("AWS will refuse"), acctest.Fails("terraform import aws_elasticache_global_replication_group.NAME "+id)).WantWrites()
	})
}

func TestGlobalGroupConvergesAfterLostReplies(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, action := range []string{"CreateGlobalReplicationGroup", modifyGlobal, "IncreaseNodeGroupsInGlobalReplicationGroup",
			"DecreaseNodeGroupsInGlobalReplicationGroup", failOver, disassociate, "DeleteGlobalReplicationGroup"} {
			tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: action, After: true})
		}
		datastore{east: twoShards}.apply(tf)
		datastore{east: twoShards, primary: `"west"`, global: "num_node_groups = 3\ncache_node_type = \"cache.r6g.xlarge\""}.apply(tf, acctest.MayWarnOfEdits())
		datastore{east: twoShards, primary: `"west"`, global: "num_node_groups = 2"}.apply(tf)
		tf.Destroy()
	})
}

func TestGlobalGroupStateHoldsOnlyTheStepsThatWorked(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		stack := datastore{global: "global_replication_group_description = \"New\"\ncache_node_type = \"cache.r6g.xlarge\""}
		tf.Sim.Inject(simulator.Fault{Action: modifyGlobal, Nth: 2})
		stack.apply(tf, acctest.Warns("move every member"), acctest.Fails("the node type"))
		tf.State(globalAddress).Want("global_replication_group_description", "New").Want("cache_node_type", "cache.r6g.large")
		stack.apply(tf, acctest.MayWarnOfEdits()).WantWrites(modifyGlobal)
	})
}

func TestNewDatastoreWarnsOfAParameterGroupThatNoCallUses(t *testing.T) {
	for _, release := range []string{"", `engine_version = "7.1"`} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			datastore{noWest: true, global: "parameter_group_name = \"mine\"\n" + release}.
				apply(tf, acctest.Warns("parameter_group_name", "keep the parameters of the primary")).
				WantWrites("CreateReplicationGroup", "CreateGlobalReplicationGroup")
		})
	}
}

func TestUnknownPrimaryOrSuffixLeavesTheDatastoreAlone(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		datastore{}.apply(tf)
		unknownSuffix := strings.Replace(datastore{}.String(), `suffix = "east"`, `suffix = unknown("east")`, 1)
		for _, config := range []string{datastore{primary: `unknown("east")`}.String(), unknownSuffix} {
			tf.Apply(config, acctest.Warns("not known yet")).WantEmpty()
		}
	})
}

func TestDatastoreWhosePrimaryLeftOutsideStillPlans(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		stack := datastore{global: `primary_region = "us-east-1"`}
		stack.apply(tf)
		failOverOutside(t, tf, "west", westRegion)
		_, err := tf.ElastiCache().DisassociateGlobalReplicationGroup(&sdk.DisassociateGlobalReplicationGroupInput{
			GlobalReplicationGroupId: aws.String(tf.State(globalAddress).String("id")),
			ReplicationGroupId:       aws.String("east"),
			ReplicationGroupRegion:   aws.String(acctest.Region),
		})
		acctest.MustSucceed(t, err)
		tf.Sim.Settle()
		tf.Plan(stack.String(), acctest.Warns("no member", "stays the primary")).WantEmpty()
		tf.Destroy(acctest.MayWarn("no member", "-replace"))
	})
}

func TestDatastoreUpgradedOutsideStillPlans(t *testing.T) {
	for _, version := range []string{"7.2", "8.0"} {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			stack := datastore{noWest: true, global: "engine = \"redis\"\nengine_version = \"7.1\""}
			stack.apply(tf)
			upgraded := fmt.Sprintf(`resource "aws_elasticache_global_replication_group" "test" {
				global_replication_group_id_suffix = "east"
				primary_replication_group_id       = "east"
				engine                             = "valkey"
				engine_version                     = %q
				parameter_group_name               = "default.valkey%c"
			}`, version, version[0])
			other := acctest.New(t, tf.Sim)
			other.Import(upgraded, globalAddress, tf.State(globalAddress).String("id"))
			other.Apply(upgraded, acctest.Warns("take every member"))
			tf.Plan(stack.String(), acctest.Warns("left as it is")).WantEmpty()
		})
	}
}

func TestInterruptedDatastoreChangeIsFinishedByTheNextApply(t *testing.T) {
	goal := datastore{east: twoShards, primary: `"west"`, global: `engine = "valkey"
		parameter_group_name = "default.valkey7.cluster.on"
		num_node_groups      = 3
		cache_node_type      = "cache.r6g.xlarge"`}
	for step := range 4 {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			datastore{east: twoShards}.apply(tf)
			tf.InterruptAfterWrites(step + 1)
			first := goal.apply(tf, acctest.MayWarnOfEdits(), acctest.Fails())
			second := goal.apply(tf, acctest.MayWarnOfEdits())
			if writes := slices.Concat(first.Writes(), second.Writes()); len(writes) != 4 {
				t.Errorf("the two applies wrote %v", writes)
			}
			tf.State(globalAddress).Want("primary_region", westRegion).Want("engine", "valkey").Want("engine_version", "7.2").
				Want("num_node_groups", 3).Want("cache_node_type", "cache.r6g.xlarge")
		})
	}
}

func TestAccGlobalReplicationGroup(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		stack := datastore{eastID: cli.Name + "-e", westID: cli.Name + "-w"}
		inOtherRegion := strings.NewReplacer(westRegion, cli.OtherRegion())
		first := inOtherRegion.Replace(stack.String())
		stack.primary = fmt.Sprintf("%q", stack.westID)
		return []resource.TestStep{
			{Config: first, Check: resource.TestCheckResourceAttrPair(westAddress, "node_type", globalAddress, "cache_node_type")},
			{Config: inOtherRegion.Replace(stack.String()), Check: resource.TestCheckResourceAttr(globalAddress, "primary_region", cli.OtherRegion())},
			{ResourceName: globalAddress, ImportState: true, ImportStateVerify: true},
		}
	})
}
