package interop

import (
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// withRecordedState runs a test on the state that a release wrote, and on a simulator that has been sent the same
// calls. The configuration is the release's, after the guide's edit.
func withRecordedState(t *testing.T, test func(t *testing.T, tf *acctest.Terraform, config string, written map[string]instance)) {
	for _, r := range releases {
		t.Run(string(r), func(t *testing.T) {
			t.Parallel()
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				replay(t, tf, string(readFile(t, r.recorded("calls.txt"))))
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

// replay sends each line, a region and a request's body, to the simulator.
func replay(t *testing.T, tf *acctest.Terraform, calls string) {
	for line := range strings.Lines(calls) {
		region, body, _ := strings.Cut(strings.TrimSpace(line), " ")
		send(t, tf.Sim, region, "elasticache", body)
	}
}

// send makes a call that must succeed, lets it take effect, and returns the reply.
func send(t *testing.T, sim *simulator.Simulator, region, service, body string) string {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1/", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=simulated/20000101/"+region+"/"+service+"/aws4_request")
	reply, err := sim.Transport().RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(reply.Body)
	if reply.Body.Close() != nil || reply.StatusCode != http.StatusOK {
		t.Fatalf("the simulator now refuses %s\n%s", body, text)
	}
	sim.Settle()
	return string(text)
}

func TestRecordedStatePlansNothing(t *testing.T) {
	withRecordedState(t, func(_ *testing.T, tf *acctest.Terraform, config string, _ map[string]instance) {
		tf.Apply(config, acctest.SkipImport()).WantEmpty().WantWrites()
	})
}

func TestRecordedStateOpensWhole(t *testing.T) {
	withRecordedState(t, func(t *testing.T, tf *acctest.Terraform, config string, written map[string]instance) {
		tf.WithoutRefresh(func() {
			plan := tf.Plan(config).WantEmpty()
			for address, stored := range written {
				encoded, err := ctyjson.SimpleJSONValue{Value: plan.Changes[address].Before}.MarshalJSON()
				if err != nil {
					t.Fatal(err)
				}
				opened, values := instance{Attributes: encoded}.values(), stored.values()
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

// The first command after the switch may be an update, with or without a refresh.
func TestRecordedStateUpdatesInPlace(t *testing.T) {
	for name, with := range map[string]func(*acctest.Terraform, func()){
		"refresh":    func(_ *acctest.Terraform, apply func()) { apply() },
		"no refresh": (*acctest.Terraform).WithoutRefresh,
	} {
		t.Run(name, func(t *testing.T) {
			withRecordedState(t, func(_ *testing.T, tf *acctest.Terraform, config string, written map[string]instance) {
				adjustClockValues(tf, config, written)
				config = strings.Replace(config, "default = false", "default = true", 1)
				with(tf, func() {
					tf.Apply(config, acctest.MayWarn(), acctest.Unchecked(), acctest.MayReplace("aws_elasticache_user_group_association.this"))
				})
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
