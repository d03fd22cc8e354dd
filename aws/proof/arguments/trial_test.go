package arguments

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // The heap is small and nearly all garbage.
	os.Exit(m.Run())
}

// options end each change before the first poll. Waiting is not what the sweep is about, and polls are most of its cost.
var options = simulator.Options{Transition: 20 * time.Millisecond}

// trial is one subject in an account of its own.
type trial struct {
	subject
	t  *testing.T
	tf *acctest.Terraform
	// first and second have the subject's two values.
	first, second draft
	commands      int
}

func newTrial(t *testing.T, tf *acctest.Terraform, s subject) *trial {
	return &trial{
		subject: s,
		t:       t,
		tf:      tf.InOrder(),
		first:   s.draft(),
		second:  s.draft().switched(s.mover),
	}
}

// sweep runs a trial for each subject that it suits.
func sweep(t *testing.T, suits func(subject) bool, run func(*trial)) {
	t.Parallel()
	for _, s := range subjects(t) {
		if suits(s) {
			try(t, s.String(), s, run)
		}
	}
}

func try(t *testing.T, name string, s subject, run func(*trial)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		acctest.RunWith(t, options, func(t *testing.T, tf *acctest.Terraform) {
			run(newTrial(t, tf, s))
		})
	})
}

func exists(s subject) bool { return !s.isRefused() && !s.usesUpItsSupport() }
func moves(s subject) bool  { return exists(s) && s.mover != "" }

// text makes each configuration a new one, in which unknown() hides its value again.
func (tr *trial) text(d draft) string {
	tr.commands++
	text := fmt.Sprintf("# command %d\n%s", tr.commands, d)
	tr.t.Log(text)
	return text
}

// create sets the scene.
func (tr *trial) create(d draft) {
	tr.t.Helper()
	tr.apply(d)
}

func (tr *trial) apply(d draft, expect ...acctest.Expectation) *acctest.Result {
	tr.t.Helper()
	return tr.tf.Apply(tr.text(d), append(expect, acctest.MayWarnOfEdits(), tr.mayOutlive())...)
}

func (tr *trial) plan(d draft, expect ...acctest.Expectation) *acctest.Result {
	tr.t.Helper()
	return tr.tf.Plan(tr.text(d), append(expect, acctest.MayWarnOfEdits())...)
}

func (tr *trial) mayOutlive() acctest.Expectation {
	return acctest.MayWarn(tr.resourceType().Outlives, "is of another source than the new one")
}

// mayReplace allows the replacements that the declarations allow for.
func (tr *trial) mayReplace() acctest.Expectation { return acctest.MayReplace(tr.replaceable()...) }

// unforeseeable are the refusals that depend on what only AWS knows: whether an IPAM pool has a netmask length of its
// own, and which values a parameter takes.
var unforeseeable = []string{"an IPAM pool and a netmask length", "Invalid parameter value"}

// attempt applies a configuration that need not be valid. A refusal must name the argument, and come before any write.
func (tr *trial) attempt(d draft, expect ...acctest.Expectation) (result *acctest.Result, accepted bool) {
	tr.t.Helper()
	existed := tr.tf.Has(tr.address())
	result = tr.apply(d, append(expect, acctest.MayFail(), tr.mayReplace())...)
	if !result.Failed() {
		return result, true
	}
	if slices.ContainsFunc(unforeseeable, result.Errors.Contain) {
		return result, false
	}
	if result.Warnings.Contain("refuse") && acctest.Names(result.Warnings.String(), tr.spec.Name) {
		return result, false // a rule that ages, or is not confirmed, only warns
	}
	if !acctest.Names(result.Errors.String(), tr.top().Name, tr.spec.Name) {
		tr.t.Fatalf("the refusal does not name the argument:\n%s", result.Errors)
	}
	wasRefusedByAWS := slices.ContainsFunc(result.Calls, func(call simulator.Call) bool { return call.Write && call.Error != "" })
	wasChanged := existed && len(result.Writes()) > 0
	if wasRefusedByAWS || wasChanged {
		tr.t.Fatalf("the refusal came only after %v:\n%s", result.Writes(), result.Errors)
	}
	return result, false
}

// configured is the subject's first value, as the last apply had it.
func (tr *trial) configured() cty.Value {
	values := tr.valuesIn(tr.tf.Configured(tr.address()).At(""))
	return values[max(0, slices.IndexFunc(values, func(value cty.Value) bool { return !value.IsNull() }))]
}

const pendingChanges, applyImmediately = "pending_changes", "apply_immediately"

func (tr *trial) hasQueue() bool { return tr.queueIn(tr.tf) }

func (tr *trial) queueIn(tf *acctest.Terraform) bool {
	canQueue := slices.Contains(tr.resourceType().Arguments.Names(), pendingChanges)
	return canQueue && len(tf.State(tr.address()).Map(pendingChanges)) > 0
}

// startAnew goes on in an empty account.
func (tr *trial) startAnew() { tr.tf = newAccount(tr.t) }

// newAccount gives the same ids to the same resources as any other.
func newAccount(t *testing.T) *acctest.Terraform {
	return acctest.New(t, simulator.New(options)).InOrder()
}
