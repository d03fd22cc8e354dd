package resource

import (
	"slices"
)

// Change is one object on its way from Old to New. Plans and applies ask it the same questions:
//
//	Configured  Is it in the configuration?
//	Unknown     Is it configured, but not known until the apply?
//	Changes     Does the plan differ from state?
//	Edited      Is it configured otherwise than at the last apply?
//	Dropped     Was it configured at the last apply, and is no more?
//
// Each takes several arguments, and is true if it holds for any.
type Change struct {
	// Old is the state.
	Old Values
	// New is the plan. In a refresh and a delete it is the state, and in a data source the configuration.
	New Values
	// Config is the configuration. During an apply it takes no heed of ignore_changes, so values
	// come from New, and from here only if they are write-only.
	Config Values

	memory *memory
}

// Creating reports whether there is no earlier state.
func (c Change) Creating() bool { return !c.Old.Exists() }

// Configured takes an empty string or collection as left out.
func (c Change) Configured(arguments ...Argument) bool { return c.Config.Has(arguments...) }

// Unknown is false for an argument that the plan leaves as it is, whatever it turns out to be.
func (c Change) Unknown(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool {
		if c.Config.Known(a) {
			return false
		}
		return !c.New.Known(a) || a.Spec().WriteOnly || c.Creating()
	})
}

// Changes is true for a value that is not known yet.
func (c Change) Changes(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool {
		return !matches(c.Old.get(a.Spec()), c.New.get(a.Spec()))
	})
}

// Wanted returns the known value that the plan gives an argument, if it gives it a new one. For an
// Optional argument that is removed, that is the zero value.
func (a *Arg[T]) Wanted(c Change) (value T, isNew bool) {
	if !c.wants(a) {
		return value, false
	}
	return a.In(c.New), true
}

func (c Change) wants(a Argument) bool {
	switch {
	case !c.New.Known(a):
		return false
	case c.Creating():
		return c.New.Has(a)
	}
	return c.Changes(a)
}

// Adopted reports whether this provider has never applied the object: its state comes from an
// import or from hashicorp/aws. Nothing is then Edited or Dropped.
func (c Change) Adopted() bool { return !c.Creating() && c.memory.applied == nil }

// Remembers reports whether it is known how the last apply had an argument configured, if at all.
func (c Change) Remembers(argument Argument) bool {
	_, hasAll := c.memory.applied[everyArgument]
	_, hasThis := c.memory.applied[argument.Spec().Name]
	return hasAll || hasThis
}

// Edited tells a change to the configuration from one that was made in AWS.
func (c Change) Edited(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool {
		isOfUnknownPast := !c.Creating() && !c.Remembers(a)
		if isOfUnknownPast || !c.Configured(a) {
			return false
		}
		return !c.WasConfigured(a) || !a.Spec().hasFingerprint(c.Config.get(a.Spec()), c.memory.applied[a.Spec().Name])
	})
}

// Dropped is for a Filled argument, whose removal the plan does not show.
func (c Change) Dropped(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool { return c.WasConfigured(a) && !c.Configured(a) })
}

// WasConfigured is Configured for the last apply that succeeded. It is false for a secret.
func (c Change) WasConfigured(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool {
		fingerprint, wasSet := c.memory.applied[a.Spec().Name]
		return wasSet && !a.Spec().isLeftOut(a.Spec().fromFingerprint(fingerprint))
	})
}

// LastApplied returns what a string, number, bool or collection of strings was configured as.
func (a *Arg[T]) LastApplied(c Change) T {
	s := a.Spec()
	return decode[T](s.standard(s.fromFingerprint(c.memory.applied[a.Name])))
}

// onlyDrifted reports whether an argument changes for no other reason than that AWS has moved.
func (c Change) onlyDrifted(s Spec) bool {
	if before, drifted := driftNote.In(c)[s.Name]; drifted && s.hasFingerprint(c.New.get(s), before) {
		return true
	}
	followsProvider := s.Name == TagsAll.Name // whose default_tags are not remembered
	remembered := c.Remembers(s) && !s.holdsSecret() && !followsProvider
	return remembered && !c.Edited(s) && !c.Dropped(s)
}

func (c Change) changesByEdit(s Spec) bool { return c.Changes(s) && c.Edited(s) && !c.onlyDrifted(s) }
