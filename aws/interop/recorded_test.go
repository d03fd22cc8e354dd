package interop

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// withRecordedState runs a test on the state that a release wrote, and on a simulator that has been sent the same
// calls. The configuration is the release's, after the guide's edit.
func withRecordedState(t *testing.T, test func(t *testing.T, tf *acctest.Terraform, config string, written map[string]instance)) {
	for _, r := range releases {
		t.Run(string(r), func(t *testing.T) {
			t.Parallel()
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				replay(t, tf.Sim, string(readFile(t, r.recorded("calls.txt"))))
				written := readState(t, r.recorded("state.json"))
				maps.DeleteFunc(written, func(address string, _ instance) bool { return strings.HasPrefix(address, "data.") })
				for address, stored := range written {
					tf.Store(address, stored.SchemaVersion, string(stored.Attributes))
				}
				test(t, tf, providerBlocks("")+withoutClusterModeBlock(r.caches(t)), written)
			})
		})
	}
}

func TestRecordedStatePlansNothing(t *testing.T) {
	withRecordedState(t, func(_ *testing.T, tf *acctest.Terraform, config string, _ map[string]instance) {
		tf.Apply(config).WantEmpty().WantWrites()
	})
}

func TestRecordedStateOpensWhole(t *testing.T) {
	withRecordedState(t, func(t *testing.T, tf *acctest.Terraform, config string, written map[string]instance) {
		tf.WithoutRefresh(func() {
			plan := tf.Plan(config).WantEmpty()
			for address, stored := range written {
				opened, values := attributesOf(t, plan.Changes[address].Before), stored.values()
				if blocks, isBlock := values["cluster_mode"].([]any); isBlock {
					delete(values, "cluster_mode")
					for _, block := range blocks {
						maps.Copy(values, block.(map[string]any))
					}
				}
				if canonical(values["auth_token"]) == "" {
					delete(values, "auth_token_update_strategy") // a default of 5.x that has no use there
				}
				for _, key := range slices.Sorted(maps.Keys(values)) {
					if got, want := canonical(opened[key]), canonical(values[key]); got != want {
						t.Errorf("%s.%s opens as %q, want %q", address, key, got, want)
					}
				}
			}
		})
	})
}

// The group gets a user from the association, and learns of that at the next refresh. 3.x has no associations.
const openUserGroup, association = "aws_elasticache_user_group.open", "aws_elasticache_user_group_association.this"

// The first command after the switch may be an update, with or without a refresh.
func TestRecordedStateUpdatesInPlace(t *testing.T) {
	for name, refreshes := range map[string]bool{"refresh": true, "no refresh": false} {
		t.Run(name, func(t *testing.T) {
			withRecordedState(t, func(_ *testing.T, tf *acctest.Terraform, config string, written map[string]instance) {
				adjustClockValues(tf, config, written)
				config = strings.Replace(config, "default = false", "default = true", 1)
				expect := []acctest.Expectation{acctest.MayWarnOfEdits(), acctest.MayReplace(association)}
				if refreshes {
					if tf.Has(association) {
						expect = append(expect, acctest.Drifts(openUserGroup, "user_ids"))
					}
					tf.Apply(config, expect...)
					return
				}
				// Other resources have changed these two, and ignore_changes takes them from the stale state.
				expect = append(expect, acctest.ImportDiffers("aws_elasticache_replication_group.extended", "num_cache_clusters"))
				if tf.Has(association) {
					expect = append(expect, acctest.ImportDiffers(openUserGroup, "user_ids"))
				}
				tf.WithoutRefresh(func() { tf.Apply(config, expect...) })
				tf.Plan(config).WantEmpty()
			})
		})
	}
}

// adjustClockValues stores those of the replay in place of the recorded ones, which would count as drift.
func adjustClockValues(tf *acctest.Terraform, config string, written map[string]instance) {
	refreshed := tf.Plan(config)
	for address, stored := range written {
		attributes := string(stored.Attributes)
		for _, key := range clockValues {
			if recorded, has := stored.values()[key].(string); has {
				attributes = strings.ReplaceAll(attributes, recorded, refreshed.Planned(address).String(key))
			}
		}
		tf.Store(address, stored.SchemaVersion, attributes)
	}
}
