package elasticache

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

var accessAliases = map[string]string{"allkeys": "~*", "allchannels": "&*", "allcommands": "+@all", "nocommands": "-@all"}

// accessRules is an access string, taken apart. Its commands start from +@all or -@all.
type accessRules struct {
	state                    string
	keys, channels, commands []string
}

func parseAccess(access string) (accessRules, error) {
	a := accessRules{state: "off", commands: []string{"-@all"}}
	for rule := range strings.FieldsSeq(access) {
		switch rule = cmp.Or(accessAliases[rule], rule); {
		case rule == "on" || rule == "off":
			a.state = rule
		case rule == "resetkeys":
			a.keys = nil
		case rule == "resetchannels":
			a.channels = []string{rule}
		case rule == "+@all" || rule == "-@all":
			a.commands = []string{rule}
		case rule[0] == '~' || rule[0] == '%':
			a.keys = appendOnce(a.keys, rule)
		case rule[0] == '&':
			a.channels = appendOnce(a.channels, rule)
		case isCommandRule(rule):
			a.commands = append(a.commands, strings.ToLower(rule))
		default: // not quoted, since it may be a password
			return a, badValue("The access string holds a rule that is not allowed. Passwords and reset cannot be used in it.")
		}
	}
	return a, nil
}

func isCommandRule(rule string) bool { return len(rule) > 1 && strings.ContainsAny(rule[:1], "+-") }

func appendOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// rewriteAccess puts an access string in the form in which it reads back.
func (s *Service) rewriteAccess(access string) (string, error) {
	rules, err := parseAccess(access)
	if err != nil {
		return "", err
	}
	grouped, simplified, inOrder := rules.grouped(), rules.simplified().grouped(), completeAccess(access)
	switch {
	case simplified != grouped && s.region.Holds(doubt.AccessSimplified):
		return simplified, nil
	case inOrder != grouped && s.region.Holds(doubt.AccessInOrder):
		return inOrder, nil
	}
	return grouped, nil
}

func (a accessRules) grouped() string {
	return strings.Join(slices.Concat([]string{a.state}, a.keys, a.channels, slices.Compact(slices.Clone(a.commands))), " ")
}

// simplified drops the patterns that a wildcard covers, and each command rule that a later one on the same name overrides.
func (a accessRules) simplified() accessRules {
	if slices.Contains(a.keys, "~*") {
		a.keys = []string{"~*"}
	}
	if slices.Contains(a.channels, "&*") {
		a.channels = []string{"&*"}
	}
	var commands []string
	for _, rule := range a.commands {
		commands = slices.DeleteFunc(commands, func(earlier string) bool { return earlier[1:] == rule[1:] })
		commands = append(commands, rule)
	}
	a.commands = commands
	return a
}

// completeAccess only adds what a string leaves unsaid: the state, and the base of its commands.
func completeAccess(access string) string {
	rules := strings.Fields(access)
	if !slices.Contains(rules, "on") && !slices.Contains(rules, "off") {
		rules = slices.Insert(rules, 0, "off")
	}
	first := slices.IndexFunc(rules, func(rule string) bool { return isCommandRule(cmp.Or(accessAliases[rule], rule)) })
	switch {
	case first < 0:
		rules = append(rules, "-@all")
	case cmp.Or(accessAliases[rules[first]], rules[first])[1:] != "@all":
		rules = slices.Insert(rules, first, "-@all")
	}
	return strings.Join(rules, " ")
}
