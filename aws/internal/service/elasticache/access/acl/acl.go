// Package acl compares access strings by what they permit. It makes no calls.
//
// It knows no list of commands, so it takes any category to overlap any command
// or other category. Two strings that it calls the same do permit the same, on
// any engine version that accepts both. make interop holds that to a real server.
package acl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Check says what is wrong with an access string that AWS refuses, or that does
// not mean what it seems to. It never quotes a rule, which might hold a password.
func Check(text string) error {
	rules := split(text)
	if len(rules) == 0 {
		return errors.New(`must hold at least one rule, as in "on ~* +@all"`)
	}
	for i, rule := range rules {
		switch {
		case isAboutPasswords(rule):
			return fmt.Errorf("rule %d is about passwords, which ElastiCache takes only from "+
				"passwords, passwords_wo or authentication_mode", i+1)
		case fold(rule) == "reset":
			return errors.New("ElastiCache refuses the rule reset; leave it out, since each access string starts from no rights")
		case strings.ContainsFunc(rule, unicode.IsSpace):
			return fmt.Errorf("rule %d holds a Unicode space, such as a no-break space, which does not end a rule; "+
				"use a plain space", i+1)
		}
	}
	return nil
}

func isAboutPasswords(rule string) bool {
	return strings.ContainsAny(rule[:1], "><#!") || slices.Contains([]string{"nopass", "resetpass"}, fold(rule))
}

// OneLine gives the form that requests take, whatever the spaces and line ends. Keywords such as
// ON go in lower case, the only one that AWS documents.
func OneLine(text string) string {
	rules := split(text)
	for i, rule := range rules {
		if keyword.MatchString(rule) {
			rules[i] = fold(rule)
		}
	}
	return strings.Join(rules, " ")
}

var keyword = regexp.MustCompile(`^[A-Za-z]+$`)

// Same reports whether two access strings are known to permit the same.
func Same(a, b string) bool { return Canonical(a) == Canonical(b) }

// Canonical rewrites an access string without its aliases and idle rules, and
// in a fixed order wherever order has no effect. A string with a rule that it
// does not know stays as written, since that rule might act on any other.
func Canonical(text string) string {
	user, known := parseUser(split(text))
	if !known {
		return OneLine(text)
	}
	return strings.Join(user.rules(), " ")
}

// split parts rules at ASCII spaces. To the engine, any other space is part of a name.
func split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) })
}

// fold lowers ASCII letters. The engine tells the cases of all others apart.
func fold(rule string) string {
	folded := []byte(rule)
	for i, letter := range folded {
		if 'A' <= letter && letter <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
