package find_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// These tests hold the whole provider to the number of calls that it may make.

// roomy has no transitions, which spares a large stack its polls.
var roomy = simulator.Options{Quotas: simulator.Quotas{Nodes: 2000}}

func groups(count int) string {
	return fmt.Sprintf(`resource "aws_elasticache_replication_group" "test" {
		count                = %d
		replication_group_id = "group-${count.index}"
		description          = "test"
		node_type            = "cache.t4g.small"
		num_cache_clusters   = 3
	}`, count)
}

func clusters(count int) string {
	return fmt.Sprintf(`resource "aws_elasticache_cluster" "test" {
		count           = %d
		cluster_id      = "cluster-${count.index}"
		engine          = "memcached"
		node_type       = "cache.t4g.small"
		num_cache_nodes = 1
	}`, count)
}

// tally counts the calls to ElastiCache, in all and by action.
func tally(result *acctest.Result) (total int, byAction map[string]int) {
	byAction = map[string]int{}
	for _, call := range result.Calls {
		if call.Service == "elasticache" {
			total++
			byAction[call.Action]++
		}
	}
	return total, byAction
}

func wantAtMost(t *testing.T, most int, result *acctest.Result) {
	t.Helper()
	if total, byAction := tally(result); total > most {
		t.Errorf("%d calls, want at most %d: %v", total, most, byAction)
	}
}

func TestAHundredGroupsRefreshInLittleOverACallEach(t *testing.T) {
	t.Parallel()
	acctest.RunWith(t, roomy, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(groups(100))
		wantAtMost(t, 130, tf.Plan(groups(100)).WantEmpty())
	})
}

func TestOneGroupAmongAThousandClustersIsReadByID(t *testing.T) {
	t.Parallel()
	acctest.RunWith(t, roomy, func(t *testing.T, tf *acctest.Terraform) {
		api := tf.ElastiCache()
		for i := range 1000 {
			if _, err := api.CreateCacheCluster(&elasticache.CreateCacheClusterInput{
				CacheClusterId: aws.String(fmt.Sprint("another-", i)), Engine: aws.String("memcached"),
				CacheNodeType: aws.String("cache.t4g.small"), NumCacheNodes: aws.Int64(1),
			}); err != nil {
				t.Fatal(err)
			}
		}
		tf.Apply(groups(1))
		_, got := tally(tf.Plan(groups(1)).WantEmpty())
		if want := map[string]int{"DescribeReplicationGroups": 1, "DescribeCacheClusters": 1, "ListTagsForResource": 1}; !maps.Equal(got, want) {
			t.Errorf("the calls were %v, want %v", got, want)
		}
	})
}

// The benchmark reports this test's two attributes.
func TestTenLongWaitsShareTheirPolls(t *testing.T) {
	t.Parallel()
	const (
		transition = 10 * time.Minute
		// The simulator's members trail their group, and the provider waits for them too.
		untilReady = transition + transition/3
	)
	var calls int
	var late time.Duration
	// Polls fall on a grid, so the start is tried at several places on it.
	for offset := 100 * time.Millisecond; offset < 4400*time.Millisecond; offset += 1100 * time.Millisecond {
		acctest.RunWith(t, simulator.Options{Transition: transition, Latency: 50 * time.Millisecond}, func(t *testing.T, tf *acctest.Terraform) {
			time.Sleep(offset)
			applied := tf.Apply(groups(10))
			total, _ := tally(applied)
			calls, late = max(calls, total), max(late, applied.Elapsed-untilReady)
		})
	}
	t.Attr("calls", strconv.Itoa(calls))
	t.Attr("late_seconds", fmt.Sprint(late.Seconds()))
	if calls >= 285 || late <= 0 || late > 5*time.Second {
		t.Errorf("%d calls, and the end noticed after %s; want under 285, and at most 5s", calls, late)
	}
}

func TestDeniedListingsFallBackToReadsByIDOnce(t *testing.T) {
	t.Parallel()
	acctest.RunWith(t, simulator.Options{Transition: time.Second}, func(t *testing.T, tf *acctest.Terraform) {
		tf.Sim.DenyListings(true)
		for command, result := range map[string]*acctest.Result{
			"apply": tf.Apply(groups(20)), "plan": tf.Plan(groups(20)).WantEmpty(), "destroy": tf.Destroy(),
		} {
			denied := map[string]int{}
			for _, call := range result.Calls {
				if call.Error == "AccessDenied" {
					denied[call.Action]++
				}
			}
			// A destroy is a plan and an apply, each with a provider of its own.
			most := map[string]int{"apply": 1, "plan": 1, "destroy": 2}[command]
			if groups, clusters := denied["DescribeReplicationGroups"], denied["DescribeCacheClusters"]; groups == 0 || max(groups, clusters) > most {
				t.Errorf("%s: the denied listings were %v, want 1 to %d of each", command, denied, most)
			}
		}
	})
}

func TestClustersPastTheFirstPageAreListedAndOneThatWentIsConfirmedByID(t *testing.T) {
	t.Parallel()
	acctest.RunWith(t, roomy, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(clusters(150))
		wantAtMost(t, 160, tf.Plan(clusters(150)).WantEmpty())

		const gone = "cluster-99"
		if _, err := tf.ElastiCache().DeleteCacheCluster(&elasticache.DeleteCacheClusterInput{CacheClusterId: aws.String(gone)}); err != nil {
			t.Fatal(err)
		}
		tf.Sim.Settle()
		confirmed := false
		for _, call := range tf.Refresh().Calls {
			confirmed = confirmed || call.Params.Get("CacheClusterId") == gone
		}
		if left := len(tf.Addresses()); !confirmed || left != 149 {
			t.Errorf("asked for %s by id: %t; %d clusters are left in state, want 149", gone, confirmed, left)
		}
	})
}

func TestARefreshKeepsUpWithARateLimit(t *testing.T) {
	t.Parallel()
	const rate = 20
	limited := roomy
	limited.Rate, limited.Latency = rate, 50*time.Millisecond
	acctest.RunWith(t, limited, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(groups(60))
		// Retries are jittered, so about one refresh in twenty is unlucky. The bounds are for the median.
		const refreshes = 9
		var calls []int
		var times []time.Duration
		for range refreshes {
			time.Sleep(time.Second) // refills the limit's burst
			result := tf.Plan(groups(60)).WantEmpty()
			total, _ := tally(result)
			calls, times = append(calls, total), append(times, result.Elapsed)
		}
		slices.Sort(calls)
		slices.Sort(times)
		// About 70 calls must be served, of which the first 20 need not wait.
		if calls[refreshes/2] > 200 || times[refreshes/2] > 4*time.Second {
			t.Errorf("the refreshes took %v calls and %v of virtual time; want medians of at most 200 and 4s", calls, times)
		}
	})
}
