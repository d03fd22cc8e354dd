package resource

import (
	"cmp"
	"slices"
)

// Declaration is all that there is to say about one argument or attribute.
type Declaration struct {
	Name string
	// Doc is its text in the manual.
	Doc string
	// Deprecated, if set, is the warning for using it.
	Deprecated string
	Use        Use
	// Default goes with Defaulted. Left out, it is the type's zero value.
	Default any
	// Secret keeps it out of output, errors and private state. Its checks run in the plan, since
	// Terraform would quote the line that fails a validation.
	Secret bool
	// WriteOnly keeps it out of plans and state too.
	WriteOnly bool
	// Hidden marks one that is sent, but that AWS never shows, so that an import leaves it empty. A
	// Secret, CreateOnly or StateOnly argument need not say so.
	Hidden bool

	// Its shape, for a collection.

	// Ordered makes it a list. Otherwise it is a set.
	Ordered            bool
	MinItems, MaxItems int
	// Fields are the arguments of a block.
	Fields []Argument
	// AsAttribute lets blocks be written as `name = [...]`. An empty list is then a value of its own.
	AsAttribute bool
	// Single shows the one block of a data source's attribute as an object.
	Single bool

	// What it accepts. For a collection of strings, these are about each string.

	// OneOf are its keywords, which pass in any letter case.
	OneOf       []string
	Check       func(string) error
	CheckNumber func(int) error

	// Its spellings. Another spelling plans nothing, and state keeps the one that it has.

	// Standard gives the spelling that requests take, such as AnyCase. In returns that one.
	Standard func(string) string
	// SameText and SameBlocks compare values that have no one standard spelling.
	SameText   func(a, b string) bool
	SameBlocks func(a, b []Values) bool
	// AnyOrder says that the order of a list means nothing.
	AnyOrder bool

	// How it changes.

	Changes Timing
	// Except says when Changes does not hold, as a clause that follows "but", and Clients what they notice. Both are for the manual.
	Except, Clients string
	// IfRemoved says in the manual what removing it from the configuration does, where that does not follow from its Use.
	IfRemoved string
	// Because ends the sentence about a Replacement that starts with the name. It defaults to
	// "cannot be changed in place".
	Because string
	// Refers names the resource type whose id it holds. A replacement deletes nothing unless that object will
	// be there. If a plan replaces it, a value of a Replacement that is not known yet is taken to differ.
	Refers string
	// MayBeElsewhere says that the object may be in another account or region, and so is not looked for.
	MayBeElsewhere bool
	// Link marks a Replacement that only ties the object to another. Any value that is not known
	// yet is taken to differ, since the link would otherwise be missing after the apply.
	Link bool
	// IfEmptied is the warning for a Filled argument that loses its value, where users expect
	// that to undo it. It follows the name.
	IfEmptied string
	// DecidedBy lists the owners that decide it for an object of theirs.
	DecidedBy []Owner
	// EditedWithOwner marks one that modules set on the owner and its members from one variable. The plan of
	// a member cannot see the owner's, so an edit there gives a warning, where it would otherwise be refused.
	EditedWithOwner bool
	// UnknownAfter lists what may change a value that is not configured.
	UnknownAfter []Cause
	// LearntLater marks a read-only value that the update of another resource may change, which this one's plan cannot
	// see. An update stores it as planned, unless it was unknown, and the next refresh brings the news.
	LearntLater bool
}

// Use says who gives a value.
type Use int

const (
	// Optional may be left out, which means none.
	Optional Use = iota
	Required
	// Defaulted may be left out, which means its Default.
	Defaulted
	// Filled may be left out or empty. AWS then picks a value, and keeps it.
	Filled
	// ReadOnly is only ever given by AWS.
	ReadOnly
)

// Timing says how an edit takes effect. Every argument of a resource must have one.
type Timing string

const (
	// Now is in place, during the apply.
	Now Timing = "now"
	// Window is in place, at the maintenance window unless the edit asks to be applied immediately.
	Window Timing = "window"
	// Replacement makes the object anew.
	Replacement Timing = "replacement"
	// CreateOnly is an input of the create that AWS never returns. Adding or dropping it only changes
	// state, and going from one value to another makes the object anew.
	CreateOnly Timing = "create only"
	// StateOnly steers the provider, and is never sent.
	StateOnly Timing = "state"
	// Never is set at creation, and not worth a replacement. An edit only gives a warning.
	Never Timing = "never"
)

// Owner is a kind of object that decides some arguments of its members, as messages name it.
type Owner string

// Value is the Go form of an argument.
type Value interface {
	string | bool | int | float64 | []string | map[string]string | []Values
}

// Arg is a Declaration with the type of its value, so that the compiler checks each use.
type Arg[T Value] Declaration

// The types of argument.
type (
	String  = Arg[string]
	Bool    = Arg[bool]
	Int     = Arg[int]
	Float   = Arg[float64]
	Strings = Arg[[]string]
	Map     = Arg[map[string]string]
	Blocks  = Arg[[]Values]
)

// Argument is an Arg of any type. Two with one name stand for the same value.
type Argument interface {
	Cause
	Spec() Spec
}

// Spec is an Argument laid open, for code that handles every type alike.
type Spec struct {
	*Declaration
	kind kind
}

// Spec implements Argument.
func (a *Arg[T]) Spec() Spec { return Spec{(*Declaration)(a), kindOf[T]()} }

// Spec implements Argument.
func (s Spec) Spec() Spec { return s }

// Arguments are the arguments and attributes of one type.
type Arguments []Argument

// Declare adds an argument to one type or more, and returns it for rules to refer to.
func Declare[A Argument](argument A, types ...*Arguments) A {
	for _, arguments := range types {
		*arguments = append(*arguments, argument)
	}
	return argument
}

// Specs returns them sorted by name.
func (arguments Arguments) Specs() []Spec {
	specs := make([]Spec, len(arguments))
	for i, argument := range arguments {
		specs[i] = argument.Spec()
	}
	slices.SortFunc(specs, func(a, b Spec) int { return cmp.Compare(a.Name, b.Name) })
	return specs
}

// Where returns those that pass a test.
func (arguments Arguments) Where(passes func(Spec) bool) Arguments {
	return slices.DeleteFunc(slices.Clone(arguments), func(argument Argument) bool { return !passes(argument.Spec()) })
}

// Names returns their names, in order.
func (arguments Arguments) Names() []string {
	names := make([]string, len(arguments))
	for i, argument := range arguments {
		names[i] = argument.Spec().Name
	}
	return names
}

// Cause is something that a plan may hold: an Argument that changes, or an Effect.
type Cause interface{ isIn(*Plan) bool }

func (a *Arg[T]) isIn(p *Plan) bool { return p.Changes(a) }
func (s Spec) isIn(p *Plan) bool    { return p.Changes(s) }

// Effect is a result of an update that a type's own rules foresee, with Plan.Expect.
type Effect string

func (e Effect) isIn(p *Plan) bool { return p.effects[e] }

// StaysIfRemoved reports whether AWS is left alone when the argument leaves the configuration.
func (s Spec) StaysIfRemoved() bool {
	isLeftAlone := s.Use == Filled || s.Changes == CreateOnly
	return isLeftAlone && s.IfRemoved == ""
}

// holdsSecret looks into blocks too.
func (s Spec) holdsSecret() bool {
	return s.Secret || slices.ContainsFunc(s.Fields, func(field Argument) bool { return field.Spec().holdsSecret() })
}
