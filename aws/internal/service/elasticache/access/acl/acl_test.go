package acl_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/access/acl"
)

func TestRewritesAreTheSame(t *testing.T) {
	for _, pair := range [][2]string{
		{"on ~app:* +@read", "on ~app:* -@all +@read"},
		{"+get ~keys*", "off ~keys* -@all +get"},
		{"ON allkeys allchannels allcommands", "on ~* &* +@all"},
		{"on\r\n  ~a*\t+GET\n", "on ~a* -@all +get"},
		{"on &a", "on resetchannels &a"},
		{"on ~b ~a +set +get", "on ~a ~b +get +set"},
		{"on ~a resetkeys ~b ~b +get -@all +set", "on ~b +set"},
		{"on %R~a %W~a ~c ~* +@all +get", "on ~* +@all"},
		{"on %RW~a +get -set", "on ~a +get"},
		{"on +config|get +config", "on +config"},
		{"on ~a +get (+set ~b) (~c +del)", "on ~a -@all +get (~c -@all +del) (~b -@all +set)"},
		{"on (+set ~b) clearselectors sanitize-payload", "on"},
		{"on skip-sanitize-payload sanitize-payload", "on"},
		{"on ~a &b +get", "on sanitize-payload ~a resetchannels &b alldbs -@all +get"},
		{"on db=3 DB=2,1,1 (resetdbs alldbs)", "on db=1,2 ()"},
		{"on future-flag\n+get", "on future-flag +get"},
	} {
		if !acl.Same(pair[0], pair[1]) {
			t.Errorf("%q and %q differ: %q, %q", pair[0], pair[1], acl.Canonical(pair[0]), acl.Canonical(pair[1]))
		}
	}
}

func TestOtherRightsDiffer(t *testing.T) {
	for _, pair := range [][2]string{
		{"on ~* +@all", "off ~* +@all"},
		{"on ~App:* +@read", "on ~app:* +@read"},
		{"on ~* +@read -get", "on ~* -get +@read"},
		{"on ~* +@all -@write +@fast", "on ~* +@all +@fast -@write"},
		{"on %R~a +@all", "on ~a +@all"},
		{"on ~* +@all", "on ~* &* +@all"},
		{"on ~* +@all", "on ~* resetchannels +@all"},
		{"on +config -config|set", "on +config"},
		{"on ~a +get (~b +set)", "on ~a ~b +get +set"},
		{"on (~b +set", "on"},
		{"on future-flag", "on"},
		{"on db=1 db=2", "on db=1,2"},
		{"on resetdbs", "on"},
		{"on skip-sanitize-payload", "on"},

		// Only ~* and allkeys reach the empty key.
		{"on %RW~* +get", "on ~* +get"},
		{"on %R~* %W~* +get", "on allkeys +get"},
		{"on %RW~* ~ +get", "on %RW~* +get"},

		// The engine knows the cases and spaces of ASCII only.
		{"on +echo|é", "on +echo|É"},
		{"on ~a\u00a0+get", "on ~a +get"},

		// A rule that we do not know may depend on its place and its case.
		{"on +get reset", "reset on +get"},
		{"on future=A", "on future=a"},

		// In a selector, the engine takes quotes off.
		{`on (~* "-get" +@all)`, `on (~* +@all "-get")`},
		{`on ("~a" +get)`, `on ("~A" +get)`},
		{`on (~* +"get" -get)`, `on (~* +"get")`},
		{`on (~* +@all -'get' +get)`, `on (~* +@all -'get')`},
	} {
		if acl.Same(pair[0], pair[1]) {
			t.Errorf("%q and %q are taken for the same", pair[0], pair[1])
		}
	}
}

