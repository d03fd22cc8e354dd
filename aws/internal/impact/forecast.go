package impact

import (
	"maps"
	"slices"
)

// Forecast holds the steps of an update, in order.
type Forecast []Step

// Steps is the value of change_steps.
func (f Forecast) Steps() []string {
	var lines []string
	for _, step := range f {
		lines = append(lines, step.String())
	}
	return lines
}

// Impacts is the value of change_impacts, the gravest first.
func (f Forecast) Impacts() []string {
	var all []Word
	for _, step := range f {
		all = append(all, step.Impacts...)
	}
	return asText(gravestFirst(all))
}

// Warnings has a line for each step that clients may notice.
func (f Forecast) Warnings() []string {
	var lines []string
	for _, step := range f {
		isNotable := len(step.Impacts) > 0 || len(step.Notices) > 0
		if isNotable && !slices.Contains(lines, step.Explained()) {
			lines = append(lines, step.Explained())
		}
	}
	return lines
}

// Allowance is what an apply may still do.
type Allowance struct {
	Impacts []string       `json:",omitempty"`
	Losses  map[string]int `json:",omitempty"`
}

// Allowance is what a reviewer of the forecast has agreed to.
func (f Forecast) Allowance() Allowance {
	allowance := Allowance{Impacts: f.Impacts(), Losses: map[string]int{}}
	for _, step := range f {
		for what, count := range step.Losses {
			allowance.Losses[what] += count
		}
	}
	return allowance
}

// Spend notes a step that was taken. Its losses are not allowed a second time.
func (a Allowance) Spend(step Step) {
	for what, count := range step.Losses {
		if left, isAllowed := a.Losses[what]; isAllowed {
			a.Losses[what] = max(left-count, 0)
		}
	}
}

// Beyond returns the steps that bring another impact, or share in a loss that is larger than allowed.
func (f Forecast) Beyond(allowed Allowance) Forecast {
	needed := f.Allowance()
	isNew := func(word string) bool { return !slices.Contains(allowed.Impacts, word) }
	isLarger := func(what string) bool { return needed.Losses[what] > allowed.Losses[what] }
	return slices.DeleteFunc(slices.Clone(f), func(step Step) bool {
		addsImpact := slices.ContainsFunc(asText(step.Impacts), isNew)
		takesMore := slices.ContainsFunc(slices.Collect(maps.Keys(step.Losses)), isLarger)
		return !addsImpact && !takesMore
	})
}
