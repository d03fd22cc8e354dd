package arguments

import (
	"slices"
	"testing"
	"time"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

func TestCreatedAndDestroyed(t *testing.T) {
	t.Parallel()
	for _, s := range samples(t) {
		if s.isRefused() {
			continue
		}
		try(t, s.name, subject{sample: s}, func(tr *trial) {
			tr.apply(tr.first)
			tr.tf.Destroy(tr.mayOutlive())
		})
	}
}

// TestEdited holds each argument to the timing that it declares, which is what the manual's table shows.
func TestEdited(t *testing.T) {
	sweep(t, moves, func(tr *trial) {
		tr.create(tr.first)
		result := tr.apply(tr.second, tr.mayReplace())
		if !tr.movesAlone() || tr.top().Except != "" {
			return
		}
		if got := tr.timingOf(result); !slices.Contains(seenAs[tr.top().Changes], got) {
			tr.t.Errorf("it is declared as %q, but the edit was %q", tr.top().Changes, got)
		}
	})
}

// seenAs holds what an edit from one value to another may turn out to be.
var seenAs = map[resource.Timing][]resource.Timing{
	resource.Now:         {resource.Now, resource.Never},
	resource.Window:      {resource.Window},
	resource.Replacement: {resource.Replacement},
	resource.CreateOnly:  {resource.Replacement},
	resource.StateOnly:   {resource.StateOnly},
	resource.Never:       {resource.Never},
}

func (tr *trial) timingOf(result *acctest.Result) resource.Timing {
	switch action := result.Action(tr.address()); {
	case action == acctest.Replace:
		return resource.Replacement
	case action == acctest.NoOp:
		return resource.Never
	case len(result.Writes()) == 0:
		return resource.StateOnly
	case tr.hasQueue(), tr.top().Changes == resource.Window && tr.appliesImmediately():
		return resource.Window
	}
	return resource.Now
}

func (tr *trial) appliesImmediately() bool { return tr.tested.child(applyImmediately) != nil }

// TestEditedWhileQueued edits an argument whose own change waits for the maintenance window.
func TestEditedWhileQueued(t *testing.T) {
	waits := func(s subject) bool {
		isFixed := func(n *node) bool { return n.spec.Changes == resource.Replacement }
		return moves(s) && s.top().Changes == resource.Window && !slices.ContainsFunc(s.moved(s.tested), isFixed)
	}
	sweep(t, waits, func(tr *trial) {
		first, second := tr.first.setting(applyImmediately, "false"), tr.second.setting(applyImmediately, "false")
		wantQueue := func(want bool, d draft, expect ...acctest.Expectation) {
			tr.t.Helper()
			if tr.apply(d, expect...); tr.hasQueue() != want {
				tr.t.Fatalf("%s is %v", pendingChanges, tr.tf.State(tr.address()).Map(pendingChanges))
			}
		}
		tr.create(first)
		wantQueue(true, second)
		wantQueue(true, second.hiding(wholly, tr.node))
		wantQueue(false, first)
		wantQueue(true, second)
		wantQueue(false, first.hiding(wholly, tr.moved(tr.tested)...))
		wantQueue(true, second)
		tr.attempt(second.without(tr.path))
		wantQueue(false, tr.second.setting(applyImmediately, "true"))
	})
}

// TestEditedBehindAQueue edits an argument while the change of another waits.
func TestEditedBehindAQueue(t *testing.T) {
	queuer := func(s subject) string {
		for _, n := range s.tested.children {
			if switches := n.switches(); len(switches) > 0 && n.spec.Changes == resource.Window && switches[0] != s.mover {
				return switches[0]
			}
		}
		return ""
	}
	canFollow := func(s subject) bool { return moves(s) && queuer(s) != "" && s.top().Changes != resource.Replacement }
	sweep(t, canFollow, func(tr *trial) {
		queuing := tr.first.switched(queuer(tr.subject)).setting(applyImmediately, "false")
		tr.create(tr.first)
		tr.apply(queuing)
		if !tr.hasQueue() {
			tr.t.Fatal("nothing is queued")
		}
		if tr.path == applyImmediately {
			tr.apply(tr.first.switched(queuer(tr.subject)).hiding(wholly, tr.node))
			return
		}
		tr.apply(queuing.switched(tr.mover), tr.mayReplace())
	})
}

func TestChangedOutside(t *testing.T) {
	canChange := func(s subject) bool {
		return moves(s) && s.top().Changes != resource.StateOnly && s.path != resource.TagsAll.Name
	}
	sweep(t, canChange, func(tr *trial) {
		tr.create(tr.first)
		before := tr.shown(tr.tf)
		outside := tr.changeOutside()
		time.Sleep(time.Hour) // until then, an object that is missing may only be too new to show

		// A cache is never replaced for what was done outside Terraform.
		var expect []acctest.Expectation
		if !tr.resourceType().HoldsData {
			expect = append(expect, tr.mayReplace())
		}
		seen := tr.tf.Fork()
		seen.Refresh()
		wasMade := outside.Has(tr.address()) && tr.shown(outside) != before
		isToCome := wasMade && tr.top().Changes == resource.Now && tr.queueIn(outside) // as are the zones of nodes that are queued
		if wasMade && !isToCome && tr.isShown() && seen.Has(tr.address()) && tr.shown(seen) == before {
			tr.t.Errorf("it went from %s to %s outside Terraform, which a refresh does not show", before, tr.shown(outside))
		}
		tr.apply(tr.first, expect...)
		tr.tf.Destroy(tr.mayOutlive())
	})
}

// changeOutside has a colleague apply the other value, and returns their working directory. What no call can change
// is made in a second account, which then takes the place of the first.
func (tr *trial) changeOutside() *acctest.Terraform {
	apply := func(outside *acctest.Terraform, d draft) *acctest.Terraform {
		outside.Apply(tr.text(d), acctest.MayWarnOfEdits(), tr.mayReplace())
		return outside
	}
	if tr.changesInPlace() {
		return apply(tr.tf.Fork(), tr.second)
	}
	outside := apply(newAccount(tr.t), tr.second)
	if idIn(outside, tr.address()) != idIn(tr.tf, tr.address()) { // that is another object, so ours is simply gone
		outside = apply(newAccount(tr.t), tr.second.supportOnly())
	}
	tr.tf.MoveTo(outside.Sim)
	return outside
}

func idIn(tf *acctest.Terraform, address string) string {
	return tf.State(address).String(resource.ID.Name)
}

func (tr *trial) changesInPlace() bool {
	if timing := tr.top().Changes; timing != resource.Now && timing != resource.Window {
		return false
	}
	return len(tr.replaceable()) == 0 || tr.plan(tr.second, tr.mayReplace()).Action(tr.address()) != acctest.Replace
}

func (tr *trial) shown(tf *acctest.Terraform) (text string) {
	for _, value := range tr.valuesIn(tf.State(tr.address()).At("")) {
		text += core.Format(value)
	}
	return text
}
