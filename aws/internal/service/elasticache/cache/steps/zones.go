package steps

import "slices"

// Lists of zones are compared as multisets: order never matters, repeats do.

// without returns the elements of all that are left once each of taken has removed one.
func without(all, taken []string) []string {
	counts := make(map[string]int, len(taken))
	for _, element := range taken {
		counts[element]++
	}
	var left []string
	for _, element := range all {
		if counts[element]--; counts[element] < 0 {
			left = append(left, element)
		}
	}
	return left
}

// SameZones reports whether two lists differ only in order.
func SameZones(a, b []string) bool { return len(a) == len(b) && ZonesFit(a, b) }

// ZonesFit reports whether the shorter of two lists is part of the longer. A
// configured list may be either after the node count has changed.
func ZonesFit(a, b []string) bool { return len(without(a, b)) == 0 || len(without(b, a)) == 0 }

// IsSpread reports whether a list holds several zones.
func IsSpread(zones []string) bool { return len(distinct(zones)) > 1 }

// common returns the elements of all that are also in other, in their order.
func common(all, other []string) []string {
	kept := slices.Clone(all)
	slices.Reverse(kept)
	kept = without(kept, without(all, other))
	slices.Reverse(kept)
	return kept
}

func distinct(all []string) []string {
	var unique []string
	for _, element := range all {
		if !slices.Contains(unique, element) {
			unique = append(unique, element)
		}
	}
	return unique
}

// cycled repeats or cuts a list, which must not be empty, to a length.
func cycled(zones []string, length int) []string {
	out := make([]string, length)
	for i := range out {
		out[i] = zones[i%len(zones)]
	}
	return out
}

// fromList picks the zones for a number of nodes out of a configured list,
// favouring those in use when the list is too long.
func fromList(list, inUse []string, nodes int) []string {
	if len(list) <= nodes {
		return list
	}
	kept := common(inUse, list)
	return slices.Concat(kept, without(list, kept))[:nodes]
}

// fromSet spreads nodes over a set of zones, moving as few as it can.
func fromSet(set, inUse []string, nodes int) []string {
	allowed := slices.DeleteFunc(slices.Clone(inUse), func(zone string) bool { return !slices.Contains(set, zone) })
	zones := distinct(slices.Concat(allowed, set))
	zones = append(zones, without(allowed, zones)...)
	for len(zones) < nodes {
		zones = append(zones, slices.MinFunc(set, func(a, b string) int { return count(zones, a) - count(zones, b) }))
	}
	return zones[:nodes]
}

func count(all []string, wanted string) (n int) {
	for _, element := range all {
		if element == wanted {
			n++
		}
	}
	return n
}
