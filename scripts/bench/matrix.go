package main

import (
	"fmt"
	"slices"
	"time"
)

const (
	latency    = 50 * time.Millisecond
	transition = 2 * time.Second
	rateLimit  = 20
	// cliParallelism is how many resources the CLI works on at once by default.
	cliParallelism = 10
)

// scenario is what a case measures.
type scenario struct {
	operation *operation
	workload  *workload
	size      int
	// limited throttles the simulator at rateLimit calls a second.
	limited bool
	// crowd is how many clusters of other stacks the region holds.
	crowd int
	// instant has every change take no time, since a thousand of them would otherwise take an hour.
	instant bool
	// beside has this provider share the stack with hashicorp/aws.
	beside bool
}

func (s scenario) name() string {
	name := fmt.Sprintf("%s/%s/%d", s.operation.name, s.workload.name, s.size)
	if s.limited {
		name += "/limited"
	}
	if s.crowd > 0 {
		name += "/crowded"
	}
	if s.instant {
		name += "/instant"
	}
	if s.beside {
		name += "/beside"
	}
	return name
}

// sleepy tells whether hashicorp/aws spends most of the case asleep.
func (s scenario) sleepy() bool { return s.operation.writes && s.workload.sleepy }

func of(o *operation, w *workload, size int) scenario {
	return scenario{operation: o, workload: w, size: size}
}

func instantly(o *operation, w *workload, size int) scenario {
	return scenario{operation: o, workload: w, size: size, instant: true}
}

// These cases are compared with the same at a tenth of their size.
var (
	fleetWrites  = []scenario{instantly(create, group, 1000), instantly(update, group, 1000), instantly(destroy, group, 1000)}
	largeUpdates = []scenario{instantly(update, shards, 500), instantly(update, rules, 300), instantly(update, values, 250)}
)

func (s scenario) tenth() scenario {
	s.size /= 10
	return s
}

var (
	planBeside     = scenario{operation: plan, workload: group, size: 1, beside: true}
	refreshBeside  = scenario{operation: refresh, workload: group, size: 100, beside: true}
	limitedRefresh = scenario{operation: refresh, workload: group, size: 100, limited: true}
	crowdedRefresh = scenario{operation: refresh, workload: group, size: 1, crowd: 1000}
)

type benchCase struct {
	scenario
	runs int
	// skip is the reason to leave hashicorp/aws out, if there is one.
	skip string
}

// matrix lists the cases: those of the targets, and then either a cross-section or every combination.
func matrix(exhaustive bool) []benchCase {
	var cases []benchCase
	add := func(runs int, scenarios ...scenario) {
		for _, s := range scenarios {
			if !slices.ContainsFunc(cases, func(c benchCase) bool { return c.scenario == s }) {
				cases = append(cases, benchCase{s, runs, reasonToSkip(s, exhaustive)})
			}
		}
	}
	add(5, of(validate, group, 1), of(plan, group, 1), planBeside)
	add(3, of(refresh, group, 100), limitedRefresh, refreshBeside)
	add(1, of(create, group, 1), of(scale, group, 1), of(destroy, group, 1), of(plan, group, 100), of(plan, group, 1000))
	for _, large := range slices.Concat(fleetWrites, largeUpdates) {
		add(1, large, large.tenth())
	}
	add(1, of(resize, group, 1), crowdedRefresh, of(importing, group, 100), of(importing, group, 1000))
	for _, w := range workloads {
		for _, o := range operations {
			if exhaustive {
				for _, size := range []int{1, 10, 100, 1000} {
					add(3, of(o, w, size))
					if o.makesCalls() {
						add(3, scenario{operation: o, workload: w, size: size, limited: true})
					}
				}
			} else if o.writes {
				add(1, of(o, w, 10))
			}
		}
		add(1, of(refresh, w, 100), of(refresh, w, 1000))
	}
	slices.SortFunc(cases, func(a, b benchCase) int { return slices.Compare(a.rank(), b.rank()) })
	return cases
}

// rank orders the report by type, operation and size.
func (s scenario) rank() []int {
	order := append(slices.Clone(operations), scale, resize)
	return []int{slices.Index(append(slices.Clone(workloads), shards, rules, values), s.workload), slices.Index(order, s.operation), s.size, len(s.name())}
}

func reasonToSkip(s scenario, exhaustive bool) string {
	switch {
	case s.instant:
		return "the case compares this provider with itself"
	case s.sleepy() && s.size > cliParallelism:
		return "it would sleep 30 s or more for every ten resources"
	case s.size >= 1000 && !exhaustive:
		return "a thousand resources take it too long for the short run; -all includes them"
	}
	return ""
}
