package cache

import (
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/resource"
)

// This file describes the parts of an update that package steps does not plan.

// describeDetach takes the datastore that the group is in, or "".
func describeDetach(c resource.Change, datastore string) impact.Forecast {
	if !c.Changes(datastoreID) || datastore == "" {
		return nil
	}
	step := impact.Step{Does: "leave the global datastore " + datastore}
	step.Brings("The group goes on alone, with its data. It cannot rejoin.", impact.LessResilience, impact.Irreversible)
	return impact.Forecast{step}
}

func describeSettings(wanted settings, now resource.Values) impact.Forecast {
	isTwin := func(step impact.Step) bool { return strings.HasSuffix(step.Does, oldDescription.Name) }
	return slices.DeleteFunc(wanted.Describe(now), isTwin)
}
