//go:build interop

package acl_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gomodule/redigo/redis"
	"pgregory.net/rapid"
)

// grammar generates access strings, as lists of rules in which a selector counts as one.
type grammar struct {
	// right is a rule that may stand in a selector too.
	right *rapid.Generator[string]
	rule  *rapid.Generator[string]
	// contested is a command rule that most others of its kind overlap, so that order matters.
	contested *rapid.Generator[string]
}

// newGrammar takes commands and categories from the server, and leaves out the rules that its version lacks.
func newGrammar(t *testing.T, e *engine) grammar {
	categories, err := redis.Strings(e.conn.Do("ACL", "CAT"))
	must(t, err)
	slices.Sort(categories)
	for i, category := range categories {
		categories[i] = "@" + category
	}

	oneOf := func(rules string) *rapid.Generator[string] {
		isRefused := func(rule string) bool { return !e.accepts(t, "resetchannels "+rule) }
		return rapid.SampledFrom(slices.DeleteFunc(asciiWord.FindAllString(rules, -1), isRefused))
	}
	signed := func(targets []string) *rapid.Generator[string] {
		return oneOf("+" + strings.Join(targets, " +") + " -" + strings.Join(targets, " -"))
	}

	// A short list makes rules meet each other often.
	overlapping := signed(strings.Fields(`@all @read @write @fast @slow @pubsub @admin @connection get set getdel publish
		psubscribe config config|get config|set client client|id select select|0 select|1 echo echo|a echo|é`))
	right := rapid.OneOf(
		overlapping,
		oneOf("~a ~b ~A ~a* %R~a %W~a %RW~a %R~b %W~a* %R~* %W~* %RW~* ~* allkeys resetkeys ~é ~a~b ~ ~a) ~a\u00a0+get"),
		overlapping,
		oneOf("resetchannels &a &b &A &a* &* allchannels &"),
		oneOf("+@all allcommands nocommands alldbs resetdbs db=0 db=1 db=0,1 db=2,0"),
		signed(categories),
		signed(slices.Sorted(maps.Keys(e.commands))),
	)

	// The server takes quotes off inside a selector.
	quoted := rapid.Map(right, func(rule string) string { return `"` + rule + `"` })
	inside := rapid.SliceOfN(rapid.OneOf(right, right, right, right, right, quoted), 0, 4)
	// Without a start, few selectors would allow anything.
	start := rapid.SampledFrom([]string{"+@all ", "~a +get ", "", "&* +@pubsub "})
	selector := rapid.Custom(func(t *rapid.T) string {
		return "(" + start.Draw(t, "start") + strings.Join(inside.Draw(t, "inside"), " ") + ")"
	})
	flag := oneOf("clearselectors off on sanitize-payload skip-sanitize-payload reset")
	return grammar{
		right:     right,
		rule:      rapid.OneOf(right, selector, right, flag, right, right),
		contested: signed(strings.Fields("get @read set @fast config|get @admin config echo|é echo")),
	}
}

func (g grammar) rules(t *rapid.T) []string {
	start := rapid.SampledFrom([]string{"on", "on resetchannels", "on +@all", "on resetchannels +@all", "on ~* &*", ""})
	rest := rapid.OneOf(rapid.SliceOfN(g.rule, 2, 12), rapid.SliceOfN(g.contested, 2, 6), rapid.SliceOfN(g.rule, 2, 6))
	return append(strings.Fields(start.Draw(t, "start")), rest.Draw(t, "rules")...)
}

// mutate makes a few edits. Each keeps the meaning in some places and changes it in others.
func (g grammar) mutate(t *rapid.T, rules []string) []string {
	for range rapid.IntRange(1, 3).Draw(t, "edits") {
		rules = g.edit(t, rules, g.rule)
	}
	return rules
}

func (g grammar) edit(t *rapid.T, rules []string, fresh *rapid.Generator[string]) []string {
	if len(rules) == 0 {
		return []string{fresh.Draw(t, "added")}
	}
	rules = slices.Clone(rules)
	place := rapid.IntRange(0, len(rules)-1)
	i, j := place.Draw(t, "i"), place.Draw(t, "j")
	rule := rules[i]
	if strings.HasPrefix(rule, "(") && rapid.Bool().Draw(t, "inside") {
		inside := g.edit(t, asciiWord.FindAllString(rule[1:len(rule)-1], -1), g.right)
		rules[i] = "(" + strings.Join(inside, " ") + ")"
		return rules
	}

	switch rapid.SampledFrom(strings.Fields("swap respell repeat drop add move upper space unwrap")).Draw(t, "edit") {
	case "swap":
		rules[i], rules[j] = rules[j], rule
	case "respell":
		for k := range rules {
			rules[k] = respellings.Replace(rules[k])
		}
	case "repeat":
		rules = slices.Insert(rules, j, rule)
	case "drop":
		rules = slices.Delete(rules, i, i+1)
	case "add":
		rules = slices.Insert(rules, i, fresh.Draw(t, "added"))
	case "move":
		rules = append(slices.Delete(rules, i, i+1), rule)
	case "upper":
		rules[i] = strings.ToUpper(rule)
	case "space":
		rules[i] = spacings.Replace(rule)
		rules = slices.Insert(rules, i, "\r\n\t")
	case "unwrap":
		rules[i] = strings.Trim(rule, "()")
	}
	return rules
}

var (
	spacings = strings.NewReplacer("(", "( ", ")", "\n)", "\u00a0", " ")
	// respellings holds true aliases, and some that only look like one.
	respellings = strings.NewReplacer(
		"allkeys", "~*", "allchannels", "&*", "&*", "allchannels", "allcommands", "+@all", "+@all", "allcommands",
		"nocommands", "-@all", "-@all", "nocommands", "%RW~*", "allkeys", "%RW~a", "%W~a %R~a", "%R~", "%r~", "%W~", "%w~",
		"~*", "%WR~*", "~b", "%RW~b", "+@read", "+@read +get", "-@write", "-set -@write", "+@pubsub", "+publish +psubscribe",
		"é", "É", "db=0,1", "db=1,0", "db=2,0", "db=2 db=0",
	)
)
