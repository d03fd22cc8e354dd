package resource

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"pgregory.net/rapid"
)

var (
	someName = &String{Name: "name", Standard: AnyCase}
	someText = &String{Name: "text"}
	someSize = &Int{Name: "size"}

	// shapes has one argument of each shape that has spellings.
	shapes = Arguments{
		someName,
		&Strings{Name: "set", Standard: AnyCase},
		&Strings{Name: "list", Standard: AnyCase, Ordered: true},
		&Strings{Name: "bag", Standard: AnyCase, Ordered: true, AnyOrder: true},
		&Blocks{Name: "blocks", Fields: Arguments{someName, someSize}},
	}.Specs()

	someWord = rapid.SampledFrom([]string{"alpha", "beta", "gamma", `a "quoted", word`, "back\\slash"})
)

// drawValue gives a value in its standard spelling.
func drawValue(t *rapid.T, s Spec) cty.Value {
	switch s.kind {
	case stringKind:
		return cty.StringVal(someWord.Draw(t, "word"))
	case stringsKind:
		return encode(s, rapid.SliceOfN(someWord, 1, 4).Draw(t, "words"))
	}
	var blocks []Values
	for _, word := range rapid.SliceOfN(someWord, 1, 3).Draw(t, "names") {
		blocks = append(blocks, Block(someName.Is(word), someSize.Is(rapid.IntRange(1, 2).Draw(t, "size"))))
	}
	return encode(s, blocks)
}

// withStrings changes each string in a value.
func withStrings(value cty.Value, change func(string) cty.Value) cty.Value {
	changed, _ := cty.Transform(value, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if part.Type() == cty.String {
			return change(part.AsString()), nil
		}
		return part, nil
	})
	return changed
}

func drawSpelling(t *rapid.T, s Spec, value cty.Value) cty.Value {
	value = withStrings(value, func(text string) cty.Value {
		return cty.StringVal(rapid.SampledFrom([]string{text, strings.ToUpper(text), " " + text + "\r\n"}).Draw(t, "spelling"))
	})
	if s.AnyOrder {
		return s.collect(rapid.Permutation(elementsOf(value)).Draw(t, "order"))
	}
	return value
}

func TestStateKeepsASpellingAndNeverHidesAChange(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(shapes).Draw(t, "argument")
		live, other := drawValue(t, s), drawValue(t, s)
		written := drawSpelling(t, s, live)
		if !s.Same(live, written) || !s.Same(written, live) {
			t.Fatalf("%#v and %#v differ", live, written)
		}
		if stored := s.respell(live, written); !stored.RawEquals(written) {
			t.Fatalf("%#v is stored as %#v", written, stored)
		}
		if stored := s.respell(other, written); !s.Same(stored, other) {
			t.Fatalf("AWS has %#v, and state %#v", other, stored)
		}
		if !s.AnyOrder && s.Same(other, written) != other.RawEquals(live) {
			t.Fatalf("%#v and %#v are misjudged", other, written)
		}
	})
}

func TestAPartlyKnownValueMayBecomeWhatItStandsFor(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.SampledFrom(shapes).Draw(t, "argument")
		stored := drawValue(t, s)
		partial := withStrings(drawSpelling(t, s, stored), func(text string) cty.Value {
			return rapid.SampledFrom([]cty.Value{cty.StringVal(text), cty.UnknownVal(cty.String)}).Draw(t, "part")
		})
		if !partial.IsWhollyKnown() && !mayBecome(s.standard(partial), stored) {
			t.Fatalf("%#v would replace an object that has %#v", partial, stored)
		}
	})
}

func TestWhatWasAppliedIsRecalled(t *testing.T) {
	t.Parallel()
	list, flag := &Strings{Name: "list", Ordered: true}, &Bool{Name: "flag"}
	secret := &String{Name: "secret", Secret: true}
	arguments := Arguments{someText, someSize, list, flag, secret}
	rapid.Check(t, func(t *rapid.T) {
		config := Block(
			someText.Is(rapid.String().Draw(t, "text")),
			someSize.Is(rapid.IntRange(-5, 70000).Draw(t, "size")),
			list.Is(rapid.SliceOf(rapid.StringN(1, -1, -1)).Draw(t, "list")),
			flag.Is(rapid.Bool().Draw(t, "flag")),
			secret.Is("a secret"),
		)
		applied := recall(nil)
		applied.rememberApplied(arguments.Specs(), config)
		c := Change{Old: config, New: config, Config: config, memory: recall(applied.private())}

		if c.Edited(someText, someSize, list, flag) || c.Dropped(arguments...) {
			t.Fatalf("the same configuration counts as edited: %v", applied.applied)
		}
		if someText.LastApplied(c) != someText.In(config) || !slices.Equal(list.LastApplied(c), list.In(config)) {
			t.Fatalf("recalled %q and %q", someText.LastApplied(c), list.LastApplied(c))
		}
		if c.WasConfigured(secret) {
			t.Fatal("a secret is remembered")
		}
		c.Config = Block(someSize.Is(someSize.In(config)+1), flag.Is(!flag.In(config)))
		if !c.Edited(someSize) || !c.Edited(flag) || c.Dropped(someText) == isZero(config.get(someText.Spec())) {
			t.Fatalf("an edit goes unnoticed: %v", applied.applied)
		}
	})
}
