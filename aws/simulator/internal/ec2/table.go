package ec2

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-elasticache/aws/simulator/doubt"
	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// table holds one kind of object twice: as it is, and as Describe shows it. Objects are values whose slices are
// replaced, never changed in place, so a copy is a snapshot.
type table[T any] struct {
	region         *cloud.Region
	notFound, noun string
	live, shown    map[string]T
}

func newTable[T any](region *cloud.Region, notFound, noun string) *table[T] {
	return &table[T]{region, notFound, noun, map[string]T{}, map[string]T{}}
}

func (t *table[T]) save(id string, object T) {
	t.live[id] = object
	t.later(func() { t.shown[id] = object })
}

// slowLags is how many lags a slow step takes to show.
const slowLags = 3

// saveSlowly stores an object that does not show as it is until slowLags have passed.
func (t *table[T]) saveSlowly(id string, object T) {
	t.live[id] = object
	t.region.Clock.After(slowLags*t.region.Transition/lagsPerTransition, func() {
		if current, exists := t.live[id]; exists {
			t.shown[id] = current
		}
	})
}

// showPassing has an object that was just saved show in a passing state first, if EC2 does so.
func (t *table[T]) showPassing(id string, passing T) {
	if t.region.Holds(doubt.NetworkPending) {
		t.later(func() { t.shown[id] = passing })
		t.saveSlowly(id, t.live[id])
	}
}

func (t *table[T]) remove(id string) {
	delete(t.live, id)
	t.later(func() { delete(t.shown, id) })
}

func (t *table[T]) later(show func()) {
	t.region.Clock.After(t.region.Transition/lagsPerTransition, show)
}

func (t *table[T]) showAll() { maps.Copy(t.shown, t.live) }

// get finds an object for a write.
func (t *table[T]) get(id string) (T, error) {
	object, exists := t.live[id]
	if _, shown := t.shown[id]; !shown || !exists {
		return object, t.absent(id)
	}
	return object, nil
}

func (t *table[T]) absent(id string) error {
	return api.Refuse(t.notFound, "The %s '%s' does not exist", t.noun, id)
}

// where returns the live objects that pass a test, in the order of their ids.
func (t *table[T]) where(keep func(T) bool) []T {
	return slices.DeleteFunc(inOrder(t.live), func(object T) bool { return !keep(object) })
}

func inOrder[T any](objects map[string]T) []T {
	list := make([]T, 0, len(objects))
	for _, id := range slices.Sorted(maps.Keys(objects)) {
		list = append(list, objects[id])
	}
	return list
}

type filter struct {
	Name   string   `required:"true"`
	Values []string `name:"Value" item:"-"`
}

// search is what every Describe call takes.
type search struct {
	Filters    []filter `name:"Filter" item:"-"`
	MaxResults *int
	NextToken  string
}

// facets holds, by filter name, the values of an object that the filter is matched against.
type facets map[string][]string

func (f facets) withTags(tags []tag) facets {
	f["tag-key"] = nil
	for _, t := range tags {
		f["tag:"+t.Key], f["tag-key"] = []string{t.Value}, append(f["tag-key"], t.Key)
	}
	return f
}

func yesNo(value bool) []string { return []string{strconv.FormatBool(value)} }

// describe returns a page of the shown objects with these ids, or of all of them.
func (t *table[T]) describe(ids []string, in search, facetsOf func(T) facets) ([]T, string, error) {
	if len(ids) == 0 {
		return page(inOrder(t.shown), in, facetsOf)
	}
	if in.MaxResults != nil {
		return nil, "", badCombination("The parameter MaxResults cannot be used with a list of ids")
	}
	named := map[string]T{}
	for _, id := range ids {
		if object, ok := t.shown[id]; ok {
			named[id] = object
		} else if t.region.Holds(doubt.AbsentIDRefused) {
			return nil, "", t.absent(id)
		}
	}
	return page(inOrder(named), in, facetsOf)
}

func page[T any](objects []T, in search, facetsOf func(T) facets) (found []T, nextToken string, err error) {
	var blank T
	for _, f := range in.Filters {
		if _, known := facetsOf(blank)[f.Name]; !known && !strings.HasPrefix(f.Name, "tag:") {
			return nil, "", invalid("The filter '%s' is invalid, or the simulator does not have it", f.Name)
		}
		matches := wildcards(f.Values).MatchString
		objects = slices.DeleteFunc(objects, func(object T) bool { return !slices.ContainsFunc(facetsOf(object)[f.Name], matches) })
	}
	start := 0
	if in.NextToken != "" {
		if start, err = strconv.Atoi(in.NextToken); err != nil || start < 0 {
			return nil, "", api.Refuse("InvalidPaginationToken", "The token '%s' is invalid", in.NextToken)
		}
	}
	objects = objects[min(start, len(objects)):]
	switch limit := in.MaxResults; {
	case limit == nil:
	case *limit < 5 || *limit > 1000:
		return nil, "", invalid("Value ( %d ) for parameter maxResults is invalid. Expecting a value from 5 to 1000.", *limit)
	case *limit < len(objects):
		return objects[:*limit], strconv.Itoa(start + *limit), nil
	}
	return objects, "", nil
}

// globToPattern works on quoted text, in which a backslash is doubled.
var globToPattern = strings.NewReplacer(`\\\*`, `\*`, `\\\?`, `\?`, `\\\\`, `\\`, `\\`, `\\`, `\*`, `.*`, `\?`, `.?`)

// wildcards matches any of the values, in which * and ? are wild unless a backslash precedes them.
func wildcards(values []string) *regexp.Regexp {
	patterns := make([]string, len(values))
	for i, value := range values {
		patterns[i] = globToPattern.Replace(regexp.QuoteMeta(strings.ToValidUTF8(value, "")))
	}
	return regexp.MustCompile(`(?s)^(?:` + strings.Join(patterns, "|") + `)$`)
}
