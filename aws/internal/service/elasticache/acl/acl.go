// Package acl compares access strings by what they permit. It makes no calls.
//
// It knows no list of commands, so it takes any category to overlap any command
// or other category. Two strings that it calls the same do permit the same.
package acl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Check says what is wrong with an access string that AWS refuses. It never
// quotes a rule, which might hold a password.
func Check(text string) error {
	rules := strings.Fields(text)
	if len(rules) == 0 {
		return errors.New(`must hold at least one rule, as in "on ~* +@all"`)
	}
	for i, rule := range rules {
		switch word := strings.ToLower(rule); {
		case strings.ContainsAny(rule[:1], "><#!") || word == "nopass" || word == "resetpass":
			return fmt.Errorf("rule %d is about passwords, which ElastiCache takes only from passwords, passwords_wo or authentication_mode", i+1)
		case word == "reset":
			return errors.New("ElastiCache refuses the rule reset; leave it out, since each access string starts from no rights")
		}
	}
	return nil
}

// OneLine gives the form that requests take, whatever the spaces and line ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Same reports whether two access strings are known to permit the same.
func Same(a, b string) bool { return Canonical(a) == Canonical(b) }

// Canonical rewrites an access string without its aliases and idle rules, and
// in a fixed order wherever order has no effect.
func Canonical(text string) string {
	var root, selector []string
	status, selectors, inSelector := "off", map[string]bool{}, false
	for rule := range strings.FieldsSeq(text) {
		if !inSelector {
			rule, inSelector = strings.CutPrefix(rule, "(")
		}
		switch word := strings.ToLower(rule); {
		case inSelector:
			rule, closes := strings.CutSuffix(rule, ")")
			if selector = append(selector, rule); closes {
				selectors["( "+canonicalRights(selector)+" )"] = true
				selector, inSelector = nil, false
			}
		case word == "on" || word == "off":
			status = word
		case word == "clearselectors":
			clear(selectors)
		default:
			root = append(root, rule)
		}
	}
	parts := append([]string{status, canonicalRights(root)}, slices.Sorted(maps.Keys(selectors))...)
	if inSelector {
		parts = append(append(parts, "("), selector...)
	}
	return OneLine(strings.Join(parts, " "))
}

var aliases = map[string]string{"allkeys": "~*", "allchannels": "&*", "allcommands": "+@all", "nocommands": "-@all"}

// canonicalRights handles the rules of the user itself, or of one selector.
func canonicalRights(rules []string) string {
	var commands, unknown []string
	keys, channels := keyPatterns{}, map[string]bool{}
	for _, rule := range rules {
		if meaning, ok := aliases[strings.ToLower(rule)]; ok {
			rule = meaning
		}
		switch word := strings.ToLower(rule); {
		case rule == "" || word == "sanitize-payload" && !slices.Contains(unknown, "skip-sanitize-payload"):
		case word == "resetkeys":
			clear(keys)
		case word == "resetchannels":
			// Not idle: by acl-pubsub-default, a user may start with every channel.
			channels = map[string]bool{word: true}
		case rule[0] == '&':
			delete(channels, "resetchannels")
			channels[rule] = true
		case rule[0] == '+' || rule[0] == '-':
			commands = append(commands, word)
		case !keys.add(rule):
			unknown = append(unknown, word)
		}
	}
	if channels["&*"] {
		channels = map[string]bool{"&*": true}
	}
	return strings.Join(slices.Concat(unknown, keys.rules(), slices.Sorted(maps.Keys(channels)), canonicalCommands(commands)), " ")
}

// keyPatterns holds the access that each pattern gives.
type keyPatterns map[string]keyAccess

type keyAccess struct{ read, write bool }

// add takes ~PATTERN, %R~PATTERN, %W~PATTERN or %RW~PATTERN, and reports false for any other rule.
func (k keyPatterns) add(rule string) bool {
	flags, pattern, isKeyRule := strings.Cut(rule, "~")
	access, known := map[string]keyAccess{
		"": {true, true}, "%RW": {true, true}, "%WR": {true, true}, "%R": {read: true}, "%W": {write: true},
	}[strings.ToUpper(flags)]
	if isKeyRule && known {
		k[pattern] = keyAccess{access.read || k[pattern].read, access.write || k[pattern].write}
	}
	return isKeyRule && known
}

func (k keyPatterns) rules() []string {
	if k["*"] == (keyAccess{true, true}) {
		return []string{"~*"}
	}
	var rules []string
	for _, pattern := range slices.Sorted(maps.Keys(k)) {
		switch access := k[pattern]; {
		case !access.write:
			rules = append(rules, "%R~"+pattern)
		case !access.read:
			rules = append(rules, "%W~"+pattern)
		default:
			rules = append(rules, "~"+pattern)
		}
	}
	return rules
}
