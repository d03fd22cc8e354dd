package arguments

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// concealment is one way for a subject to be unknown in a plan.
type concealment struct {
	subject
	name, form string
	nodes      []*node
}

func (c concealment) of(d draft) draft { return d.hiding(c.form, c.nodes...) }

func (c concealment) String() string { return c.subject.String() + "/" + c.name }

// concealments hides each subject wholly and in part, and with all else that its switch feeds. A block is partly
// unknown when one of its fields is.
func concealments(t *testing.T) (all []concealment) {
	for _, s := range subjects(t) {
		if !exists(s) {
			continue
		}
		fed := s.movedEverywhere()
		if len(fed) > 1 && s.moved(s.tested)[0] == s.node {
			all = append(all, concealment{s, "with all that its variable feeds", wholly, fed})
		}
		if s.movesOthers() {
			continue // with the others known, the apply would take them from under it
		}
		all = append(all, concealment{s, "wholly", wholly, []*node{s.node}})
		if form := s.partForm(); form != "" {
			all = append(all, concealment{s, "partly", form, []*node{s.node}})
		}
	}
	return all
}

func (s subject) partForm() string {
	switch ty := s.valueType(); {
	case s.isBlock() || strings.Contains(s.expression, "null"):
		return ""
	case ty.IsMapType():
		return oneEntry
	case ty.IsCollectionType():
		return lastElement
	}
	return ""
}

// isLink tells whether an unknown value is by design taken to differ.
func (c concealment) isLink() bool {
	return slices.ContainsFunc(c.nodes, func(n *node) bool { return n.spec.Declaration != nil && n.spec.Link })
}

func (c concealment) mayBeLeft() bool { return len(c.replaceable()) > 0 || c.movesOthers() }

func TestUnknown(t *testing.T) {
	t.Parallel()
	for _, c := range concealments(t) {
		try(t, c.String(), c.subject, func(tr *trial) {
			tr.create(c.of(tr.first))
			tr.turnOutSame(c)
			if c.mover != "" {
				tr.turnOutDifferent(c)
			}
		})
	}
}

func (tr *trial) turnOutSame(c concealment) {
	if c.isLink() {
		tr.apply(c.of(tr.first), acctest.Replaces(tr.address()))
		return
	}
	result := tr.apply(c.of(tr.first)).WantWrites()
	// Terraform makes a final plan only for an instance that changes.
	if result.Action(tr.address()) == acctest.NoOp && tr.path != resource.Tags.Name {
		tr.first, tr.second = tr.first.retagged(), tr.second.retagged()
		tr.apply(c.of(tr.first))
	}
}

func (tr *trial) turnOutDifferent(c concealment) {
	if c.mayBeLeft() && tr.leaves(c) {
		tr.apply(tr.second, tr.mayReplace()) // the next plan
		return
	}
	tr.apply(c.of(tr.second), tr.mayReplace())
}

// leaves tells whether the plan says that it leaves the unknown value for the next one.
func (tr *trial) leaves(c concealment) bool {
	expect := []acctest.Expectation{tr.mayReplace()}
	if tr.resourceType().Irreversible { // which refuses to buy anew on a guess
		expect = append(expect, acctest.MayFail())
	}
	plan := tr.plan(c.of(tr.second), expect...)
	return plan.Failed() || plan.Warnings.Contain("so this plan leaves it")
}
