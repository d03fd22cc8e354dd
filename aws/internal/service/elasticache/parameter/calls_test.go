package parameter_test

import (
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/parameter"
)

const bytes, percent = "reserved-memory", "reserved-memory-percent"

func drawValues(t *rapid.T, label string) parameter.Values {
	values := parameter.Values{}
	for i := range rapid.IntRange(0, 70).Draw(t, label+" size") {
		if value := rapid.IntRange(0, 3).Draw(t, "value"); value > 0 {
			values[fmt.Sprint("p", i)] = fmt.Sprint(value)
		}
	}
	if name := rapid.SampledFrom([]string{"", bytes, percent}).Draw(t, label+" reserve"); name != "" {
		values[name] = rapid.SampledFrom([]string{"0", "25", "50"}).Draw(t, "amount")
	}
	return values
}

func TestPlanReachesTheValuesInCallsThatAWSTakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := drawValues(t, "from"), drawValues(t, "to")
		group := maps.Clone(from)
		for _, call := range parameter.Plan("redis7", from, to) {
			if len(call.Values) < 1 || len(call.Values) > 20 {
				t.Fatalf("a call with %d parameters", len(call.Values))
			}
			for name, value := range call.Values {
				switch {
				case call.Reset && name == bytes:
					t.Fatalf("AWS refuses to reset %s", name)
				case call.Reset:
					delete(group, name)
				case group[name] == value:
					t.Fatalf("%s is sent unchanged", name)
				default:
					delete(group, map[string]string{bytes: percent, percent: bytes}[name])
					group[name] = value
				}
			}
		}
		if !maps.Equal(group, to) {
			t.Fatalf("got %v, want %v", group, to)
		}
	})
}

func TestOldFamiliesZeroReservedMemory(t *testing.T) {
	calls := parameter.Plan("redis2.8", parameter.Values{bytes: "1024"}, nil)
	if len(calls) != 1 || calls[0].Reset || !maps.Equal(calls[0].Values, parameter.Values{bytes: "0"}) {
		t.Errorf("got %v", calls)
	}
	if !parameter.AsGoodAsUnset("redis2.8", bytes, "0") || parameter.AsGoodAsUnset("redis7", bytes, "0") {
		t.Error("zero bytes stand for unset only where there is no percent form to displace")
	}
}

func TestSpellings(t *testing.T) {
	live := parameter.Values{"activedefrag": "yes", "notify-keyspace-events": "xE", "rename-commands": "flushall Secret"}
	for _, c := range []struct {
		name, value string
		holds       bool
	}{
		{"activedefrag", " YES\n", true},
		{"activedefrag", "no", false},
		{"notify-keyspace-events", "Ex", true},
		{"notify-keyspace-events", "ex", false},
		{"rename-commands", "flushall  Secret", true},
		{"rename-commands", "flushall secret", false},
		{"timeout", "", false},
	} {
		if live.Holds(c.name, c.value) != c.holds {
			t.Errorf("%s = %q: want %t", c.name, c.value, c.holds)
		}
	}
}
