package global

import (
	"fmt"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// guard holds what remains of an update to what its plan showed.
func guard(d *resource.Data) func(*datastore) error {
	return func(live *datastore) error {
		primary, running := primaryOf(live), shapeOf(live)
		return d.Allow(describe(d.Change, settings().ValuesOf(live).With(
			primaryID.Is(primary.id),
			primaryRegion.Is(primary.region),
			engineName.Is(running.release.Engine),
			engineVersionActual.Is(running.release.Version.String()),
			nodeType.Is(running.nodeType),
			shardCount.Is(running.shards),
		)))
	}
}

// describe gives the steps of an update, for a datastore as it is in some values.
func describe(c resource.Change, now resource.Values) impact.Forecast {
	forecast := describeFailover(c, now)
	forecast = append(forecast, wantedSettings(c).Describe(now)...)
	from := storedShape(now)
	to := wantedShape(c, from)
	for _, m := range movesBetween(from, to) {
		forecast = append(forecast, m.describe(from, to))
	}
	return forecast
}

func describeFailover(c resource.Change, now resource.Values) impact.Forecast {
	from := member{primaryID.In(now), primaryRegion.In(now)}
	to := member{primaryID.In(c.New), primaryRegion.In(c.New)}
	if !c.Changes(primaryID, primaryRegion) || !c.New.Known(primaryID, primaryRegion) || from == to {
		return nil
	}
	step := impact.Step{Does: fmt.Sprintf("fail over from %s to %s", from, to)}
	step.Brings("Clients must then write to the new primary's endpoint; the old one becomes read-only.",
		impact.EndpointsChange, impact.Interruption)
	return impact.Forecast{step}
}

func judgeFailover(step *impact.Step, _, on bool) {
	if !on {
		step.Brings("No replica takes over from a failed primary node, in any member.", impact.LessResilience)
	}
}

func (m move) describe(from, to shape) (step impact.Step) {
	switch m {
	case upgrade:
		step.Does = fmt.Sprintf("take every member from %s to %s", from.release, to.release)
		engine.JudgeUpgrade(&step, from.release, to.release)
	case resize:
		step.Does = fmt.Sprintf("move every member from %s to %s", from.nodeType, to.nodeType)
		engine.JudgeResize(&step, from.release.Engine, from.nodeType, to.nodeType)
	case addShards:
		step.Does = fmt.Sprintf("add %s to every member, to make %d", sentence.Count(to.shards-from.shards, "shard"), to.shards)
	case removeShards:
		step.Does = fmt.Sprintf("remove %s from every member, to leave %d", sentence.Count(from.shards-to.shards, "shard"), to.shards)
		step.Takes("shards", from.shards-to.shards)
		step.Brings("The data must fit the shards that stay, and clients of the others reconnect.", impact.LessCapacity, impact.Interruption)
	}
	return step
}
