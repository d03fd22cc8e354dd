package acl

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// rights is what the user itself, or one of its selectors, may do.
type rights struct {
	// allKeys is more than the pattern * with both kinds of access, which does not match the empty key.
	allKeys bool
	keys    map[string]keyAccess
	// channels is empty while no rule names them. Then the cache's acl-pubsub-default gives all or none.
	channels []string
	// databases is empty for all of them.
	databases []string
	commands  []string
}

type keyAccess struct{ read, write bool }

// keyFlags gives the meaning of what stands before the ~ of a key pattern.
var keyFlags = map[string]keyAccess{
	"":    {read: true, write: true},
	"%rw": {read: true, write: true},
	"%wr": {read: true, write: true},
	"%r":  {read: true},
	"%w":  {write: true},
}

var aliases = map[string]string{
	"allkeys":     "~*",
	"allchannels": "&*",
	"allcommands": "+@all",
	"nocommands":  "-@all",
}

var (
	commandRule  = regexp.MustCompile(`^[+-].`)
	databaseRule = regexp.MustCompile(`^db=\d+(,\d+)*$`)
)

func (r *rights) apply(rule string) (known bool) {
	rule = cmp.Or(aliases[fold(rule)], rule)
	switch word := fold(rule); {
	case word == "~*":
		r.allKeys = true
	case word == "resetkeys":
		r.allKeys = false
		clear(r.keys)
	case word == "resetchannels":
		r.channels = []string{word}
	case strings.HasPrefix(rule, "&"):
		r.channels = append(r.channels, rule)
	case word == "alldbs":
		r.databases = nil
	case word == "resetdbs":
		r.databases = []string{word}
	case databaseRule.MatchString(word):
		// Unlike a pattern, a list of databases replaces the one before it.
		numbers := strings.Split(strings.TrimPrefix(word, "db="), ",")
		r.databases = []string{"db=" + strings.Join(sortedSet(numbers), ",")}
	case commandRule.MatchString(word):
		r.commands = append(r.commands, word)
	default:
		return r.addKeyPattern(rule)
	}
	return true
}

// addKeyPattern takes ~PATTERN, %R~PATTERN, %W~PATTERN or %RW~PATTERN.
func (r *rights) addKeyPattern(rule string) (known bool) {
	flags, pattern, hasPattern := strings.Cut(rule, "~")
	added, hasFlags := keyFlags[fold(flags)]
	if !hasPattern || !hasFlags {
		return false
	}
	if r.keys == nil {
		r.keys = map[string]keyAccess{}
	}
	r.keys[pattern] = keyAccess{
		read:  added.read || r.keys[pattern].read,
		write: added.write || r.keys[pattern].write,
	}
	return true
}

func (r *rights) rules() []string {
	return slices.Concat(r.keyRules(), r.channelRules(), r.databases, canonicalCommands(r.commands))
}

func (r *rights) keyRules() []string {
	if r.allKeys {
		return []string{"~*"}
	}
	var rules []string
	for _, pattern := range slices.Sorted(maps.Keys(r.keys)) {
		switch access := r.keys[pattern]; {
		case !access.write:
			rules = append(rules, "%R~"+pattern)
		case !access.read:
			rules = append(rules, "%W~"+pattern)
		default:
			rules = append(rules, "%RW~"+pattern)
		}
	}
	return rules
}

func (r *rights) channelRules() []string {
	switch {
	case len(r.channels) == 0:
		return nil
	case slices.Contains(r.channels, "&*"):
		return []string{"&*"}
	}
	// A pattern implies resetchannels: an engine refuses to add one for a user who has every channel.
	patterns := slices.DeleteFunc(sortedSet(r.channels), func(rule string) bool { return rule == "resetchannels" })
	return append([]string{"resetchannels"}, patterns...)
}

func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
