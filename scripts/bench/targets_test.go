package main

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func taking(seconds ...int) (all samples) {
	for _, s := range seconds {
		all = append(all, sample{wall: time.Duration(s) * time.Second})
	}
	return all
}

func TestTargetsAreJudgedOnMedians(t *testing.T) {
	var table strings.Builder
	printTargets(&table, findings{ourBytes: 45e6, results: []result{
		{benchCase{scenario: of(plan, group, 1)}, taking(1, 90, 2), taking(30, 31, 1)},
		{benchCase{scenario: of(validate, group, 1)}, taking(1, 3), taking(29)},
		{benchCase{scenario: of(create, group, 1)}, taking(1), nil},
	}})
	for _, row := range []string{
		`Cold plan, 1 group.*2\.00 / 30\.00 \(15\.0x\) *\| met`,
		`Cold validate, 1 group.*\(14\.5x\) *\| MISSED`,
		`Binary.*MISSED`,
		`Create.*not run`,
	} {
		if !regexp.MustCompile(row).MatchString(table.String()) {
			t.Errorf("no row matches %s in:\n%s", row, &table)
		}
	}
}
