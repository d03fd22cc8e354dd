package proof_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

// These tests hold the guide "What is confirmed" to the code. Its table of writes is checked, and the other two are generated.

var record = flag.Bool("record", false, "write the generated tables of "+guidePath)

const (
	guidePath       = "website/docs/guides/confirmed.html.markdown"
	iamGuidePath    = "website/docs/guides/iam.html.markdown"
	differencesPath = "aws/interop/testdata/requests/differences.md"
	samePath        = "aws/interop/testdata/recorded/6.46.0.same.txt"

	asHashicorp = "as hashicorp/aws sends it"
)

var marks = []string{asHashicorp, "as AWS documents it", "unconfirmed"}

func read(path string) string { return string(must(os.ReadFile(filepath.Join(acctest.Root(), path)))) }

// section returns the text under a heading of the second level.
func section(text, heading string) string {
	_, rest, _ := strings.Cut(text, "\n## "+heading+"\n")
	body, _, _ := strings.Cut(rest, "\n## ")
	return body
}

// tableRows returns the cells of the rows of all tables in a text, without their headings.
func tableRows(text string) (rows [][]string) {
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "|---"):
			rows = rows[:len(rows)-1]
		case strings.HasPrefix(line, "|"):
			cells := strings.Split(strings.Trim(line, "|\n"), "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			rows = append(rows, cells)
		}
	}
	return rows
}

