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

// growth compares a case with the same at a tenth of its size.
type growth struct{ cpu, calls, mebibytes float64 }

func (f findings) growthOf(s scenario, test func(growth) verdict) verdict {
	small, large := f.result(s.tenth()).ours, f.result(s).ours
	if len(small) == 0 || len(large) == 0 {
		return verdict{}
	}
	return test(growth{
		cpu:       large.median(cpuSeconds) / small.median(cpuSeconds),
		calls:     large.median(callCount) / max(small.median(callCount), 1),
		mebibytes: large.median(providerMiB),
	})
}

func (f findings) grows(s scenario) verdict {
	const mostTimes, mostMiB = 11, 200
	return f.growthOf(s, func(g growth) verdict {
		measured := fmt.Sprintf("%.1fx CPU, %.1fx calls, %.0f MiB", g.cpu, g.calls, g.mebibytes)
		return verdict{measured, g.cpu <= mostTimes && g.calls <= mostTimes && g.mebibytes < mostMiB}
	})
}

func (f findings) growsInCPU(s scenario) verdict {
	return f.growthOf(s, func(g growth) verdict { return verdict{fmt.Sprintf("%.1fx", g.cpu), g.cpu <= 12} })
}

func (f findings) atMostCalls(s scenario, most float64) verdict {
	r := f.result(s)
	if len(r.ours) == 0 {
		return verdict{}
	}
	return verdict{r.cell(callCount, 0), r.ours.median(callCount) <= most}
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
		linear     = "at most 11x, under 200 MiB"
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
		{"Refresh of 100 groups, calls", "at most 20", f.atMostCalls(of(refresh, group, 100), 20)},
		{"Refresh of 100 groups, s", "6x faster", f.faster(of(refresh, group, 100), 6)},
		{"The same at 20 calls a second, s", "15x faster", f.faster(limitedRefresh, 15)},
		{"Refresh of 1,000 users, calls", "at most 200", f.atMostCalls(of(refresh, user, 1000), 200)},
		{"Refresh of 1,000 parameter groups, calls", "at most 1,100", f.atMostCalls(of(refresh, parameterGroup, 1000), 1100)},
		{"Cold plan beside hashicorp/aws, s", "at most 3% slower", f.faster(planBeside, 1/1.03)},
		{"Refresh of 100 groups beside it, s", "1.5x faster", f.faster(refreshBeside, 1.5)},
		{"Refresh of 1 group among 1,000 clusters, calls", "no more", f.judge(crowdedRefresh, func(r result) verdict {
			return verdict{r.cell(callCount, 0), r.ratio(callCount) >= 1}
		})},
		{"Create, 2 s transitions, s", "5x faster", f.faster(of(create, group, 1), 5)},
		{"Scale, 2 s transitions, s", "5x faster", f.faster(of(scale, group, 1), 5)},
		{"Destroy, 2 s transitions, s", "5x faster", f.faster(of(destroy, group, 1), 5)},
		{"End of a 10-minute transition noticed, s", "within 5", noticed},
		{"Ten such waits at once, calls", "under half of 570", polls},
		{"Plan, 1,000 groups against 100", linear, f.grows(of(plan, group, 1000))},
		{"Refresh, the same", linear, f.grows(of(refresh, group, 1000))},
		{"Import, the same", linear, f.grows(of(importing, group, 1000))},
		{"Create, the same", linear, f.grows(fleetWrites[0])},
		{"Update, the same", linear, f.grows(fleetWrites[1])},
		{"Destroy, the same", linear, f.grows(fleetWrites[2])},
		{"Update of 500 shards against 50, CPU", "at most 12x", f.growsInCPU(largeUpdates[0])},
		{"Update of 300 rule resources against 30, CPU", "at most 12x", f.growsInCPU(largeUpdates[1])},
		{"Update of 250 parameters against 25, CPU", "at most 12x", f.growsInCPU(largeUpdates[2])},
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
