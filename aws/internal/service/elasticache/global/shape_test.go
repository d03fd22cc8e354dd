package global

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func running(name, version string) shape {
	return shape{release: engine.Release{Engine: name, Version: engine.Lenient(version)}, shards: 1}
}

func TestMovesNeverPassThroughLessMemory(t *testing.T) {
	size := map[string]int{"large": 1, "xlarge": 2, "4xlarge": 8}
	memory := func(s shape) int { return size[s.nodeType] * s.shards }
	draw := func(t *rapid.T) shape {
		s := running(engine.Redis, rapid.SampledFrom([]string{"7.0", "7.1"}).Draw(t, "version"))
		s.nodeType = rapid.SampledFrom([]string{"large", "xlarge", "4xlarge"}).Draw(t, "node type")
		s.shards = rapid.IntRange(1, 5).Draw(t, "shards")
		return s
	}
	rapid.Check(t, func(t *rapid.T) {
		now, to := draw(t), draw(t)
		floor := min(memory(now), memory(to))
		for _, change := range movesBetween(now, to) {
			before := now
			switch change {
			case upgrade:
				now.release = to.release
			case resize:
				now.nodeType = to.nodeType
			case addShards:
				now.shards = max(now.shards, to.shards)
			case removeShards:
				now.shards = min(now.shards, to.shards)
			}
			if now == before || memory(now) < floor {
				t.Fatalf("%s leads from %+v to %+v", change, before, now)
			}
		}
		if now != to {
			t.Fatalf("ended at %+v, want %+v", now, to)
		}
	})
}

func TestRefusals(t *testing.T) {
	redis6, redis7, valkey := running(engine.Redis, "6.2.6"), running(engine.Redis, "7.1"), running(engine.Valkey, "7.2")
	sharded := redis7
	sharded.shards = 2
	for name, test := range map[string]struct {
		from, to    shape
		group, want string
	}{
		"a minor upgrade":           {from: running(engine.Redis, "7.0.7"), to: redis7},
		"a major upgrade":           {from: redis6, to: redis7, group: "mine"},
		"no parameter group":        {from: redis6, to: redis7, want: `"default.redis7"`},
		"the group of the last one": {from: redis7, to: valkey, group: "default.redis7", want: `"default.valkey7"`},
		"a downgrade":               {from: redis7, to: redis6, want: "back to"},
		"another engine's version":  {from: redis7, to: running(engine.Redis, "8.0"), want: "not a version of"},
		"shards outside a cluster":  {from: redis7, to: sharded, want: "not in cluster mode"},
	} {
		err := cmp.Or(checkShards(test.to), checkUpgrade(test.from, test.to, test.group))
		if (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}
