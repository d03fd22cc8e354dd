package backup_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// kind is one type of cache. Its configurations all have the id "app" and the name "app".
type kind struct {
	name, address string
	// inSimulator and snapshotKind are the types as an ARN has them.
	inSimulator, snapshotKind string
	base                      string
	// replaced is an edit that takes a replacement, and finalName the argument for a final snapshot.
	replaced, finalName string
	// restoring gives the line that restores a snapshot.
	restoring func(name string) string
}

func restoringByName(name string) string { return fmt.Sprintf("snapshot_name = %q", name) }

var (
	group = kind{
		name: "group", address: "aws_elasticache_replication_group.app", inSimulator: "replicationgroup", snapshotKind: "snapshot",
		base:     "replication_group_id = \"app\"\ndescription = \"app\"\nnode_type = \"cache.m6g.large\"",
		replaced: "port = 6380", finalName: "final_snapshot_identifier", restoring: restoringByName,
	}
	cluster = kind{
		name: "cluster", address: "aws_elasticache_cluster.app", inSimulator: "cluster", snapshotKind: "snapshot",
		base:     "cluster_id = \"app\"\nengine = \"redis\"\nnode_type = \"cache.m6g.large\"",
		replaced: "port = 6380", finalName: "final_snapshot_identifier", restoring: restoringByName,
	}
	serverless = kind{
		name: "serverless", address: "aws_elasticache_serverless_cache.app", inSimulator: "serverlesscache",
		snapshotKind: "serverlesscachesnapshot", base: "name = \"app\"\nengine = \"valkey\"",
		replaced: `subnet_ids = ["subnet-0000000d", "subnet-0000000e"]`, finalName: "final_snapshot_name",
		restoring: func(name string) string {
			return fmt.Sprintf(`snapshot_arns_to_restore = ["arn:aws:elasticache:%s:%s:serverlesscachesnapshot:%s"]`,
				acctest.Region, simulator.DefaultAccount, name)
		},
	}
)

const (
	backups   = "snapshot_retention_limit = 3"
	keepsData = "restore_on_replace = true"
)

func (k kind) config(lines ...string) string {
	typeName, _, _ := strings.Cut(k.address, ".")
	return fmt.Sprintf("resource %q \"app\" {\n%s\n%s\n}\n", typeName, k.base, strings.Join(lines, "\n"))
}

func (k kind) final(name string) string { return fmt.Sprintf("%s = %q", k.finalName, name) }

// scene is a working directory with one cache.
type scene struct {
	kind
	t   *testing.T
	sim *simulator.Simulator
	tf  *acctest.Terraform
}

func forEachKind(t *testing.T, test func(s scene)) {
	t.Helper()
	for _, k := range []kind{group, cluster, serverless} {
		t.Run(k.name, func(t *testing.T) { with(t, k, nil, test) })
	}
}

func with(t *testing.T, k kind, readings doubt.Readings, test func(s scene)) {
	t.Helper()
	options := simulator.Options{Transition: 2 * time.Second, Readings: readings}
	acctest.RunWith(t, options, func(t *testing.T, tf *acctest.Terraform) { test(scene{k, t, tf.Sim, tf}) })
}

func (s scene) region() simulator.Region { return s.sim.Region(acctest.Region) }

// start applies a configuration, and writes to the cache.
func (s scene) start(lines ...string) simulator.Data {
	s.t.Helper()
	s.tf.Apply(s.config(lines...))
	return s.write()
}

func (s scene) write() simulator.Data {
	s.t.Helper()
	data, err := s.sim.Write(acctest.Region, s.inSimulator, "app")
	if err != nil {
		s.t.Fatal(err)
	}
	return data
}

func (s scene) replace(lines []string, expect ...acctest.Expectation) *acctest.Result {
	s.t.Helper()
	return s.tf.Apply(s.config(append(lines, s.replaced)...), append(expect, acctest.MayReplace(s.address))...)
}

// backUp returns the name of a new automatic backup.
func (s scene) backUp() string {
	s.t.Helper()
	data := s.sim.Data(acctest.Region, s.inSimulator, "app")
	if err := s.region().Backup("app"); err != nil {
		s.t.Fatal(err)
	}
	time.Sleep(time.Minute)
	return s.snapshotsOf(data)[0]
}

func (s scene) snapshotsOf(data simulator.Data) (names []string) {
	for _, holder := range s.sim.Holders(data) {
		if holder.Kind == s.snapshotKind {
			names = append(names, holder.ID)
		}
	}
	return names
}

func (s scene) holds(data simulator.Data) bool {
	return s.sim.Data(acctest.Region, s.inSimulator, "app") == data
}

func (s scene) wantInCache(data simulator.Data) {
	s.t.Helper()
	if !s.holds(data) {
		s.t.Fatalf("the cache lacks the data, which is in %v", s.sim.Holders(data))
	}
}

// wantSaved takes the starts of the names of all snapshots that hold the data.
func (s scene) wantSaved(data simulator.Data, prefixes ...string) {
	s.t.Helper()
	if got := s.snapshotsOf(data); !slices.EqualFunc(got, prefixes, strings.HasPrefix) {
		s.t.Fatalf("the data is in the snapshots %q, want %q", got, prefixes)
	}
}

func list(lines ...string) []string { return lines }

func deny(sim *simulator.Simulator, actions ...string) {
	for _, action := range actions {
		sim.Inject(simulator.Fault{Action: action, Code: "AccessDenied", Status: http.StatusForbidden, Count: simulator.Forever})
	}
}
