package cache_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const (
	rebootAction   = "aws_elasticache_reboot"
	failoverAction = "aws_elasticache_test_failover"

	ofTheGroup   = "replication_group_id = \"Test\"\n"
	ofTheCluster = "cache_cluster_id = \"test\"\n"
	onlyPending  = "only_pending = true\n"
	mayLoseData  = "allow_data_loss = true\n"

	rebootCall = "RebootCacheCluster"
	threeNodes = "num_cache_clusters = 3"
	tunedName  = "parameter_group_name = aws_elasticache_parameter_group.tuned.name"

	// The one parameter in which these differ needs a reboot.
	untuned = `resource "aws_elasticache_parameter_group" "tuned" {
		name   = "tuned"
		family = "redis7"
	}
	`
	retuned = `resource "aws_elasticache_parameter_group" "tuned" {
		name   = "tuned"
		family = "redis7"
		parameter {
			name  = "activerehashing"
			value = "no"
		}
	}
	`
)

// applyAwaitingReboot makes a group, and then changes a parameter under it.
func applyAwaitingReboot(tf *acctest.Terraform, lines ...string) {
	group := groupWith(append(lines, tunedName)...)
	tf.Apply(group + untuned)
	wantPendingReboot(tf, theGroup, false)
	tf.Apply(group+retuned, acctest.MayWarnOfEdits())
	wantPendingReboot(tf, theGroup, true)
}

func wantPendingReboot(tf *acctest.Terraform, address string, want bool) {
	tf.Refresh()
	tf.State(address).Want("pending_reboot", want)
}

func groupData(tf *acctest.Terraform) simulator.Data {
	return tf.Sim.Data(acctest.Region, "replicationgroup", "test")
}

// wantRebooted checks which clusters were, in order, and that none was sent while AWS was busy with another.
func wantRebooted(t *testing.T, result *acctest.Result, want ...string) {
	t.Helper()
	var got []string
	var last time.Time
	for _, call := range result.Calls {
		if call.Action != rebootCall || !call.TookEffect {
			continue
		}
		if call.Time.Sub(last) < acctest.Transition {
			t.Errorf("%s was rebooted while another node was down", call.Params.Get("CacheClusterId"))
		}
		got, last = append(got, call.Params.Get("CacheClusterId")), call.Time
	}
	if !slices.Equal(got, want) {
		t.Errorf("rebooted %v, want %v", got, want)
	}
}

func TestPendingReboot(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"a move to another parameter group shows at once": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith() + redisNodeWith(`cluster_id = "node"`) + retuned)
			tf.Apply(groupWith(tunedName)+redisNodeWith(`cluster_id = "node"`, tunedName)+retuned, acctest.MayWarnOfEdits())
			tf.State(theGroup).Want("pending_reboot", true)
			tf.State(theCluster).Want("pending_reboot", true)
		},
		"an update beside that of the parameter group keeps to its plan": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(tunedName) + untuned)
			both := tf.Apply(groupWith(tunedName, `description = "another"`)+retuned, acctest.MayWarnOfEdits())
			both.Planned(theGroup).Want("pending_reboot", false)
			wantPendingReboot(tf, theGroup, true)
		},
		"the primary answers, whichever member it is": func(t *testing.T, tf *acctest.Terraform) {
			applyAwaitingReboot(tf, "num_cache_clusters = 2", failoverOn)
			letSettle(t, tf.Sim.Region(acctest.Region).Failover("test"))
			_, err := tf.ElastiCache().RebootCacheCluster(&sdk.RebootCacheClusterInput{
				CacheClusterId:       new("test-001"),
				CacheNodeIdsToReboot: []*string{new("0001")},
			})
			letSettle(t, err)
			wantPendingReboot(tf, theGroup, true)
		},
		"a new replica leaves it": func(_ *testing.T, tf *acctest.Terraform) {
			applyAwaitingReboot(tf)
			tf.Apply(groupWith(tunedName, threeNodes) + retuned)
			tf.State(theGroup).Want("pending_reboot", true)
		},
	})
}

