package engine

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParseGivesTheFormThatRequestsTake(t *testing.T) {
	for text, want := range map[string]string{
		"7.0.7": "7.0", "7.1": "7.1", " 6.X ": "6.x", "v8.0": "8.0", "6.2.x": "6.2", "5.0.6": "5.0.6", "1.6.22\n": "1.6.22",
	} {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"7": "in quotes", "7.x": "only \"6.x\"", "5.0": "third part", "latest": "not a version", "": "not a version", "7.1.2.3": "not a version",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v; want an error with %q", text, err, want)
		}
	}
}

func TestWhichMovesAreInPlace(t *testing.T) {
	release := func(text string) Release { return Release{Of(Lenient(text)), Lenient(text)} }
	for _, c := range []struct {
		from, to string
		want     bool
	}{
		{"5.0.6", "7.1", true}, {"6.2.6", "6.x", true}, {"7.1.0", "8.0", true}, {"7.2.6", "7.1", true}, {"1.6.6", "1.6.22", true},
		{"7.2.6", "7.0", false}, {"8.0.1", "7.1", false}, {"7.1.0", "7.0", false}, {"5.0.6", "5.0.5", false}, {"1.6.22", "7.1", false},
	} {
		if got := release(c.from).CanBecome(release(c.to)); got != c.want {
			t.Errorf("%s to %s: got %t", c.from, c.to, got)
		}
	}
}

func TestBelowLooksAtAKnownPatchNumber(t *testing.T) {
	for text, want := range map[string]bool{"7.0.4": true, "7.0.5": false, "7.0": false, "6.x": true, "7.1": false, "": false} {
		if got := Lenient(text).Below("7.0.5"); got != want {
			t.Errorf("%q below 7.0.5: got %t", text, got)
		}
	}
}

func TestWhatIsReadCanBeSentBackUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		part := rapid.IntRange(0, 30)
		running := fmt.Sprintf("%d.%d.%d", rapid.IntRange(1, 12).Draw(t, "major"), part.Draw(t, "minor"), part.Draw(t, "patch"))
		stored := Spelling(running, rapid.SampledFrom([]string{"", "6.x", "7.0.7", "5.0.6"}).Draw(t, "earlier"))
		sent, err := Parse(Lenient(stored).String())
		if err != nil || sent.Compare(Lenient(running)) != 0 || Spelling(running, stored) != stored {
			t.Fatalf("running %s is stored as %q and sent as %q (%v)", running, stored, sent, err)
		}
		release := Release{Of(sent), sent}
		if group, ok := ParseDefaultGroup(release.DefaultParameterGroup(true)); !ok || !group.ClusterMode || !group.Fits(release) {
			t.Fatalf("%s does not fit its own default group", release)
		}
	})
}
