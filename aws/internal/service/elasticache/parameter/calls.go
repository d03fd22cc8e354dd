package parameter

import (
	"maps"
	"slices"
)

// batchSize is the most parameters that one call takes.
const batchSize = 20

// Call sets some parameters, or resets them from the values that they have.
type Call struct {
	Reset  bool
	Values Values
}

// Plan gives the calls, in order, that take a group from one set of values to another.
func Plan(family string, from, to Values) []Call {
	set, reset := Values{}, Values{}
	for name, value := range to {
		// A group in use refuses cluster-enabled, even with the value that it has.
		idle := name == clusterEnabled && !from.has(name) && AsGoodAsUnset(family, name, value)
		if !from.Holds(name, value) && !idle {
			set[name] = spelling(name, value)
		}
	}
	for name, value := range from {
		switch {
		case to.has(name) || to.Displaces(name) || AsGoodAsUnset(family, name, value):
		case name != reservedBytes:
			reset[name] = value
		case lacksPercent(family):
			set[name] = "0"
		default:
			// AWS refuses to reset it. Displace it, and reset what took its place.
			set[reservedPercent], reset[reservedPercent] = defaultPercent, defaultPercent
		}
	}
	if set.has(reservedPercent) && reset.has(reservedPercent) {
		return append(batches(set, false), batches(reset, true)...)
	}
	return append(batches(reset, true), batches(set, false)...)
}

func batches(values Values, reset bool) []Call {
	var calls []Call
	for names := range slices.Chunk(slices.Sorted(maps.Keys(values)), batchSize) {
		call := Call{Reset: reset, Values: Values{}}
		for _, name := range names {
			call.Values[name] = values[name]
		}
		calls = append(calls, call)
	}
	return calls
}
