package steps

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var someZone = rapid.SampledFrom([]string{"a", "b", "c", "d"})

func drawShard(t *rapid.T, id string) Shard {
	shard := Shard{ID: id}
	for i, zone := range rapid.SliceOfN(someZone, 1, MaxShardNodes).Draw(t, "zones") {
		shard.Nodes = append(shard.Nodes, Node{ID: fmt.Sprintf("%s-%d", id, i), Zone: zone})
	}
	return shard
}

// follow walks the steps, and fails on a state that AWS would refuse.
func follow(t *rapid.T, c Cache, to Goal) Cache {
	planned, end := Plan(c, to)
	if Next(end, to) != nil {
		t.Fatalf("no end after %d steps: %v", len(planned), planned[:10])
	}
	for _, step := range planned {
		switch step := step.(type) {
		case Promote:
			if c.Failover || c.MultiAZ {
				t.Fatalf("promotes with failover on: %v", planned)
			}
		case RemoveReplicas:
			if c.Mode == ModeDisabled && slices.Contains(step.Nodes, c.Shards[0].Nodes[0].ID) {
				t.Fatalf("removes the primary: %v", planned)
			}
		}
		c = step.After(c)
		for _, shard := range c.Shards {
			size := len(shard.Nodes)
			lacksReplica := c.Mode == ModeDisabled && c.Failover && size < 2
			if size < 1 || size > MaxShardNodes || lacksReplica {
				t.Fatalf("%s leaves %d nodes: %v", step, size, planned)
			}
		}
		lacksFailover := c.MultiAZ && !c.Failover
		if len(c.Shards) == 0 || lacksFailover {
			t.Fatalf("%s leaves %+v", step, c)
		}
	}
	return end
}

func TestOneShardReachesAnyZones(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := Cache{Setup: Setup{Mode: ModeDisabled}, Shards: []Shard{drawShard(t, "0001")}}
		from.Failover = len(from.Shards[0].Nodes) > 1 && rapid.Bool().Draw(t, "failover")
		zones := drawShard(t, "wanted").Zones()
		to := from.AsItIs()
		to.Shards = Layout{NodesPerShard: len(zones), Zones: zones}.Resolve(from.Shards)
		to.Failover = len(zones) > 1 && rapid.Bool().Draw(t, "failover after")

		end := follow(t, from, to)
		if !SameZones(end.Shards[0].Zones(), zones) || end.Failover != to.Failover {
			t.Fatalf("ended as %+v", end)
		}
		kept := slices.DeleteFunc(slices.Clone(end.Shards[0].Nodes), func(n Node) bool { return !slices.Contains(from.Shards[0].Nodes, n) })
		if len(kept) != len(common(from.Shards[0].Zones(), zones)) {
			t.Fatalf("rebuilt a node that was in a wanted zone: %+v", end.Shards)
		}
	})
}

func TestShardsReachAnyLayout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"0001", "0002", "0007", "1111"}), 1, 4, rapid.ID)
		from := Cache{Setup: Setup{Mode: ModeEnabled, Failover: true}}
		for _, id := range ids.Draw(t, "ids") {
			from.Shards = append(from.Shards, drawShard(t, id))
		}
		var layout Layout
		for _, id := range ids.Draw(t, "wanted ids") {
			zones := drawShard(t, id).Zones()
			goal := ShardGoal{Nodes: len(zones)}
			if rapid.Bool().Draw(t, "named") {
				goal.ID = id
			}
			if rapid.Bool().Draw(t, "placed") {
				goal.Zones = zones
			}
			layout.PerShard = append(layout.PerShard, goal)
		}
		to := from.AsItIs()
		to.Shards = layout.Resolve(from.Shards)

		end := follow(t, from, to)
		again := end.AsItIs()
		again.Shards = layout.Resolve(end.Shards)
		if step := Next(end, again); step != nil || len(end.Shards) != len(layout.PerShard) {
			t.Fatalf("ended as %+v, and would go on %v", end.Shards, step)
		}
	})
}

func TestWindowsOverlapExactlyWhenTheyShareAMinute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(period int) Window {
			return Window{start: rapid.IntRange(0, period-1).Draw(t, "start"), length: rapid.IntRange(hour, 10*hour).Draw(t, "length"), period: period}
		}
		weekly, daily := draw(week), draw(day)
		shared := false
		for minute := weekly.start; minute < weekly.start+weekly.length; minute++ {
			shared = shared || (minute-daily.start+day)%day < daily.length
		}
		if weekly.Overlaps(daily) != shared || daily.Overlaps(weekly) != shared {
			t.Fatalf("%s and %s: want %t", weekly, daily, shared)
		}
		if daily.MovedPast(weekly).Overlaps(weekly) || weekly.MovedPast(daily).Overlaps(daily) {
			t.Fatalf("%s and %s still overlap after a move", weekly, daily)
		}
		if parsed, err := ParseMaintenanceWindow(weekly.String()); err != nil || parsed != weekly {
			t.Fatalf("%s reads back as %s, %v", weekly, parsed, err)
		}
	})
}
