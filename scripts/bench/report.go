package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

type samples []sample

// metric is one figure of a sample.
type metric func(sample) float64

func wallSeconds(s sample) float64 { return s.wall.Seconds() }
func cpuSeconds(s sample) float64  { return s.providerCPU.Seconds() }
func cliSeconds(s sample) float64  { return s.cliCPU.Seconds() }
func providerMiB(s sample) float64 { return s.providerPeak }
func peakMiB(s sample) float64     { return s.peak }
func callCount(s sample) float64   { return float64(s.calls) }

// median needs at least one sample.
func (all samples) median(figure metric) float64 {
	sorted := slices.SortedFunc(slices.Values(all), func(a, b sample) int { return cmp.Compare(figure(a), figure(b)) })
	return (figure(sorted[(len(all)-1)/2]) + figure(sorted[len(all)/2])) / 2
}

func (r result) ratio(figure metric) float64 { return r.theirs.median(figure) / r.ours.median(figure) }

func (r result) cell(figure metric, decimals int) string {
	if len(r.ours) == 0 {
		return "failed"
	}
	text := fmt.Sprintf("%.*f", decimals, r.ours.median(figure))
	if len(r.theirs) > 0 {
		text += fmt.Sprintf(" / %.*f", decimals, r.theirs.median(figure))
		if r.ours.median(figure) > 0 {
			text += fmt.Sprintf(" (%.1fx)", r.ratio(figure))
		}
	}
	return text
}

func printResults(w io.Writer, results []result) {
	if len(results) == 0 {
		return
	}
	rows := [][]string{{"Case", "Runs", "Wall time, s", "Provider CPU, s", "CLI CPU, s", "Provider memory, MiB", "Calls"}}
	skipped := map[string][]string{}
	for _, r := range results {
		rows = append(rows, []string{r.name(), fmt.Sprint(len(r.ours)), r.cell(wallSeconds, 2),
			r.cell(cpuSeconds, 2), r.cell(cliSeconds, 2), r.cell(providerMiB, 0), r.cell(callCount, 0)})
		if r.skip != "" {
			skipped[r.skip] = append(skipped[r.skip], r.name())
		}
	}
	fmt.Fprint(w, "Medians, as this provider / hashicorp/aws (ratio).\n\n")
	printTable(w, rows)
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		fmt.Fprintf(w, "hashicorp/aws was skipped (%s): %s.\n\n", reason, strings.Join(skipped[reason], ", "))
	}
}

// printTable writes Markdown that also lines up in a terminal. The first row is the heading.
func printTable(w io.Writer, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}
	var rule []string
	for _, width := range widths {
		rule = append(rule, strings.Repeat("-", width))
	}
	for _, row := range slices.Insert(rows, 1, rule) {
		for i, cell := range row {
			fmt.Fprintf(w, "| %-*s ", widths[i], cell)
		}
		fmt.Fprintln(w, "|")
	}
	fmt.Fprintln(w)
}
