package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/impact"
)

// Data is the object that an operation works on. Its state starts as New, and what a read stores is
// laid over that.
type Data struct {
	Change
	// Client is for the object's region.
	Client *conn.Client
	// Succession is set for a delete that is part of a replacement.
	Succession *Succession
	// Afterwards may be set by a create, to run once nothing more can fail it.
	Afterwards func(ctx context.Context)

	meta     *Meta
	typeName string
	specs    []Spec
	state    Values
	warnings []string
	// ifFailed holds what state gets in place of the old values, should the update fail.
	ifFailed  map[string]cty.Value
	rewritten []string
	// allowance is what the plan of an update showed, less what has been done of it.
	allowance impact.Allowance

	mode mode
	// untagged marks a create that is tried again without tags.
	untagged bool
}

// mode says what New is, and so how much of its form state must keep.
type mode int

const (
	applying mode = iota
	refreshing
	// importing also covers the refresh that completes an import.
	importing
	// lookingUp is for a data source.
	lookingUp
	// inspecting is for the checks of a Succession.
	inspecting
)

func (t *Type) newData(meta *Meta, change Change) *Data {
	d := &Data{
		Change:   change,
		meta:     meta,
		typeName: t.name,
		specs:    t.specs,
		state:    change.New.clone(),
		ifFailed: map[string]cty.Value{},
	}
	if !change.Config.Exists() {
		d.mode = refreshing
	}
	if d.Creating() {
		d.SetID("") // even a configured one: there is no object yet
	}
	return d
}

// ID is the object's id, or "" while there is no object.
func (d *Data) ID() string { return ID.AsWritten(d.state) }

// SetID says that the object exists, or may.
func (d *Data) SetID(id string) { d.state.byName[ID.Name] = cty.StringVal(id) }

// ARN is the object's ARN, or "" before it has been read.
func (d *Data) ARN() string { return storedARN.In(d.state) }

// State is what would be stored now.
func (d *Data) State() Values { return d.state }

// Imported reports whether this is an import, or the read that completes one.
func (d *Data) Imported() bool { return d.mode == importing }

// Store puts values in state, as in d.Store(port.Is(6379)). One that means the same as it did keeps
// its spelling. A data source skips those that it does not declare, so that it can share a
// resource's flattener.
func (d *Data) Store(fields ...Field) {
	for _, field := range fields {
		i, declared := slices.BinarySearchFunc(d.specs, field.name, func(s Spec, name string) int { return cmp.Compare(s.Name, name) })
		switch {
		case field.name == "": // not shown
		case declared:
			d.put(d.specs[i], field.value)
		case d.mode != lookingUp:
			panic(fmt.Sprintf("%s does not declare %s", d.typeName, field.name)) // a mistake in the code, which any test of it shows
		}
	}
}

func (d *Data) put(s Spec, value cty.Value) {
	value, earlier := s.conform(value), d.New.get(s)
	if !earlier.IsNull() || !d.showsZero(s) {
		value = s.respell(value, earlier)
	}
	if value.IsNull() && s.isBlock() {
		value = s.collect(nil)
	}
	d.state.byName[s.Name] = value
}

// showsZero reports whether a zero value from AWS takes the place of a null. Where it does not,
// Terraform would see a change in what means the same.
func (d *Data) showsZero(s Spec) bool {
	switch {
	case d.mode == applying:
		return false
	case d.mode == lookingUp:
		return true
	case s.Use == Optional:
		return false
	}
	return d.mode == importing || s.kind != stringKind
}

// isBlock reports whether Terraform sees nested blocks, which are empty and never null.
func (s Spec) isBlock() bool { return s.kind == blocksKind && s.Use != ReadOnly && !s.AsAttribute }

// Commit notes that the planned values of arguments have taken effect. If the update then fails,
// state gets them, and the old values of all else that Read cannot see.
func (d *Data) Commit(arguments ...Argument) {
	for _, a := range arguments {
		if d.New.Known(a) {
			d.ifFailed[a.Spec().Name] = d.New.get(a.Spec())
		}
	}
}

// Rewrite notes writes that the plan does not show: an argument that is switched off and on again, or
// an attribute that was stored from a reply. The read that follows must show them as state has them.
func (d *Data) Rewrite(arguments ...Argument) {
	d.rewritten = append(d.rewritten, Arguments(arguments).Names()...)
}

// Doubt notes that AWS may hold the old value of a secret or the new one. If the update then fails,
// state gets neither, so that the next plan sends whatever is configured.
func (d *Data) Doubt(fields ...Field) {
	for _, field := range fields {
		d.ifFailed[field.name] = field.value
	}
}

// Warn adds a sentence to the operation's one warning.
func (d *Data) Warn(format string, args ...any) {
	d.warnings = withSentence(d.warnings, format, args...)
}

// result is the state to hand back, in which nothing may be unknown.
func (d *Data) result() cty.Value {
	for _, s := range d.specs {
		switch value := d.state.get(s); {
		case d.mode == refreshing, value.IsWhollyKnown():
		case s.isBlock() && !value.IsKnown():
			d.state.byName[s.Name] = s.collect(nil)
		default:
			d.state.byName[s.Name] = cty.UnknownAsNull(value)
		}
	}
	return d.state.object()
}

// CreateNamed creates an object whose id the user chose, and stores the id as soon as the object may exist.
func CreateNamed[T any](ctx context.Context, d *Data, id string, creation converge.Creation[T]) error {
	mayExist, err := creation.Run(ctx)
	if mayExist {
		d.SetID(id)
	}
	if errors.Is(err, converge.ErrTaken) {
		return fmt.Errorf("%q in %s %w. Choose another name, or take it over with:\n\n  terraform import %s.NAME %[1]s@%[2]s\n\n"+
			"If it is the one that this resource replaces, do not import it: create_before_destroy needs another name for the new one",
			id, d.Client.Region, err, d.typeName)
	}
	return err
}

// OrNil returns nil for the zero value, which leaves a field out of a request.
func OrNil[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
