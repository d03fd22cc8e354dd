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

// describe gives the steps of an update, for a group in which some values are set. The catalogue may be empty.
func describe(c resource.Change, now Values, listed catalogue) (forecast impact.Forecast) {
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
		judgeReboot(&step, Describe("", c.New), names, listed)
		forecast = append(forecast, step)
	}
	return forecast
}

const (
	evictionPolicy = "maxmemory-policy"
	rehashing      = "activerehashing"
)

// knownDefaults holds those of the parameters whose change is judged.
var knownDefaults = map[string]string{evictionPolicy: "volatile-lru", reservedPercent: defaultPercent, databases: "16", rehashing: "yes"}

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

// judgeReboot names the parameters that the catalogue says need one. The impact does not depend on the catalogue, since
// it must come out the same when Terraform plans again in the apply, where that may be denied or no longer be.
func judgeReboot(step *impact.Step, group Profile, names []string, listed catalogue) {
	var waiting []string
	for _, name := range names {
		waits := needsReboot(group.Family, name)
		if waits {
			step.Brings("", impact.NeedsReboot)
		}
		if known, isListed := listed[name]; isListed {
			waits = known.needsReboot
		}
		if waits {
			waiting = append(waiting, name)
		}
	}
	if len(waiting) == 0 {
		return
	}
	step.Brings("Running nodes take up " + sentence.List(waiting) + " only after a reboot.")
	if group.ClusterMode && !slices.Contains(waiting, clusterEnabled) {
		step.Brings("In cluster mode that takes a backup and a restore.")
	}
}

// needsReboot goes by AWS's guide. Memcached reads nearly all of its parameters only as it starts.
func needsReboot(family, name string) bool {
	if strings.HasPrefix(family, engine.Memcached) {
		return !slices.Contains([]string{"config_max", "config_size_max", "slab_automove"}, name)
	}
	return slices.Contains([]string{rehashing, databases, clusterEnabled}, name)
}
