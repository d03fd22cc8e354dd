package acl

import (
	"maps"
	"slices"
	"strings"
)

// user is what a whole access string says.
type user struct {
	status          string
	skipsSanitizing bool
	root            rights
	// selectors holds canonical forms. A call needs only one selector to allow it, so their order has no effect.
	selectors map[string]bool
}

// parseUser reports false if it does not know one of the rules.
func parseUser(rules []string) (*user, bool) {
	u := &user{
		status:    "off",
		selectors: map[string]bool{},
	}
	for len(rules) > 0 {
		if !strings.HasPrefix(rules[0], "(") {
			if !u.apply(rules[0]) {
				return nil, false
			}
			rules = rules[1:]
			continue
		}
		last := slices.IndexFunc(rules, func(rule string) bool { return strings.HasSuffix(rule, ")") })
		if last < 0 || !u.addSelector(strings.Join(rules[:last+1], " ")) {
			return nil, false
		}
		rules = rules[last+1:]
	}
	return u, true
}

func (u *user) apply(rule string) (known bool) {
	switch word := fold(rule); word {
	case "on", "off":
		u.status = word
	case "sanitize-payload":
		u.skipsSanitizing = false
	case "skip-sanitize-payload":
		u.skipsSanitizing = true
	case "clearselectors":
		clear(u.selectors)
	default:
		return u.root.apply(rule)
	}
	return true
}

// addSelector takes rules in brackets, such as (~a +get).
func (u *user) addSelector(text string) (known bool) {
	inside := text[1 : len(text)-1]
	// The engine takes quotes off here, and a bracket could end the selector once its rule has moved.
	if strings.ContainsAny(inside, `"'()`) {
		return false
	}
	var selector rights
	for _, rule := range split(inside) {
		if !selector.apply(rule) {
			return false
		}
	}
	u.selectors["("+strings.Join(selector.rules(), " ")+")"] = true
	return true
}

func (u *user) rules() []string {
	flags := []string{u.status}
	if u.skipsSanitizing {
		flags = append(flags, "skip-sanitize-payload")
	}
	return slices.Concat(flags, u.root.rules(), slices.Sorted(maps.Keys(u.selectors)))
}
