//go:build interop

package interop

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
)

// These tests hold the simulator to clients that work against AWS itself.

func TestInteropHashicorpAWSScales(t *testing.T) {
	needRelease(t, newest)
	t.Parallel()
	w := newWorkspace(t, newest, theirs, string(readFile(t, "testdata/scale/main.tf")))
	w.apply()
	w.setUpdated()
	w.apply()
	w.wantNoChanges("after scaling")
	state := readState(t, w.statePath())
	for address, count := range map[string]struct {
		key  string
		want float64
	}{
		"aws_elasticache_replication_group.grows":   {"num_cache_clusters", 3},
		"aws_elasticache_replication_group.shrinks": {"num_cache_clusters", 2},
		"aws_elasticache_replication_group.sharded": {"num_cache_clusters", 6},
		"aws_elasticache_cluster.grows":             {"num_cache_nodes", 3},
		"aws_elasticache_cluster.shrinks":           {"num_cache_nodes", 1},
	} {
		if got := state[address].values()[count.key]; got != count.want {
			t.Errorf("%s.%s is %v, want %v", address, count.key, got, count.want)
		}
	}
	w.apply(tfexec.Destroy(true))
	w.wantNothingLeft(t)
}

func TestInteropAWSCLIScales(t *testing.T) {
	acctest.NeedSimulator(t)
	t.Parallel()
	s, program := newServer(), acctest.Program(t, "aws")
	listener := httptest.NewServer(s)
	defer listener.Close()
	const group, cluster = " --replication-group-id group", " --cache-cluster-id memcached"
	for _, step := range []struct{ command, query, want string }{
		{"create-replication-group --replication-group-description test --engine redis --cache-node-type cache.t4g.small --num-cache-clusters 2" + group,
			"ReplicationGroup.Status", "creating"},
		{"wait replication-group-available" + group, "", ""},
		{"increase-replica-count --new-replica-count 2 --apply-immediately" + group, "ReplicationGroup.ReplicationGroupId", "group"},
		{"describe-replication-groups" + group, "ReplicationGroups[0].MemberClusters", "group-001\tgroup-002\tgroup-003"},
		{"delete-replication-group" + group, "ReplicationGroup.Status", "deleting"},
		{"wait replication-group-deleted" + group, "", ""},

		{"create-cache-cluster --engine memcached --cache-node-type cache.t4g.small --num-cache-nodes 1" + cluster,
			"CacheCluster.CacheClusterStatus", "creating"},
		{"modify-cache-cluster --num-cache-nodes 2 --apply-immediately" + cluster, "CacheCluster.CacheClusterId", "memcached"},
		{"describe-cache-clusters --show-cache-node-info" + cluster, "sort(CacheClusters[0].CacheNodes[].CacheNodeId)", "0001\t0002"},
		{"delete-cache-cluster" + cluster, "CacheCluster.CacheClusterStatus", "deleting"},
		{"wait cache-cluster-deleted" + cluster, "", ""},
	} {
		args := strings.Fields("elasticache " + step.command + " --output text --endpoint-url " + listener.URL)
		if step.query != "" {
			args = append(args, "--query", step.query)
		}
		command := exec.CommandContext(t.Context(), program, args...)
		command.Env = append(os.Environ(), runner.Environ(runner.OnlyLoopback(listener.URL))...)
		command.Stderr = t.Output()
		output, err := command.Output()
		if got := strings.TrimSpace(string(output)); err != nil || got != step.want {
			t.Fatalf("aws %s gave %q, want %q: %v", step.command, got, step.want, err)
		}
		s.Settle() // or a waiter would sleep for 15 s
	}
	s.wantNothingLeft(t)
}
