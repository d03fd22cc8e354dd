package elasticache

import "terraform-provider-elasticache/aws/simulator/doubt"

const defaultDurability = "default"

func durable(durability string) bool { return durability == "sync" || durability == "async" }

func (g *group) checkDurability(durability string) error {
	canBeDurable := g.clusterMode == modeEnabled && g.multiAZ && g.tlsMode != ""
	switch {
	case durability == "":
	case !g.release.isValkey9():
		if durability == defaultDurability && g.service.region.Holds(doubt.EarlyDurabilityIgnored) {
			return nil
		}
		return badCombination("Durability needs Valkey 9.0 or later.")
	case durable(durability) && !canBeDurable:
		return badCombination("Durability needs cluster mode, Multi-AZ and encryption in transit.")
	}
	return oneOf("Durability", durability, defaultDurability, "async", "sync", "disabled")
}

func checkDurabilityChange(g *group, in *modifyGroupInput, e *edit) error {
	switch {
	case durable(g.durability) && !given(e.now.multiAZ, true):
		return badCombination("Durability needs Multi-AZ.")
	case in.Durability == "":
		return nil
	case durable(in.Durability) && !durable(g.durability):
		return badCombination("Durability cannot currently be enabled on an existing replication group.")
	case !durable(in.Durability) && durable(g.durability):
		return badCombination("Durability cannot currently be disabled on an existing replication group.")
	}
	return g.checkDurability(in.Durability)
}

// shownDurability is "" when replies have none. A group that was created before Valkey 9 has none of its own.
func (g *group) shownDurability() string {
	if g.durability == "" && g.release.isValkey9() && g.service.region.Holds(doubt.UpgradedDurabilityDefault) {
		return defaultDurability
	}
	return g.durability
}
