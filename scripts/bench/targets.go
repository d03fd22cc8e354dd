package main

import (
	"fmt"
	"io"
	"slices"
)

// findings is all that a run measured.
type findings struct {
	results              []result
	longWaits            *longWaits
	ourBytes, theirBytes int64
}

// verdict is how a target fared. The zero verdict means that its cases were not run.
type verdict struct {
	measured string
	met      bool
}

// judge gives a verdict on a case for which both providers have samples.
func (f findings) judge(s scenario, test func(result) verdict) verdict {
	if r := f.result(s); len(r.ours) > 0 && len(r.theirs) > 0 {
		return test(r)
	}
	return verdict{}
}

func (f findings) result(s scenario) result {
	if i := slices.IndexFunc(f.results, func(r result) bool { return r.scenario == s }); i >= 0 {
		return f.results[i]
	}
	return result{}
}

func (f findings) faster(s scenario, times float64) verdict {
	return f.judge(s, func(r result) verdict { return verdict{r.cell(wallSeconds, 2), r.ratio(wallSeconds) >= times} })
}

func (f findings) smaller(s scenario, times float64) verdict {
	return f.judge(s, func(r result) verdict { return verdict{r.cell(peakMiB, 0), r.ratio(peakMiB) >= times} })
}

// grows compares a thousand groups with a hundred.
func (f findings) grows(o *operation) verdict {
	const mostTimes, mostMiB = 11, 200
	small, large := f.result(of(o, group, 100)).ours, f.result(of(o, group, 1000)).ours
	if len(small) == 0 || len(large) == 0 {
		return verdict{}
	}
	cpu, calls := large.median(cpuSeconds)/small.median(cpuSeconds), large.median(callCount)/max(small.median(callCount), 1)
	memory := large.median(providerMiB)
	return verdict{fmt.Sprintf("%.1fx CPU, %.1fx calls, %.0f MiB", cpu, calls, memory), cpu <= mostTimes && calls <= mostTimes && memory < mostMiB}
}

type target struct {
	work, goal string
	verdict
}

func (f findings) targets() []target {
	const (
		megabyte = 1e6
		// theirPolls is ten waits of a poll every 10 s, after a sleep of 30 s.
		theirPolls = 570
		linear     = "at most 11x the provider's time and calls, under 200 MiB"
	)
	binary := verdict{fmt.Sprintf("%.1f", float64(f.ourBytes)/megabyte), f.ourBytes < 45*megabyte}
	if f.theirBytes > 0 {
		binary.measured += fmt.Sprintf(" / %.0f", float64(f.theirBytes)/megabyte)
	}
	var noticed, polls verdict
	if w := f.longWaits; w != nil {
		noticed = verdict{fmt.Sprintf("%.1f", w.lateSeconds), w.lateSeconds <= 5}
		polls = verdict{fmt.Sprintf("%.0f", w.calls), w.calls < theirPolls/2}
	}
	return []target{
		{"Cold validate, 1 group, s", "15x faster", f.faster(of(validate, group, 1), 15)},
		{"Cold plan, 1 group, s", "15x faster", f.faster(of(plan, group, 1), 15)},
		{"Cold validate, largest process, MiB", "a fifth", f.smaller(of(validate, group, 1), 5)},
		{"Cold plan, largest process, MiB", "a fifth", f.smaller(of(plan, group, 1), 5)},
		{"Binary, MB", "under 45", binary},
		{"Refresh of 100 groups, calls", "at most 1.3 a group", f.judge(of(refresh, group, 100), func(r result) verdict {
			return verdict{r.cell(callCount, 0), r.ours.median(callCount) <= 130}
		})},
		{"Refresh of 100 groups, s", "5x faster", f.faster(of(refresh, group, 100), 5)},
		{"The same at 20 calls a second, s", "3x faster", f.faster(limitedRefresh, 3)},
		{"Refresh of 1 group among 1,000 clusters, calls", "no more", f.judge(crowdedRefresh, func(r result) verdict {
			return verdict{r.cell(callCount, 0), r.ratio(callCount) >= 1}
		})},
		{"Create, 2 s transitions, s", "5x faster", f.faster(of(create, group, 1), 5)},
		{"Scale, 2 s transitions, s", "5x faster", f.faster(of(scale, group, 1), 5)},
		{"Destroy, 2 s transitions, s", "5x faster", f.faster(of(destroy, group, 1), 5)},
		{"End of a 10-minute transition noticed, s", "within 5", noticed},
		{"Ten such waits at once, calls", "under half of 570", polls},
		{"Plan, 1,000 groups against 100", linear, f.grows(plan)},
		{"Refresh, 1,000 groups against 100", linear, f.grows(refresh)},
		{"Import, 1,000 groups against 100", linear, f.grows(importing)},
	}
}

func printTargets(w io.Writer, f findings) {
	rows := [][]string{{"Work", "Target", "Measured", "Result"}}
	for _, t := range f.targets() {
		outcome := "MISSED"
		switch {
		case t.measured == "":
			outcome = "not run"
		case t.met:
			outcome = "met"
		}
		rows = append(rows, []string{t.work, t.goal, t.measured, outcome})
	}
	printTable(w, rows)
}
