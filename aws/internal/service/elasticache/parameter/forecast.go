package parameter

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/internal/sentence"
	"terraform-provider-elasticache/aws/internal/service/elasticache/engine"
)

// describe gives the steps of an update, for a group in which some values are set.
func describe(c resource.Change, now Values) (forecast impact.Forecast) {
	if _, isNew := parameters.Wanted(c); !isNew {
		return nil
	}
	family := groupFamily.In(c.New)
	for _, call := range Plan(family, valuesOf(parameters.In(c.Old)), valuesOf(parameters.In(c.New))) {
		names := slices.Sorted(maps.Keys(call.Values))
		step := impact.Step{Does: "set " + sentence.Few(names)}
		if call.Reset {
			step.Does = "reset " + sentence.Few(names)
		}
		for _, name := range names {
			change := valueChange{name: name, from: now.orDefault(name), to: call.Values[name]}
			if call.Reset {
				change.to = knownDefaults[name]
			}
			change.judge(&step)
		}
		if static := slices.DeleteFunc(names, func(name string) bool { return !needsReboot(family, name) }); len(static) > 0 {
			step.Brings("Running nodes take up "+sentence.Few(static)+" only after a reboot.", impact.NeedsReboot)
		}
		forecast = append(forecast, step)
	}
	return forecast
}

const evictionPolicy = "maxmemory-policy"

// knownDefaults holds those of the parameters whose change is judged.
var knownDefaults = map[string]string{evictionPolicy: "volatile-lru", reservedPercent: defaultPercent}

func (v Values) orDefault(name string) string {
	return cmp.Or(meaning(name, v[name]), knownDefaults[name])
}

type valueChange struct{ name, from, to string }

func (c valueChange) judge(step *impact.Step) {
	switch c.name {
	case evictionPolicy:
		if evictionReach(c.to) > evictionReach(c.from) {
			step.Brings("A full cache then evicts keys that it has kept so far.", impact.DataLoss)
		}
	case reservedPercent, reservedBytes:
		from, _ := strconv.Atoi(c.from)
		to, _ := strconv.Atoi(c.to)
		if to > from {
			step.Takes(c.name, to-from)
			step.Brings("Less memory is left for keys, and a full cache evicts some.", impact.LessCapacity, impact.DataLoss)
		}
	case renameCommands:
		step.Brings("Clients that use a command's earlier name are refused.", impact.ClientLockout)
	}
}

// evictionReach orders the policies: no keys, those that expire, all keys.
func evictionReach(policy string) int {
	scope, _, _ := strings.Cut(policy, "-")
	return slices.Index([]string{"noeviction", "volatile", "allkeys"}, scope)
}

// needsReboot goes by AWS's guide. Memcached reads nearly all of its parameters only as it starts.
func needsReboot(family, name string) bool {
	return strings.HasPrefix(family, engine.Memcached) || slices.Contains([]string{"activerehashing", "databases", clusterEnabled}, name)
}
