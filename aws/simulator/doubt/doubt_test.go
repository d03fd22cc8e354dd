package doubt_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/simulator/doubt"
)

var (
	nameFormat = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	question   = regexp.MustCompile(`^[A-Z][^?|]*\?$`)
	sentence   = regexp.MustCompile(`^[A-Z][^|]*\.$`)
)

func TestDeclarationsAreFitToPrintAndParse(t *testing.T) {
	seen := map[string]bool{"random": true}
	checkName := func(name, whole string) {
		if !nameFormat.MatchString(name) || seen[whole] {
			t.Errorf("%q is badly formed, or taken", whole)
		}
		seen[whole] = true
	}
	for _, d := range doubt.All() {
		checkName(d.Name, d.Name)
		if !question.MatchString(d.Question) || len(d.Readings) < 2 {
			t.Errorf("%s needs one question and two readings or more", d.Name)
		}
		for _, r := range d.Readings {
			checkName(r.Name, r.String())
			if !sentence.MatchString(r.Meaning) || strings.Contains(r.Meaning, ". ") {
				t.Errorf("the meaning of %s is not one sentence: %q", r, r.Meaning)
			}
		}
	}
}

func TestDrawsReachEveryReadingAndSurviveParsing(t *testing.T) {
	drawn := map[*doubt.Reading]bool{}
	for seed := range uint64(100) {
		chosen := doubt.Draw(seed)
		parsed, err := doubt.Parse(chosen.String())
		if err != nil || !slices.Equal(chosen, doubt.Draw(seed)) {
			t.Fatalf("seed %d does not repeat, or does not parse: %v", seed, err)
		}
		for _, r := range chosen {
			drawn[r] = true
			if got := parsed.Of(r.Doubt); got != r {
				t.Errorf("seed %d: %s came back as %s", seed, r, got)
			}
		}
	}
	for _, d := range doubt.All() {
		for _, r := range d.Readings {
			if !drawn[r] {
				t.Errorf("%s was never drawn", r)
			}
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]*doubt.Reading{
		"":                               doubt.RevertCancels,
		" Queued-Revert = REFUSED , ":    doubt.RevertRefused,
		"random=1,queued-revert=ignored": doubt.RevertIgnored,
		"random=7":                       doubt.Draw(7).Of(doubt.RevertCancels.Doubt),
	} {
		if chosen, err := doubt.Parse(text); err != nil || chosen.Of(want.Doubt) != want {
			t.Errorf("%q gives %s and %v, want %s", text, chosen, err, want)
		}
	}
	for text, want := range map[string]string{
		"colour=red":    `no doubt named "colour"`,
		"queued-revert": "it has cancels, refused, ignored",
		"random=soon":   "whole number",
	} {
		if _, err := doubt.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", text, err, want)
		}
	}
}

func TestJudgeNotesOnlyWhatItWasAsked(t *testing.T) {
	judge := doubt.NewJudge(doubt.Readings{doubt.RevertRefused, doubt.RotateKeeps})
	if judge.Holds(doubt.RevertCancels) || !judge.Holds(doubt.NewFound) {
		t.Error("want the chosen reading to hold, or else the default")
	}
	if got, want := judge.Consulted(), (doubt.Readings{doubt.RevertRefused, doubt.NewFound}); !slices.Equal(got, want) {
		t.Errorf("consulted %v, want %v", []*doubt.Reading(got), []*doubt.Reading(want))
	}
}