func TestReboot(t *testing.T) {
	scenarios(t, map[string]func(*testing.T, *acctest.Terraform){
		"without automatic failover a replica is promoted": func(t *testing.T, tf *acctest.Terraform) {
			applyAwaitingReboot(tf, threeNodes)
			data := groupData(tf)
			result := tf.Invoke(rebootAction, ofTheGroup+onlyPending+mayLoseData)
			wantRebooted(t, result.WantWrites(rebootCall, rebootCall, "ModifyReplicationGroup", rebootCall), "test-002", "test-003", "test-001")
			if groupData(tf) != data {
				t.Error("the data is lost")
			}
			wantPendingReboot(tf, theGroup, false)
			tf.Invoke(rebootAction, ofTheGroup+onlyPending).WantWrites()
		},
		"a failover on the way does not empty the new primary": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(threeNodes, failoverOn))
			letSettle(t, tf.Sim.Region(acctest.Region).Failover("test"))
			data := groupData(tf)
			time.AfterFunc(acctest.Transition/2, func() { acctest.MustSucceed(t, tf.Sim.Region(acctest.Region).Failover("test")) })
			if _, accepted := tf.Invoke(rebootAction, ofTheGroup).CallsTo(rebootCall); accepted != 3 || groupData(tf) != data {
				t.Errorf("%d of 3 nodes were rebooted; the data is kept: %t", accepted, groupData(tf) == data)
			}
		},
		"a second run finishes an interrupted one": func(t *testing.T, tf *acctest.Terraform) {
			applyAwaitingReboot(tf, threeNodes, failoverOn)
			time.AfterFunc(acctest.Transition/2, tf.Interrupt)
			wantRebooted(t, tf.Invoke(rebootAction, ofTheGroup+onlyPending, acctest.Fails("interrupted")), "test-002")
			wantPendingReboot(tf, theGroup, true)
			wantRebooted(t, tf.Invoke(rebootAction, ofTheGroup+onlyPending), "test-003", "test-001")
		},
		"a lost reply reboots no node twice": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(memcachedWith())
			tf.Invoke(rebootAction, ofTheCluster, acctest.Fails("only copy", "allow_data_loss")).WantWrites()
			tf.Invoke(rebootAction, ofTheCluster+onlyPending).WantWrites()
			tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: rebootCall, After: true})
			wantRebooted(t, tf.Invoke(rebootAction, ofTheCluster+mayLoseData), "test", "test")
		},
		"a single node is emptied only with consent": func(t *testing.T, tf *acctest.Terraform) {
			applyAwaitingReboot(tf)
			tf.Invoke(rebootAction, ofTheGroup, acctest.Fails("only copy", "Add a replica", "allow_data_loss")).WantWrites()
			wantRebooted(t, tf.Invoke(rebootAction, ofTheGroup+mayLoseData), "test-001")
			wantPendingReboot(tf, theGroup, false)
		},
		"a promotion does not release the queue": func(_ *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(threeNodes))
			tf.Apply(groupWith(threeNodes, largerNodes), acctest.MayWarnOfEdits())
			tf.Invoke(rebootAction, ofTheGroup, acctest.Fails("pending_changes")).WantWrites()
		},
		"a secondary is refilled from its datastore": func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(groupWith(largerNodes, threeNodes, failoverOn) + `
			resource "aws_elasticache_global_replication_group" "test" {
				global_replication_group_id_suffix = "test"
				primary_replication_group_id       = aws_elasticache_replication_group.test.id
			}
			resource "aws_elasticache_replication_group" "west" {
				region                      = "us-west-2"
				replication_group_id        = "west"
				description                 = "west"
				num_cache_clusters          = 2
				global_replication_group_id = aws_elasticache_global_replication_group.test.id
			}`)
			result := tf.Invoke(rebootAction, "replication_group_id = \"west\"\nregion = \"us-west-2\"")
			wantRebooted(t, result.WantWrites(rebootCall, rebootCall), "west-002", "west-001")
		},
		"what cannot work is refused before any write": func(_ *testing.T, tf *acctest.Terraform) {
			applyAwaitingReboot(tf, threeNodes)
			tf.Apply(groupWith(tunedName, threeNodes) + retuned + acctest.SmallGroup("sharded", "num_node_groups = 2"))
			for arguments, want := range map[string]string{
				"":                                 "exactly one of",
				`replication_group_id = "sharded"`: "restore_on_replace",
				`replication_group_id = "typo"`:    "not found",
				`cache_cluster_id = "test-001"`:    `set replication_group_id = "test"`,
			} {
				tf.Invoke(rebootAction, arguments, acctest.Fails(want)).WantWrites()
			}
			tf.Sim.Inject(simulator.Fault{Action: "DescribeEvents", Code: "AccessDenied", Status: 403})
			tf.Invoke(rebootAction, ofTheGroup, acctest.Fails("events", "AccessDenied")).WantWrites()
		},
	})
}

