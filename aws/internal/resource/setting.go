package resource

import (
	"context"
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/impact"
	"terraform-provider-elasticache/aws/internal/sentence"
)

// Setting is a plain argument: one field of a request sets it, and one field of a reply shows it.
// Live is the object as AWS shows it.
type Setting[T Value, Live, Request any] struct {
	Arg[T]
	Read func(Live) T
	Send func(*Request, T)
	// Judge, if set, adds the impacts of a change to its step.
	Judge func(step *impact.Step, from, to T)
}

// setting is a Setting of any type.
type setting[Live, Request any] interface {
	Argument
	read(Live) cty.Value
	send(*Request, cty.Value)
	describe(from, to cty.Value) impact.Step
	isJudged() bool
}

//nolint:unused // the linter does not see a generic type implement the interface setting
func (s *Setting[T, Live, Request]) read(live Live) cty.Value { return encode(s.Spec(), s.Read(live)) }

//nolint:unused // the linter does not see a generic type implement the interface setting
func (s *Setting[T, Live, Request]) send(request *Request, value cty.Value) {
	s.Send(request, decode[T](s.Spec().standard(value)))
}

//nolint:unused // as above
func (s *Setting[T, Live, Request]) describe(from, to cty.Value) impact.Step {
	step := impact.Step{Does: "change " + s.Name}
	if s.Judge != nil {
		s.Judge(&step, decode[T](s.Spec().standard(from)), decode[T](s.Spec().standard(to)))
	}
	return step
}

//nolint:unused // as above
func (s *Setting[T, Live, Request]) isJudged() bool { return s.Judge != nil }

// Settings are some of a type's settings, each with a value that it is to have.
type Settings[Live, Request any] struct {
	settings []setting[Live, Request]
	values   Values
}

// SettingsOf finds the settings among a type's arguments.
func SettingsOf[Live, Request any](arguments Arguments) Settings[Live, Request] {
	var found Settings[Live, Request]
	for _, argument := range arguments {
		if s, ok := argument.(setting[Live, Request]); ok {
			found.settings = append(found.settings, s)
		}
	}
	return found
}

// Store puts each setting's live value in state.
func (all Settings[Live, Request]) Store(d *Data, live Live) {
	for _, s := range all.settings {
		d.Store(Field{s.Spec().Name, s.read(live)})
	}
}

func (all Settings[Live, Request]) where(passes func(setting[Live, Request]) bool) Settings[Live, Request] {
	all.settings = slices.DeleteFunc(slices.Clone(all.settings), func(s setting[Live, Request]) bool { return !passes(s) })
	return all
}

// Wanted returns those to which the plan gives a new value. The others are neither sent nor waited
// for. A create leaves out a default, which is AWS's own.
func (all Settings[Live, Request]) Wanted(c Change) Settings[Live, Request] {
	all.values = c.New
	return all.where(func(s setting[Live, Request]) bool {
		isDefault := s.Spec().Use == Defaulted && s.Spec().Default == nil && !c.New.NonZero(s)
		return c.wants(s) && !(c.Creating() && isDefault)
	})
}

// With returns the same settings and one more, with a value that the plan leaves open.
func (all Settings[Live, Request]) With(s setting[Live, Request], field Field) Settings[Live, Request] {
	all = all.where(func(other setting[Live, Request]) bool { return other.Spec().Name != field.name })
	all.settings, all.values = append(all.settings, s), all.values.clone()
	all.values.byName[field.name] = field.value
	return all
}

// Unmet returns those whose value the object does not have.
func (all Settings[Live, Request]) Unmet(live Live) Settings[Live, Request] {
	return all.where(func(s setting[Live, Request]) bool { return !s.Spec().Same(s.read(live), all.values.get(s.Spec())) })
}

// Each returns them one by one, in the order of their declarations, for a call that takes only one.
func (all Settings[Live, Request]) Each() []Settings[Live, Request] {
	each := make([]Settings[Live, Request], len(all.settings))
	for i := range all.settings {
		each[i] = Settings[Live, Request]{all.settings[i : i+1], all.values}
	}
	return each
}

// Judged returns those whose change can have an impact.
func (all Settings[Live, Request]) Judged() (judged Arguments) {
	for _, s := range all.settings {
		if s.isJudged() {
			judged = append(judged, s)
		}
	}
	return judged
}

// ValuesOf gives them as an object shows them.
func (all Settings[Live, Request]) ValuesOf(live Live) Values {
	values := Block()
	for _, s := range all.settings {
		values.byName[s.Spec().Name] = s.read(live)
	}
	return values
}

// Describe gives a step for each that has another value in state, or in what ValuesOf gives.
func (all Settings[Live, Request]) Describe(from Values) (forecast impact.Forecast) {
	for _, s := range all.settings {
		before, after := from.get(s.Spec()), all.values.get(s.Spec())
		if !s.Spec().Same(before, after) {
			forecast = append(forecast, s.describe(before, after))
		}
	}
	return forecast
}

// Fill puts their values in a request.
func (all Settings[Live, Request]) Fill(request *Request) {
	for _, s := range all.settings {
		s.send(request, all.values.get(s.Spec()))
	}
}

// Sender makes a request about a live object, and has fill add what is to change.
type Sender[Live, Request any] func(ctx context.Context, live Live, fill func(*Request)) error

// StepTo is the one call that gives them the values that they have in a plan.
func (all Settings[Live, Request]) StepTo(values Values, send Sender[Live, Request]) converge.Step[Live] {
	all.values = values
	return converge.Step[Live]{
		Name:  "setting " + all.String(),
		Send:  func(ctx context.Context, live Live) error { return send(ctx, live, all.Fill) },
		Shows: func(live Live) bool { return all.Unmet(live).None() },
	}
}

// None reports whether there are none.
func (all Settings[Live, Request]) None() bool { return len(all.settings) == 0 }

// String lists their names.
func (all Settings[Live, Request]) String() string {
	names := make([]string, len(all.settings))
	for i, s := range all.settings {
		names[i] = s.Spec().Name
	}
	return sentence.List(names)
}
