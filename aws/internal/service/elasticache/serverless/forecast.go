package serverless

import (
	"cmp"
	"fmt"
	"math"

	"github.com/aws/aws-sdk-go/aws"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/service/elasticache/api"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// describe gives the steps of an update, for a cache as state or shownValues has it.
func describe(c resource.Change, now resource.Values) impact.Forecast {
	forecast := settings().Wanted(c).Describe(now)
	if _, isNew := usageLimits.Wanted(c); isNew && limitsIn(now) != limitsIn(c.New) {
		forecast = append(forecast, describeLimits(limitsIn(now), limitsIn(c.New)))
	}
	running, wanted := releaseIn(now), releaseIn(c.New)
	if !c.Changes(engineName, majorVersion) || !c.New.Known(engineName, majorVersion) || running.Same(wanted) {
		return forecast
	}
	release := impact.Step{
		Does: fmt.Sprintf("go from %s %s to %s %s", running.Engine, majorVersion.In(now), wanted.Engine, majorVersion.In(c.New)),
	}
	engine.JudgeUpgrade(&release, running, wanted)
	return withRelease(c, forecast, release)
}

// shownValues gives what an update can change, as a cache has it.
func shownValues(live api.ServerlessCache) resource.Values {
	return settings().ValuesOf(live).With(
		engineName.Is(engineOf(live)),
		majorVersion.Is(aws.StringValue(live.MajorEngineVersion)),
		usageLimits.Is(flattenLimits(limitsOf(live))),
	)
}

func judgeUserGroup(step *impact.Step, from, to string) {
	if from != "" {
		step.Takes("user group "+from, 1)
	}
	if to == "" {
		step.Does = "remove the user group " + from
		engine.JudgeLostUserGroup(step)
		return
	}
	step.Does = "control access with the user group " + to
	engine.JudgeNewUserGroup(step, from == "")
}

func describeLimits(from, to limits) impact.Step {
	step := impact.Step{Does: "change " + usageLimits.Name}
	if lost := from.storage.ceiling() - to.storage.ceiling(); lost > 0 {
		step.Takes("GB of storage", lost)
		step.Brings(fmt.Sprintf("Past %d GB the cache evicts keys or refuses writes.", to.storage.maximum), impact.LessCapacity, impact.DataLoss)
	}
	if lost := from.ecpu.ceiling() - to.ecpu.ceiling(); lost > 0 {
		step.Takes("ECPUs", lost)
		step.Brings(fmt.Sprintf("Past %d ECPUs a second, requests are throttled.", to.ecpu.maximum), impact.LessCapacity)
	}
	if to.storage.minimum < from.storage.minimum || to.ecpu.minimum < from.ecpu.minimum {
		step.Takes("GB held ready", from.storage.minimum-to.storage.minimum)
		step.Takes("ECPUs held ready", from.ecpu.minimum-to.ecpu.minimum)
		step.Brings("Less is held ready for a sudden load.", impact.LessCapacity)
	}
	return step
}

// ceiling is the maximum, or a number above any for an open end.
func (b bounds) ceiling() int { return cmp.Or(b.maximum, math.MaxInt32) }
