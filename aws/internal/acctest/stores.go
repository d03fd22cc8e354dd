package acctest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"terraform-provider-elasticache/aws/simulator"
)

// This file holds what the tests of datastores, serverless caches and snapshots share.

// ServerlessCache writes aws_elasticache_serverless_cache.test, named "test".
func ServerlessCache(engine string, lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_serverless_cache" "test" {
		name = "test"
		engine = %q
		%s
	}
	`, engine, strings.Join(lines, "\n"))
}

// BothUsageLimits bounds the storage and the work of a serverless cache.
const BothUsageLimits = `cache_usage_limits {
	data_storage {
		minimum = 1
		maximum = 10
		unit    = "GB"
	}
	ecpu_per_second { maximum = 5000 }
}`

// SmallGroup writes a replication group whose id is its name.
func SmallGroup(name string, lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_replication_group" %q {
		replication_group_id = %[1]q
		description          = "Small"
		node_type            = "cache.t4g.small"
		%s
	}
	`, name, strings.Join(lines, "\n"))
}

// Snapshot writes aws_elasticache_snapshot.test, named "Saved".
func Snapshot(lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_snapshot" "test" {
		name = "Saved"
		%s
	}
	`, strings.Join(lines, "\n"))
}

// ServerlessSnapshot writes aws_elasticache_serverless_cache_snapshot.test, named "Saved". The cache is an expression.
func ServerlessSnapshot(cache string, lines ...string) string {
	return fmt.Sprintf(`resource "aws_elasticache_serverless_cache_snapshot" "test" {
		name = "Saved"
		serverless_cache_name = %s
		%s
	}
	`, cache, strings.Join(lines, "\n"))
}

// WantParameters checks each call of an action, written as its sorted KEY=VALUE pairs without the ignored keys.
func (r *Result) WantParameters(action string, ignored []string, want ...string) *Result {
	r.t.Helper()
	var got []string
	for _, call := range r.Calls {
		if call.Action != action {
			continue
		}
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(call.Params)) {
			if !slices.Contains(ignored, key) {
				pairs = append(pairs, key+"="+call.Params.Get(key))
			}
		}
		got = append(got, strings.Join(pairs, " "))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("%s got\n%q, want\n%q", action, got, want)
	}
	return r
}

// MustSucceed ends the test if a call that it made itself has failed.
func MustSucceed(t TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// InterruptAfterWrites presses Ctrl-C once AWS has taken that many more writes.
func (tf *Terraform) InterruptAfterWrites(count int) {
	var writes atomic.Int64
	tf.Sim.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
		if proceed().TookEffect && writes.Add(1) == int64(count) {
			tf.Interrupt()
		}
	})
}
