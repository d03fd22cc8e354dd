package update

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

func globalRunning(name, version string) GlobalSettings {
	return GlobalSettings{Release: engine.Release{Engine: name, Version: engine.Lenient(version)}, Shards: 1}
}

func TestGlobalStepsNeverPassThroughLessMemory(t *testing.T) {
	size := map[string]int{"large": 1, "xlarge": 2, "4xlarge": 8}
	memory := func(s GlobalSettings) int { return size[s.NodeType] * s.Shards }
	draw := func(t *rapid.T) GlobalSettings {
		s := globalRunning(engine.Redis, rapid.SampledFrom([]string{"7.0", "7.1"}).Draw(t, "version"))
		s.NodeType = rapid.SampledFrom([]string{"large", "xlarge", "4xlarge"}).Draw(t, "node type")
		s.Shards, s.AutomaticFailover = rapid.IntRange(1, 5).Draw(t, "shards"), rapid.Bool().Draw(t, "failover")
		s.Description = rapid.SampledFrom([]string{"", "a"}).Draw(t, "description")
		return s
	}
	rapid.Check(t, func(t *rapid.T) {
		now, to := draw(t), draw(t)
		floor := min(memory(now), memory(to))
		for _, change := range GlobalSteps(now, to) {
			before := now
			switch change {
			case GlobalDescription:
				now.Description = to.Description
			case GlobalFailover:
				now.AutomaticFailover = to.AutomaticFailover
			case GlobalRelease:
				now.Release = to.Release
			case GlobalNodeType:
				now.NodeType = to.NodeType
			case GlobalAddShards:
				now.Shards = max(now.Shards, to.Shards)
			case GlobalRemoveShards:
				now.Shards = min(now.Shards, to.Shards)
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

func TestGlobalRefusals(t *testing.T) {
	redis6, redis7, valkey := globalRunning(engine.Redis, "6.2.6"), globalRunning(engine.Redis, "7.1"), globalRunning(engine.Valkey, "7.2")
	sharded := redis7
	sharded.Shards = 2
	for name, test := range map[string]struct {
		from, to    GlobalSettings
		group, want string
	}{
		"a minor upgrade":           {from: globalRunning(engine.Redis, "7.0.7"), to: redis7},
		"a major upgrade":           {from: redis6, to: redis7, group: "mine"},
		"no parameter group":        {from: redis6, to: redis7, want: `"default.redis7"`},
		"the group of the last one": {from: redis7, to: valkey, group: "default.redis7", want: `"default.valkey7"`},
		"a downgrade":               {from: redis7, to: redis6, want: "back to"},
		"another engine's version":  {from: redis7, to: globalRunning(engine.Redis, "8.0"), want: "not a version of"},
		"shards outside a cluster":  {from: redis7, to: sharded, want: "not in cluster mode"},
	} {
		err := GlobalRefusal(test.from, test.to, test.group)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}
