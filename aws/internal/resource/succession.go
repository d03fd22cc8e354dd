package resource

import (
	"context"
	"errors"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws/internal/conn"
)

// Succession is one object taking the place of another. Before the old one is deleted, its checks find out all that
// can be known of the create: in the plan, and again in the delete. lookup.go has their ways to ask about other objects.
type Succession struct {
	// Old is the state. It does not exist in the checks of a new object that a replacement relies on.
	Old Values
	// New is the configuration, parts of which may not be known. Secrets never are.
	New Values
	// Client is for the new object's region, and OldClient for the old one's.
	Client, OldClient *conn.Client

	resourceType *Type
	meta         *Meta
	stage        stage
	history      history
	// claimant names the new object to those that it needs, or is "" if their plans need not know.
	claimant string
	*findings
}

// stage says when the checks run.
type stage int

const (
	// advising is the plan of a plain create or an update: see advice.go.
	advising stage = iota
	// forewarning is the plan of the old object, which only warns.
	forewarning
	planning
	deleting
	// clearingAway is a delete that comes after the create, so that there is nothing left to check.
	clearingAway
)

// findings are shared with the checks of the new objects that a replacement relies on.
type findings struct {
	refusals, warnings, unchecked []string
	// fate says what becomes of the data.
	fate []string
	// planned lists the objects of which the checks went by the plan.
	planned []objectKey
	seen    map[objectKey]sighting
}

func (t *Type) newSuccession(meta *Meta, at stage, old, config Values, past history) *Succession {
	return &Succession{
		Old:          old,
		New:          config,
		resourceType: t,
		meta:         meta,
		stage:        at,
		history:      past,
		findings:     &findings{seen: map[objectKey]sighting{}},
	}
}

// Creation is the new object as its create will see it.
func (s *Succession) Creation() Change { return Change{New: s.New, Config: s.New, memory: recall(nil)} }

// KeepsID reports whether the new object is known to have the id and the region of the old one.
func (s *Succession) KeepsID() bool {
	t := s.resourceType
	isNamedAlike := t.keyOf(s.meta, regionOf(s.Old), ID.In(s.Old)) == t.keyOf(s.meta, regionOf(s.New), t.plannedID(s.New))
	return isNamedAlike && s.Old.Exists() && s.New.Known(Region) && s.stage != clearingAway
}

// Differs reports whether the new object is configured with a known value that the old one does not have.
func (s *Succession) Differs(argument Argument) bool {
	spec := argument.Spec()
	return s.New.Has(spec) && s.New.Known(spec) && !spec.Same(s.Old.get(spec), s.New.get(spec))
}

// Changes is Change.Changes for the plan of the old object, which heeds ignore_changes. It is false for one that is tainted.
func (s *Succession) Changes(arguments ...Argument) bool {
	return slices.ContainsFunc(arguments, func(a Argument) bool { return slices.Contains(s.history.Changed, a.Spec().Name) })
}

// Edited is Changes for a value that is known to have been configured otherwise before.
func (s *Succession) Edited(argument Argument) bool {
	return slices.Contains(s.history.Edited, argument.Spec().Name)
}

// HalfMade reports whether the old object comes from a create that failed.
func (s *Succession) HalfMade() bool { return s.history.HalfMade }

// Refuse stops the replacement if a rule is broken. The message names the argument and the way out.
func (s *Succession) Refuse(broken bool, format string, args ...any) {
	if broken {
		s.refusals = withSentence(s.refusals, format, args...)
	}
}

// Warn is Refuse for a rule that ages or is not confirmed.
func (s *Succession) Warn(broken bool, format string, args ...any) {
	if broken {
		s.warnings = withSentence(s.warnings, format, args...)
	}
}

// Tell says what becomes of the data.
func (s *Succession) Tell(format string, args ...any) { s.fate = withSentence(s.fate, format, args...) }

// Answered reports whether a call about something got its answer. Where it was denied, or its service is out of
// reach, the replacement goes on and says so. Any other failure stops it.
func (s *Succession) Answered(about string, err error) bool {
	switch {
	case err == nil:
		return true
	case conn.IsDenied(err), conn.IsUnreachable(err), s.OnlyAdvises():
		s.GoOnWithout(about, err)
	default:
		s.Refuse(true, "checking %s: %v", about, err)
	}
	return false
}

// GoOnWithout notes a check that could not be made.
func (s *Succession) GoOnWithout(about string, err error) {
	s.unchecked = withSentence(s.unchecked, "Nothing is known of %s, so AWS may refuse the create after the delete: %v.", about, err)
}

func (s *Succession) check(ctx context.Context) {
	t := s.resourceType
	if advice := s.protection(); advice != "" && s.Old.Exists() {
		s.Refuse(true, "%s", advice)
		return
	}
	deletesNothing := t.Outlives != "" || t.isBuiltIn(s.Old)
	if s.stage == clearingAway || deletesNothing || !s.connect() {
		return
	}
	if s.stage != deleting {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(s.meta.listings.Refresh(ctx), defaultTimeout)
		defer cancel()
	}

	if id := t.plannedID(s.New); id != "" && !s.KeepsID() {
		s.checkFree(ctx, id)
	}
	s.checkNamed(ctx, t.specs, t.CheckSuccessor)
}

// checkNamed sees that what some arguments name exists, and then runs a type's own checks, which may be nil.
func (s *Succession) checkNamed(ctx context.Context, naming []Spec, own func(context.Context, *Succession)) {
	for _, spec := range naming {
		if !spec.MayBeElsewhere {
			s.Named(ctx, spec)
		}
	}
	if own != nil {
		own(ctx, s)
	}
}

func (s *Succession) connect() bool {
	if !s.New.Known(Region) {
		s.Refuse(s.resourceType.HoldsData, "region is not known yet, so nothing about the new %s can be checked. "+
			"Give it a value that the plan knows.", s.resourceType.Noun)
		return false
	}
	var errOfOld, errOfNew error
	s.OldClient, errOfOld = s.meta.Session.Client(regionOf(s.Old))
	s.Client, errOfNew = s.meta.Session.Client(regionOf(s.New))
	return s.Answered("the region", Join(errOfOld, errOfNew))
}

func (s *Succession) refusal() error {
	if len(s.refusals) == 0 {
		return nil
	}
	return errors.New(strings.Join(s.refusals, "\n") + "\n\nIt was not deleted.")
}

// sentences are for the warning of the replacement.
func (s *Succession) sentences() []string {
	t, fate := s.resourceType, s.fate
	if t.HoldsData && fate == nil && s.refusals == nil {
		fate = []string{"The " + t.Noun + " is deleted and made anew, and all of its data is lost."}
	}
	return slices.Concat(fate, s.warnings, s.unchecked)
}