// A write is a kind of request: an action, with the fields that set the kind apart.
type write struct {
	action string
	fields []string
	mark   string
	doubts []string
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

func codeIn(text string) (words []string) {
	for _, match := range codeSpan.FindAllStringSubmatch(text, -1) {
		words = append(words, match[1])
	}
	return words
}

// guideWrites reads rows that start "`A`, `B`", "`A` with `X` and `Y`" or "`A` with `X` or `Y`".
var guideWrites = sync.OnceValue(func() (writes []write) {
	for _, cells := range tableRows(section(read(guidePath), "Writes")) {
		actions, forms, _ := strings.Cut(cells[0], " with ")
		for _, action := range codeIn(actions) {
			for form := range strings.SplitSeq(forms, " or ") {
				writes = append(writes, write{action, codeIn(form), cells[1], codeIn(cells[2])})
			}
		}
	}
	return writes
})

func (w write) covers(action string, fields []string) bool {
	lacks := func(field string) bool { return !slices.Contains(fields, field) }
	return w.action == action && !slices.ContainsFunc(w.fields, lacks)
}

// wantWritesInGuide checks that the guide has a row for each write of a command.
func wantWritesInGuide(t acctest.TB, result *acctest.Result) {
	t.Helper()
	for _, call := range result.Calls {
		var fields []string
		for name := range call.Params {
			field, _, _ := strings.Cut(name, ".")
			fields = append(fields, field)
		}
		if call.Write && !slices.ContainsFunc(guideWrites(), func(w write) bool { return w.covers(call.Action, fields) }) {
			t.Errorf("%s has no row for %s with %v", guidePath, call.Action, fields)
		}
	}
}

// The IAM guide stands for the code here. TestTheIAMGuideMatchesTheCode holds it to exactly the calls that the code makes.
func TestTheGuideHasARowForEveryWriteAction(t *testing.T) {
	sent := map[string]bool{}
	for _, match := range regexp.MustCompile(`"(?:elasticache|ec2|logs):(\w+)"`).FindAllStringSubmatch(read(iamGuidePath), -1) {
		action := match[1]
		sent[action] = !strings.HasPrefix(action, "Describe") && !strings.HasPrefix(action, "List")
	}
	for action, isWrite := range sent {
		if isWrite && !slices.ContainsFunc(guideWrites(), func(w write) bool { return w.action == action }) {
			t.Errorf("%s has no row for %s", guidePath, action)
		}
	}
	for _, w := range guideWrites() {
		if !sent[w.action] {
			t.Errorf("%s has a row for %s, which is no write of the provider", guidePath, w.action)
		}
	}
}

func TestTheGuidesMarksAgreeWithTheRecording(t *testing.T) {
	same := strings.Split(strings.TrimSpace(read(samePath)), "\n")
	for _, w := range guideWrites() {
		sentAlike := slices.ContainsFunc(same, func(line string) bool {
			words := strings.Fields(line) // the type, the action and its fields
			return w.covers(words[1], words[2:]) && !slices.Contains(words, "(refused)")
		})
		if !slices.Contains(marks, w.mark) || sentAlike != (w.mark == asHashicorp) {
			t.Errorf("%s %v is marked %q; both providers send it alike: %t", w.action, w.fields, w.mark, sentAlike)
		}
		for _, name := range w.doubts {
			if !slices.ContainsFunc(doubt.All(), func(d *doubt.Doubt) bool { return d.Name == name }) {
				t.Errorf("%s: there is no doubt named %s", w.action, name)
			}
		}
	}
}

func TestTheGuidesTablesAreCurrent(t *testing.T) {
	written := read(guidePath)
	want := withTable(withTable(written, "Differences from hashicorp/aws", differencesTable()), "Doubts", doubtsTable())
	if *record {
		check(os.WriteFile(filepath.Join(acctest.Root(), guidePath), []byte(want), 0o600))
	} else if want != written {
		t.Errorf("%s is stale: run make docs", guidePath)
	}
}

// withTable replaces the table that ends a section.
func withTable(text, heading, table string) string {
	old := section(text, heading)
	prose, _, _ := strings.Cut(old, "\n|")
	return strings.Replace(text, old, prose+"\n"+table, 1)
}

// differencesTable has one row for each reason in the request comparison's table.
func differencesTable() string {
	var reasons []string
	types, requests := map[string][]string{}, map[string][]string{}
	for _, cells := range tableRows(read(differencesPath)) {
		typeName, actions, field, kind := cells[0], cells[1], cells[2], cells[3]
		reason := cells[4] + " | " + cells[5]
		reasons = appendNew(reasons, reason)
		types[reason] = appendNew(types[reason], strings.NewReplacer("aws_elasticache_", "", "aws_", "").Replace(typeName))
		if strings.HasPrefix(kind, "field") || kind == "other value" {
			top, _, _ := strings.Cut(strings.Trim(field, "`"), ".")
			kind = fmt.Sprintf("%s in `%s`", kind, top)
		}
		if actions != "" {
			distinct := slices.Compact(strings.Fields(strings.Trim(actions, "`")))
			kind = fmt.Sprintf("`%s`: %s", strings.Join(distinct, "`, `"), kind)
		}
		requests[reason] = appendNew(requests[reason], kind)
	}
	lines := []string{"| Type | Here | Reason | Evidence |", "|---|---|---|---|"}
	for _, reason := range reasons {
		lines = append(lines, fmt.Sprintf("| %s | %s | %s |", strings.Join(types[reason], ", "), strings.Join(requests[reason], "<br>"), reason))
	}
	return strings.Join(lines, "\n") + "\n"
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func doubtsTable() string {
	lines := []string{"| Doubt | Readings | The provider |", "|---|---|---|"}
	for _, d := range doubt.All() {
		var readings []string
		for _, r := range d.Readings {
			readings = append(readings, fmt.Sprintf("`%s`: %s", r.Name, r.Meaning))
		}
		lines = append(lines, fmt.Sprintf("| `%s`: %s | %s | %s |", d.Name, d.Question, strings.Join(readings, "<br>"), conduct(d)))
	}
	return strings.Join(lines, "\n") + "\n"
}

// conduct says what the provider does about a doubt.
func conduct(d *doubt.Doubt) string {
	if how := avoided[d]; how != "" {
		return "Never brings it up: " + how + "."
	}
	if shown := metElsewhere[d]; shown != "" {
		return shown
	}
	var failing []string
	for _, r := range d.Readings {
		if excuses[r] != "" {
			failing = append(failing, "`"+r.Name+"`")
		}
	}
	if len(failing) > 0 {
		return "Can fail with a message under " + strings.Join(failing, " and ") + "."
	}
	return "Converges under each."
}
