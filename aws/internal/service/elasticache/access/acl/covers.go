package acl

import (
	"maps"
	"slices"
)

// Covers reports whether one access string is known to permit all that another does.
func Covers(wider, narrower string) bool {
	a, knowsWider := parseUser(split(wider))
	b, knowsNarrower := parseUser(split(narrower))
	switch {
	case Same(wider, narrower):
		return true
	case !knowsWider || !knowsNarrower:
		return false
	case b.status == "off":
		return true
	}
	hasSelectors := isSubset(slices.Collect(maps.Keys(b.selectors)), slices.Collect(maps.Keys(a.selectors)))
	return a.status == "on" && hasSelectors && a.root.covers(b.root)
}

func (r rights) covers(other rights) bool {
	coversDatabases := len(r.databases) == 0 || slices.Equal(r.databases, other.databases)
	return coversDatabases && r.coversKeys(other) && r.coversChannels(other) &&
		coversCommands(canonicalCommands(r.commands), canonicalCommands(other.commands))
}

func (r rights) coversKeys(other rights) bool {
	if r.allKeys || other.allKeys {
		return r.allKeys
	}
	for pattern, needed := range other.keys {
		lacksRead := needed.read && !r.keys[pattern].read
		lacksWrite := needed.write && !r.keys[pattern].write
		if lacksRead || lacksWrite {
			return false
		}
	}
	return true
}

func (r rights) coversChannels(other rights) bool {
	ours, theirs := r.channelRules(), other.channelRules()
	if slices.Contains(ours, "&*") || slices.Equal(ours, theirs) {
		return true
	}
	// No rule at all leaves the channels to a parameter of the cache.
	return len(ours) > 0 && len(theirs) > 0 && isSubset(theirs, ours)
}

// coversCommands takes canonical rules, which start with +@all or -@all.
func coversCommands(wider, narrower []string) bool {
	widerGrants, widerDenials := bySign(wider)
	narrowerGrants, narrowerDenials := bySign(narrower)
	switch {
	case slices.Equal(wider, narrower):
		return true
	case wider[0] == "+@all":
		// Whatever it denies, the other denies too, and does not grant again.
		grantsAgain := len(narrowerGrants) > 1 || narrower[0] != "+@all"
		deniesTheSame := !grantsAgain && isSubset(widerDenials, narrowerDenials)
		return len(widerDenials) == 0 || deniesTheSame
	}
	onlyGrants := len(widerDenials) == 1
	return onlyGrants && isSubset(narrowerGrants, widerGrants)
}

func bySign(rules []string) (grants, denials []string) {
	for _, rule := range rules {
		if rule[0] == '+' {
			grants = append(grants, rule)
		} else {
			denials = append(denials, rule)
		}
	}
	return grants, denials
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
}
