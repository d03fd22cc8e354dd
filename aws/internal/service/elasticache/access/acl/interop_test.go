//go:build interop

package acl_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-elasticache/aws/internal/service/elasticache/access/acl"
)

// onEachChannelDefault runs a test where a new user has no channel, as from Redis 7 on, and every channel, as in Redis 6.
func onEachChannelDefault(t *testing.T, test func(*testing.T, *engine, grammar)) {
	for _, channelDefault := range []string{"resetchannels", "allchannels"} {
		t.Run(channelDefault, func(t *testing.T) {
			e := startEngine(t, channelDefault)
			test(t, e, newGrammar(t, e))
		})
	}
}

// RAPID_CHECKS=5000 makes a long run.
func TestInteropSameStringsAllowTheSame(t *testing.T) {
	const mutantsOfEach = 5
	onEachChannelDefault(t, func(t *testing.T, e *engine, g grammar) {
		var pairs, same, toldApart int
		rapid.Check(t, func(t *rapid.T) {
			rules := g.rules(t)
			text := strings.Join(rules, " ")
			if !e.accepts(t, text) {
				t.Skip("the server refuses the string")
			}
			allowed := e.allowed(t)

			others := []string{acl.Canonical(text)}
			for range mutantsOfEach {
				others = append(others, strings.Join(g.mutate(t, rules), " "))
			}
			for _, other := range others {
				if other == text || !e.accepts(t, other) {
					continue
				}
				pairs++
				otherAllowed := e.allowed(t)
				switch alike := slices.Equal(allowed, otherAllowed); {
				case acl.Same(text, other) && !alike:
					t.Fatalf("%q and %q are called the same, but only the first allows %q, and only the second %q",
						text, other, someMissing(allowed, otherAllowed), someMissing(otherAllowed, allowed))
				case acl.Same(text, other):
					same++
				case !alike:
					toldApart++
				}
			}
		})
		t.Logf("%d commands and subcommands, %d probes", len(e.commands), len(e.probes))
		wantShare(t, "pairs are called the same", same, pairs, 40)
		wantShare(t, "pairs are told apart by the server", toldApart, pairs, 10)
	})
}

// unusual finds what we do not expect to equal its rewriting: quotes, a bracket in a pattern, reset, and %RW~*,
// which the server writes as the wider ~*.
var unusual = regexp.MustCompile(`"|~a\)|\breset\b|%RW~\*`)

// The server's rewriting is the likeliest form for AWS to return. It states the default for channels, which differs
// between caches, so it can equal only a string that states its channels too. Redis before 7.2 rewrites
// commands by what its categories hold, and falls short of the share.
func TestInteropServerRewritingIsTheSame(t *testing.T) {
	onEachChannelDefault(t, func(t *testing.T, e *engine, g grammar) {
		var total, same, sameWithChannels int
		isSameAsRewriting := func(t *rapid.T, text string) bool {
			if !e.accepts(t, text) {
				t.Skip("the server refuses the string")
			}
			rewriting := e.rewriting(t)
			if !acl.Same(text, rewriting) {
				return false
			}
			allowed := e.allowed(t)
			if !e.accepts(t, rewriting) || !slices.Equal(allowed, e.allowed(t)) {
				t.Fatalf("%q is called the same as its rewriting %q, which allows something else", text, rewriting)
			}
			return true
		}
		rapid.Check(t, func(t *rapid.T) {
			text := strings.Join(g.rules(t), " ")
			plain := isSameAsRewriting(t, text)
			withChannels := isSameAsRewriting(t, "resetchannels "+strings.ReplaceAll(text, "(", "(resetchannels "))
			if unusual.MatchString(text) {
				return
			}
			total++
			if plain {
				same++
			}
			if withChannels {
				sameWithChannels++
			}
		})
		wantShare(t, "usual strings are called the same as their rewriting", same, total, 20)
		wantShare(t, "usual strings are, once they state their channels", sameWithChannels, total, 95)
	})
}

func wantShare(t *testing.T, what string, count, total, leastPercent int) {
	t.Helper()
	percent := 100 * count / max(total, 1)
	t.Logf("%d of %d %s (%d%%)", count, total, what, percent)
	if percent < leastPercent {
		t.Errorf("want at least %d%%", leastPercent)
	}
}

// someMissing gives the first few items that others lacks.
func someMissing(items, others []string) []string {
	missing := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return slices.Contains(others, item) })
	return missing[:min(len(missing), 5)]
}
