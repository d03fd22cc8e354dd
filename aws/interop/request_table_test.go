package interop

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var tablePath = filepath.Join(requestsDir, "differences.md")

// A row accepts one difference, in the steps that it names.
type row struct {
	typeName, action, field string
	kind                    differenceKind
	// steps holds patterns for "CASE STEP", without the type that starts the case's name.
	steps []string
}

var kindsOfEvidence = []string{"API reference", "user guide", "recorded reply", "users' reports", "tests of hashicorp/aws", "none"}

// readTable reads the rows of the Markdown table: Type, Action, Field, Difference, Reason, Evidence, Cases.
func readTable(t *testing.T) []row {
	t.Helper()
	const headingLines, columns = 2, 7
	lines := strings.Split(strings.TrimSpace(string(readFile(t, tablePath))), "\n")
	var rows []row
	for _, line := range lines[headingLines:] {
		cells := strings.Split(strings.Trim(strings.ReplaceAll(line, "`", ""), "|"), "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if len(cells) != columns {
			t.Fatalf("%s: want %d cells in %s", tablePath, columns, line)
		}
		if reason, evidence := cells[4], cells[5]; reason == "" || !slices.Contains(kindsOfEvidence, evidence) {
			t.Fatalf("%s: want a reason, and one of %q as evidence, in %s", tablePath, kindsOfEvidence, line)
		}
		rows = append(rows, row{
			typeName: cells[0],
			action:   cells[1],
			field:    cells[2],
			kind:     differenceKind(cells[3]),
			steps:    strings.Split(cells[6], ", "),
		})
	}
	return rows
}

// A claim is one pattern of one row. Each must match something.
type claim struct {
	row     int
	pattern string
}

// claimsOn returns the claims that accept a difference.
func claimsOn(rows []row, c requestCase, step string, d difference) []claim {
	_, key, _ := strings.Cut(c.key(step), "/")
	var claims []claim
	for i, r := range rows {
		if r.typeName != c.typeName || r.kind != d.kind || !fits(r.action, d.action) || !fits(r.field, d.field) {
			continue
		}
		for _, pattern := range r.steps {
			if fits(pattern, key) {
				claims = append(claims, claim{i, pattern})
			}
		}
	}
	return claims
}

func fits(pattern, text string) bool {
	matches, _ := path.Match(pattern, text) // a bad pattern fails the test by matching nothing
	return matches
}
