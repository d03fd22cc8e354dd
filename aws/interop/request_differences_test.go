package interop

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A difference is one way in which this provider's behaviour departs from that of hashicorp/aws.
type difference struct {
	kind differenceKind
	// For a whole request, field lists its fields. For a whole step, both list all that this provider sent.
	action, field string
	theirs, ours  string
}

type differenceKind string

const (
	fieldAdded     differenceKind = "field added"
	fieldLeftOut   differenceKind = "field left out"
	otherValue     differenceKind = "other value"
	requestAdded   differenceKind = "request added"
	requestLeftOut differenceKind = "request left out"
	otherOrder     differenceKind = "other order"
	// The outcomes differ, so the requests are not compared.
	updatesNotReplaces differenceKind = "not replaced"
	succeedsNotFails   differenceKind = "does not fail"
	replacesHere       differenceKind = "replaced"
	failsHere          differenceKind = "fails"
)

func (d difference) String() string {
	return fmt.Sprintf("%s | %s | %s | theirs: %s | ours: %s", d.action, d.field, d.kind, cmp.Or(d.theirs, "-"), cmp.Or(d.ours, "-"))
}

// A comparison is the result for one step.
type comparison struct {
	differences []difference
	// same holds the requests that both providers sent alike.
	same []request
	// paired counts the requests that were compared field by field.
	paired int
}

func compare(theirs, ours behaviour) comparison {
	var c comparison
	if kind, differs := compareOutcomes(theirs.outcome, ours.outcome); differs {
		return comparison{differences: []difference{ofWholeStep(kind, theirs, ours)}}
	}
	partners := pair(theirs.requests, ours.requests)
	var order []int
	for i, sent := range theirs.requests {
		j, paired := partners[i]
		if !paired {
			c.differences = append(c.differences, sent.unpaired(requestLeftOut))
			continue
		}
		order = append(order, j)
		found := compareFields(sent, ours.requests[j])
		c.differences = append(c.differences, found...)
		if len(found) == 0 {
			c.same = append(c.same, sent)
		}
	}
	c.paired = len(order)
	for j, sent := range ours.requests {
		if !slices.Contains(order, j) {
			c.differences = append(c.differences, sent.unpaired(requestAdded))
		}
	}
	if !slices.IsSorted(order) {
		c.differences = append(c.differences, ofWholeStep(otherOrder, theirs, ours))
	}
	return c
}

// compareOutcomes counts a failure here even if hashicorp/aws fails too, since such a case compares nothing.
func compareOutcomes(theirs, ours outcome) (kind differenceKind, differs bool) {
	switch {
	case ours == fails:
		return failsHere, true
	case ours == theirs:
		return "", false
	case ours == replaces:
		return replacesHere, true
	case theirs == replaces:
		return updatesNotReplaces, true
	}
	return succeedsNotFails, true
}

// pair matches requests of one action, the most alike first. It returns the index in ours by the index in theirs.
func pair(theirs, ours []request) map[int]int {
	type candidate struct{ i, j, distance int }
	var candidates []candidate
	for i, a := range theirs {
		for j, b := range ours {
			if a.action == b.action {
				candidates = append(candidates, candidate{i, j, len(compareFields(a, b))})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	partners := map[int]int{}
	taken := map[int]bool{}
	for _, c := range candidates {
		if _, paired := partners[c.i]; !paired && !taken[c.j] {
			partners[c.i] = c.j
			taken[c.j] = true
		}
	}
	return partners
}

func compareFields(theirs, ours request) []difference {
	both := maps.Clone(theirs.fields)
	maps.Copy(both, ours.fields)
	var found []difference
	for _, name := range slices.Sorted(maps.Keys(both)) {
		there, sentThere := theirs.fields[name]
		here, sentHere := ours.fields[name]
		d := difference{action: theirs.action, field: withoutIndexes(name)}
		switch {
		case !sentHere:
			d.kind, d.theirs = fieldLeftOut, quoted(there)
		case !sentThere:
			d.kind, d.ours = fieldAdded, quoted(here)
		case here != there:
			d.kind, d.theirs, d.ours = otherValue, quoted(there), quoted(here)
		default:
			continue
		}
		found = append(found, d)
	}
	return found
}

func (r request) unpaired(kind differenceKind) difference {
	d := difference{kind: kind, action: r.action, field: fieldNames(r)}
	if kind == requestAdded {
		d.ours = fieldsText(r.fields)
	} else {
		d.theirs = fieldsText(r.fields)
	}
	return d
}

var index = regexp.MustCompile(`\.\d+\b`)

func withoutIndexes(name string) string { return index.ReplaceAllString(name, ".N") }

// fieldNames lists the top-level fields that the requests have.
func fieldNames(requests ...request) string {
	names := map[string]bool{}
	for _, r := range requests {
		for name := range r.fields {
			top, _, _ := strings.Cut(name, ".")
			names[top] = true
		}
	}
	delete(names, regionField)
	return strings.Join(slices.Sorted(maps.Keys(names)), " ")
}

func ofWholeStep(kind differenceKind, theirs, ours behaviour) difference {
	var actions []string
	for _, sent := range ours.requests {
		actions = append(actions, sent.action)
	}
	return difference{
		kind:   kind,
		action: strings.Join(actions, " "),
		field:  fieldNames(ours.requests...),
		theirs: fmt.Sprint(theirs.requests),
		ours:   fmt.Sprint(ours.requests),
	}
}
