package attr

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
)

// Change is one resource on its way from Old to New.
//
// While planning, New is the configuration with stored values in place of
// computed ones: schema defaults and suppressed diffs are not in it yet. While
// applying, New is the plan. Config then ignores ignore_changes, so an update
// takes values from New, and from Config only what is write-only.
type Change struct{ Old, New, Config Object }

type rawValues interface {
	GetRawState() cty.Value
	GetRawPlan() cty.Value
	GetRawConfig() cty.Value
}

// ChangeOf reads a *schema.ResourceDiff or a *schema.ResourceData.
func ChangeOf(d rawValues) Change {
	return Change{Old: Of(d.GetRawState()), New: Of(d.GetRawPlan()), Config: Of(d.GetRawConfig())}
}

// Creating reports whether there is no earlier state.
func (c Change) Creating() bool { return !c.Old.Exists() }

// Changes reports whether any of the attributes changes or is unknown.
func (c Change) Changes(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		return !Equivalent(c.Old.Value(key), c.New.Value(key))
	})
}

// Sets reports whether the attribute changes to a known value.
func (c Change) Sets(key string) bool { return c.New.Known(key) && c.Changes(key) }

// Touches reports whether a plan-time rule about the arguments should run: all
// are known, and the resource is new or one of them changes.
func (c Change) Touches(keys ...string) bool {
	return c.Config.Known(keys...) && (c.Creating() || c.Changes(keys...))
}

// IsZero reports whether a value is null, false, 0 or empty.
func IsZero(v cty.Value) bool {
	switch {
	case !v.IsKnown():
		return false
	case v.IsNull():
		return true
	case v.Type() == cty.String:
		return v.AsString() == ""
	case v.Type() == cty.Bool:
		return v.False()
	case v.Type() == cty.Number:
		return v.AsBigFloat().Sign() == 0
	}
	return v.Type().IsCollectionType() && v.LengthInt() == 0
}

// Equivalent reports whether two values are known and equal, taking null and
// zero as the same at every depth.
func Equivalent(a, b cty.Value) bool {
	return a.IsWhollyKnown() && b.IsWhollyKnown() && Fingerprint(a) == Fingerprint(b)
}

// Fingerprint renders a value so that equivalent ones give the same text.
func Fingerprint(v cty.Value) string {
	ty := v.Type()
	switch {
	case IsZero(v):
		return ""
	case !v.IsKnown():
		return "?"
	case ty == cty.String:
		return strconv.Quote(v.AsString())
	case ty == cty.Bool:
		return "true"
	case ty == cty.Number:
		return v.AsBigFloat().Text('g', 20)
	}
	var parts []string
	for it := v.ElementIterator(); it.Next(); {
		key, element := it.Element()
		part := Fingerprint(element)
		if ty.IsObjectType() && part == "" || ty.IsMapType() && element.IsNull() {
			continue
		}
		if ty.IsObjectType() || ty.IsMapType() {
			part = strconv.Quote(key.AsString()) + "=" + part
		}
		parts = append(parts, part)
	}
	if ty.IsSetType() {
		slices.Sort(parts)
	}
	return "(" + strings.Join(parts, ",") + ")"
}
