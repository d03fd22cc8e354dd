package elasticache

import (
	"regexp"
	"slices"
	"strings"
)

// login is a way in: a user name, and how a client proves it.
type login struct {
	name, authentication, secret string
}

// logins holds each way in that works, with what it permits.
type logins map[login]accessRules

var fullAccess = accessRules{state: "on", keys: []string{"~*"}, commands: []string{"+@all"}}

// logins treats a token as the engine does, as a password of the default user.
func (a auth) logins() logins {
	working := logins{}
	if a.admitsAnyone() {
		working[login{name: defaultUser, authentication: noPassword}] = fullAccess
	}
	for _, token := range a.tokens {
		working[login{defaultUser, withPassword, token}] = fullAccess
	}
	return working
}

func loginsOf(users ...*user) logins {
	working := logins{}
	for _, u := range users {
		rules, err := parseAccess(u.access)
		if err != nil || rules.state != "on" {
			continue
		}
		if u.authentication != withPassword {
			working[login{name: u.name, authentication: u.authentication}] = rules
		}
		for _, password := range u.passwords {
			working[login{u.name, withPassword, password}] = rules
		}
	}
	return working
}

// loginsWith returns the ways into a cache that has a user group, or else its tokens.
func (s *Service) loginsWith(userGroupID string, tokens auth) logins {
	if g, err := s.userGroups.find(userGroupID); err == nil {
		return loginsOf(g.users...)
	}
	return tokens.logins()
}

// admit tries a login. A user who needs no password gets in with any.
func (working logins) admit(l login) (accessRules, bool) {
	if rules, works := working[l]; works {
		return rules, true
	}
	rules, works := working[login{name: l.name, authentication: noPassword}]
	return rules, works
}

// compareLogins does not take a new password, or a new user who needs one, for a loss of security.
func (t *testimony) compareLogins(first, before, after logins) {
	for l, old := range before {
		original, worked := first.admit(l)
		switch current, works := after.admit(l); {
		case !worked:
		case !works:
			t.note(clientLockout, "a login of "+l.name+" ("+l.authentication+") is refused")
		default:
			t.compareAccess(l.name, original, old, current)
		}
	}
	for l := range after {
		_, worked := first.admit(l)
		_, justWorked := before.admit(l)
		if l.authentication == noPassword && !worked && !justWorked {
			t.note(lessSecurity, l.name+" gets in without a password")
		}
	}
}

func (t *testimony) compareAccess(name string, first, before, after accessRules) {
	for _, a := range attemptsFor(before, after) {
		switch allowed := a.allowedBy(after); {
		case allowed == a.allowedBy(before), allowed == a.allowedBy(first):
		case allowed:
			t.note(lessSecurity, name+" may now "+a.aim)
		default:
			t.note(clientLockout, name+" may no longer "+a.aim)
		}
	}
}

// attempt is something that a client may try once it is in.
type attempt struct {
	aim       string
	allowedBy func(accessRules) bool
}

// sampleCommands stand for all commands. Each comes with its categories.
var sampleCommands = map[string]string{
	"get":      "@read @string @fast",
	"set":      "@write @string @slow",
	"del":      "@keyspace @write @slow",
	"keys":     "@keyspace @read @slow @dangerous",
	"flushall": "@keyspace @write @slow @dangerous",
	"hget":     "@read @hash @fast",
	"lpush":    "@write @list @fast",
	"sadd":     "@write @set @fast",
	"zadd":     "@write @sortedset @fast",
	"xadd":     "@write @stream @fast",
	"publish":  "@pubsub @fast",
	"ping":     "@connection @fast",
	"multi":    "@transaction @fast",
	"eval":     "@scripting @slow",
	"monitor":  "@admin @slow @dangerous",
}

// attemptsFor tries each sample command, and a key for each pattern. Other differences go unseen.
func attemptsFor(before, after accessRules) []attempt {
	if before.grouped() == after.grouped() {
		return nil
	}
	var attempts []attempt
	for command := range sampleCommands {
		attempts = append(attempts, attempt{"run " + command, func(a accessRules) bool { return a.mayRun(command) }})
	}
	patterns := slices.Concat(before.keys, after.keys)
	if strings.ContainsAny(strings.Join(patterns, ""), `[\`) { // mayUse knows only * and ?
		return attempts
	}
	for _, rule := range patterns {
		_, pattern, _ := strings.Cut(rule, "~")
		key := strings.NewReplacer("*", "\x00\x00", "?", "\x00").Replace(pattern)
		attempts = append(attempts,
			attempt{"read all of " + pattern, func(a accessRules) bool { return a.mayUse(key, "R") }},
			attempt{"write all of " + pattern, func(a accessRules) bool { return a.mayUse(key, "W") }})
	}
	return attempts
}

func (a accessRules) mayRun(command string) bool {
	names := append(strings.Fields(sampleCommands[command]), command, "@all")
	for _, rule := range slices.Backward(a.commands) {
		if slices.Contains(names, rule[1:]) {
			return rule[0] == '+'
		}
	}
	return false
}

// mayUse takes R to read a key, and W to write it.
func (a accessRules) mayUse(key, use string) bool {
	return slices.ContainsFunc(a.keys, func(rule string) bool {
		uses, pattern, _ := strings.Cut(rule, "~")
		expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
		matched, _ := regexp.MatchString("^"+expression+"$", key) // a pattern that is not UTF-8 matches nothing
		coversUse := uses == "" || strings.Contains(strings.ToUpper(uses), use)
		return matched && coversUse
	})
}