func TestCheckNamesTheCauseAndNeverThePassword(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                   "at least one",
		"on >hunter2":           "rule 2",
		"on ~* #hunter2":        "rule 3",
		"NoPass":                "passwords",
		"reset on":              "reset",
		"on ~hunter2\u00a0+get": "rule 2 holds a Unicode space",
	} {
		if err := acl.Check(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if err := acl.Check("on ~#a resetkeys ~* +@all"); err != nil {
		t.Error(err)
	}
}

var (
	commands = []string{"get", "set", "config|get", "config|set"}
	rule     = rapid.SampledFrom(strings.Fields(`on off ~a ~b ~* %R~a %W~a %R~* allkeys resetkeys &a &* allchannels resetchannels
		+@all -@all allcommands nocommands +@x -@x +@y -@y +get -get +set -set +config -config +config|get -config|get -config|set`))
)

// rights runs the rules one by one, as the engine does.
func rights(text string, categories map[string][]string) map[string]bool {
	granted := map[string]bool{}
	grant := func(to bool, kind string, names ...string) {
		for _, name := range names {
			delete(granted, kind+name)
			if to {
				granted[kind+name] = true
			}
		}
	}
	matching := func(pattern string) []string {
		if pattern == "*" {
			return []string{"a", "b", "c"}
		}
		return []string{pattern}
	}
	aliases := strings.NewReplacer("allkeys", "~*", "allchannels", "&*", "allcommands", "+@all", "nocommands", "-@all")
	for rule := range strings.FieldsSeq(aliases.Replace(text)) {
		switch flags, pattern, isKey := strings.Cut(rule, "~"); {
		case rule == "on" || rule == "off":
			grant(rule == "on", "", "on")
		case rule == "resetkeys":
			grant(false, "read ", matching("*")...)
			grant(false, "write ", matching("*")...)
		case rule == "resetchannels":
			grant(false, "channel ", matching("*")...)
		case rule[0] == '&':
			grant(true, "channel ", matching(rule[1:])...)
		case isKey:
			if flags != "%W" {
				grant(true, "read ", matching(pattern)...)
			}
			if flags != "%R" {
				grant(true, "write ", matching(pattern)...)
			}
		default:
			target := rule[1:]
			for _, command := range commands {
				named := target == command || strings.HasPrefix(command, target+"|")
				inCategory := target == "@all" || slices.Contains(categories[target], command)
				if named || inCategory {
					grant(rule[0] == '+', "run ", command)
				}
			}
		}
	}
	return granted
}

func TestCanonicalFormPermitsTheSameWhateverTheCategoriesHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		some := rapid.SliceOf(rapid.SampledFrom(commands))
		categories := map[string][]string{"@x": some.Draw(t, "@x"), "@y": some.Draw(t, "@y")}
		text := strings.Join(rapid.SliceOfN(rule, 0, 16).Draw(t, "rules"), " ")
		if got, want := rights(acl.Canonical(text), categories), rights(text, categories); !maps.Equal(got, want) {
			t.Fatalf("%q permits %v, but %q permits %v", text, want, acl.Canonical(text), got)
		}
	})
}

func TestAStringThatCoversAnotherPermitsAllThatItDoes(t *testing.T) {
	for wider, narrower := range map[string]string{
		"on ~* +@all":            "on ~a -@all +get",
		"on ~a ~b +get +set":     "on %R~a +get",
		"on ~* &* +@all -@x":     "on ~* &a +@all -@x -get",
		"on ~a +get (~b +set)":   "on ~a +get",
		"on -@all resetchannels": "off ~* +@all",
	} {
		if !acl.Covers(wider, narrower) || acl.Covers(narrower, wider) {
			t.Errorf("want %q to permit more than %q", wider, narrower)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		some := rapid.SliceOf(rapid.SampledFrom(commands))
		categories := map[string][]string{"@x": some.Draw(t, "@x"), "@y": some.Draw(t, "@y")}
		for range 50 {
			a := "on " + strings.Join(rapid.SliceOfN(rule, 0, 5).Draw(t, "a"), " ")
			b := "on " + strings.Join(rapid.SliceOfN(rule, 0, 5).Draw(t, "b"), " ")
			wider, narrower := rights(a, categories), rights(b, categories)
			for right := range narrower {
				if acl.Covers(a, b) && narrower["on"] && !wider[right] {
					t.Fatalf("%q is said to cover %q, but lacks %q", a, b, right)
				}
			}
		}
	})
}

func TestRepeatingOrRespacingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SliceOfN(rule, 1, 16).Draw(t, "rules")
		text, i := strings.Join(rules, " "), rapid.IntRange(0, len(rules)-1).Draw(t, "repeated")
		repeated := strings.Join(slices.Insert(slices.Clone(rules), i, rules[i]), "\r\n\t")
		for _, other := range []string{acl.Canonical(text), "off -@all " + text, repeated} {
			if !acl.Same(text, other) {
				t.Fatalf("%q and %q differ: %q, %q", text, other, acl.Canonical(text), acl.Canonical(other))
			}
		}
	})
}

func TestAnyTextIsTheSameAsItsOneLineForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("() \n+-@~%&|Rwaé"))).Draw(t, "text")
		if !acl.Same(text, acl.OneLine(text)) {
			t.Fatalf("%q differs from %q", text, acl.OneLine(text))
		}
	})
}