func TestFailoversUnderEachReading(t *testing.T) {
	// A recovery may outlast the time that a step is given to show.
	const slowly = 6 * time.Minute
	for _, reading := range doubt.FailoverTestShows.Doubt.Readings {
		t.Run(reading.Name, func(t *testing.T) {
			t.Parallel()
			acctest.RunWith(t, simulator.Options{Transition: slowly, Readings: doubt.Readings{reading}}, func(t *testing.T, tf *acctest.Terraform) {
				applyAwaitingReboot(tf, "num_cache_clusters = 2", failoverOn)
				data := groupData(tf)
				wantRebooted(t, tf.Invoke(rebootAction, ofTheGroup).WantWrites(rebootCall, "TestFailover", rebootCall), "test-002", "test-001")

				// The events of that failover must not pass for those of the next.
				tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: "TestFailover", After: true})
				result := tf.Invoke(failoverAction, ofTheGroup)
				ending := []string{"test-002: Finished recovery for cache nodes 0001", "test: shard 0001 has recovered"}
				if !slices.Equal(result.Progress[len(result.Progress)-2:], ending) || result.Elapsed < 2*slowly {
					t.Errorf("it ended after %s with %q", result.Elapsed, result.Progress)
				}
				wantPendingReboot(tf, theGroup, false)
				tf.State(theGroup).Want("members.0.role", "primary")
				if groupData(tf) != data {
					t.Error("the data is lost")
				}
			})
		})
	}
}

func TestAFailoverThatCannotBeTested(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(groupWith("num_node_groups = 2", "replicas_per_node_group = 1") + acctest.SmallGroup("lone") + acctest.SmallGroup("off", threeNodes))
		for arguments, want := range map[string]string{
			ofTheGroup:                         "0001 and 0002",
			ofTheGroup + `node_group_id = "3"`: "0001 and 0002",
			`replication_group_id = "lone"`:    "no replica",
			`replication_group_id = "off"`:     "automatic_failover_enabled",
		} {
			tf.Invoke(failoverAction, arguments, acctest.Fails(want)).WantWrites()
		}
		second := ofTheGroup + "node_group_id = \"2\"\n"
		tf.Invoke(failoverAction, second+`timeouts { invoke = "10s" }`, acctest.Fails("timed out"))
		for range 14 {
			tf.Invoke(failoverAction, second)
		}
		tf.Invoke(failoverAction, second, acctest.Fails("15 node groups in 24 hours"))
	})
}

// applyActionExample applies the example on an action's page, with real Terraform.
func applyActionExample(t *testing.T, action string) (*acctest.Workdir, *simulator.Simulator) {
	acctest.NeedCLI(t)
	sim := simulator.New(simulator.Options{})
	w := acctest.NewWorkdir(t, "terraform", sim, acctest.BuiltProvider(t))
	for name, path := range map[string]string{"provider.tf": "provider/provider.tf", "main.tf": "actions/" + action + "/action.tf"} {
		example, err := os.ReadFile(filepath.Join(acctest.Root(), "examples", path))
		w.Check(err)
		w.Write(name, string(example))
	}
	w.Init()
	w.Apply()
	return w, sim
}

func invokeExample(w *acctest.Workdir, action string) string {
	return w.Run("apply", "-auto-approve", "-no-color", "-invoke=action."+action+".example")
}

func TestCLIReboot(t *testing.T) {
	w, sim := applyActionExample(t, rebootAction)
	data := sim.Data(acctest.Region, "replicationgroup", "sessions")
	w.Write("main.tf", strings.Replace(w.Read("main.tf"), `"no"`, `"yes"`, 1))
	w.Apply()
	if output := w.Run("apply", "-auto-approve", "-no-color", "-refresh-only"); !strings.Contains(output, "pending_reboot = false -> true") {
		t.Fatalf("the refresh shows no pending reboot:\n%s", output)
	}
	if output := invokeExample(w, rebootAction); !strings.Contains(output, "sessions-001: rebooting node 0001") {
		t.Errorf("the action does not report its progress:\n%s", output)
	}
	if output := w.Apply(); !strings.Contains(output, "0 changed") || !strings.Contains(output, "\npending_reboot = false") {
		t.Errorf("after the reboot:\n%s", output)
	}
	if sim.Data(acctest.Region, "replicationgroup", "sessions") != data {
		t.Error("the data is lost")
	}
}

func TestCLITestFailover(t *testing.T) {
	w, _ := applyActionExample(t, failoverAction)
	output := invokeExample(w, failoverAction)
	for _, want := range []string{"Failover from primary node sessions-0002-001", "sessions: shard 0002 has recovered"} {
		if !strings.Contains(output, want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
	w.PlanNothing()
}
