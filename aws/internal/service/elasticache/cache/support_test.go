package cache_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const (
	theGroup   = "aws_elasticache_replication_group.test"
	theCluster = "aws_elasticache_cluster.test"

	immediately = "apply_immediately = true"
	withTLS     = "transit_encryption_enabled = true"
	failoverOn  = "automatic_failover_enabled = true"
	largerNodes = `node_type = "cache.m7g.large"`
	firstToken  = "first-token-0123456789"
	secondToken = "second-token-0123456789"

	// accessUsers is a user group, "team", for a cache to refer to.
	accessUsers = `
resource "aws_elasticache_user_group" "team" {
  engine        = "redis"
  user_group_id = "team"
  user_ids      = ["default"]
}
`
	withUserGroup = "user_group_ids = [aws_elasticache_user_group.team.id]"
)

// cacheBlock writes a resource. A later line replaces an earlier one for the
// same argument, and one that starts a resource is put beside it.
func cacheBlock(typeName string, lines []string) string {
	var kept, beside []string
	for _, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "resource ") {
			beside = append(beside, line)
			continue
		}
		if name, _, _ := strings.Cut(line, " = "); !strings.Contains(name, " ") {
			kept = slices.DeleteFunc(kept, func(earlier string) bool { return strings.HasPrefix(earlier, name+" = ") })
		}
		kept = append(kept, line)
	}
	return fmt.Sprintf("resource %q \"test\" {\n%s\n}\n%s\n", typeName, strings.Join(kept, "\n"), strings.Join(beside, "\n"))
}

func groupWith(lines ...string) string {
	return cacheBlock("aws_elasticache_replication_group", append([]string{
		`replication_group_id = "test"`, `description = "a cache"`, `node_type = "cache.t4g.small"`,
	}, lines...))
}

func memcachedWith(lines ...string) string {
	return cacheBlock("aws_elasticache_cluster", append([]string{
		`cluster_id = "test"`, `engine = "memcached"`, `node_type = "cache.t4g.small"`, "num_cache_nodes = 2",
	}, lines...))
}

func redisNodeWith(lines ...string) string {
	return memcachedWith(append([]string{`engine = "redis"`, "num_cache_nodes = 1"}, lines...)...)
}

func quotedArgument(name, value string) string { return fmt.Sprintf("%s = %q", name, value) }

// inZones writes a list of zones from their letters.
func inZones(name, letters string) string {
	var zones []string
	for _, letter := range letters {
		zones = append(zones, fmt.Sprintf(`"us-east-1%c"`, letter))
	}
	return name + " = [" + strings.Join(zones, ", ") + "]"
}

func slowLogAs(format string) string {
	return fmt.Sprintf("log_delivery_configuration {\ndestination = \"slow\"\ndestination_type = \"cloudwatch-logs\"\n"+
		"log_format = %q\nlog_type = \"slow-log\"\n}", format)
}

func shardBlock(lines ...string) string {
	return "node_group_configuration {\n" + strings.Join(lines, "\n") + "\n}"
}

// letSettle lets an outside change run to its end.
func letSettle(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	time.Sleep(3 * acctest.Transition)
}

// wantSent checks the parameters of each accepted write, leaving out the cache's id.
func wantSent(t *testing.T, result *acctest.Result, want ...string) {
	t.Helper()
	var got []string
	for _, call := range result.Calls {
		if call.Write {
			var names []string
			for key := range call.Params {
				name, _, _ := strings.Cut(key, ".")
				if !slices.Contains([]string{"ReplicationGroupId", "CacheClusterId", "ApplyImmediately", "ResourceName"}, name) {
					names = append(names, name)
				}
			}
			slices.Sort(names)
			got = append(got, strings.TrimSpace(strings.Join(slices.Compact(names), " ")+" "+call.Error))
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("sent %q, want %q", got, want)
	}
}

func wantTokens(t *testing.T, tf *acctest.Terraform, want ...string) {
	t.Helper()
	hidden, _ := tf.Sim.Region(acctest.Region).Inspect("replicationgroup", "test")
	if !slices.Equal(hidden.Secrets, want) || hidden.Passwordless != (len(want) == 0) {
		t.Fatalf("the group accepts %+v, want only %q", hidden, want)
	}
}

// scenarios runs named tests, each on a simulator of its own.
func scenarios(t *testing.T, tests map[string]func(*testing.T, *acctest.Terraform)) {
	t.Helper()
	t.Parallel()
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { acctest.Run(t, test) })
	}
}
