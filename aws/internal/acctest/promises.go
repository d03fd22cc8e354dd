package acctest

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

// outlivesDestroy tells whether destroy only forgets an object.
func outlivesDestroy(typeName, id string, skipDestroy bool) bool {
	t := Types()[typeName]
	isBuiltIn := t.BuiltIn != nil && t.BuiltIn.Is(resource.AnyCase(id))
	return t.Outlives != "" || isBuiltIn || skipDestroy
}

// longestRead allows for reads that pause to share one listing. A wait for a busy object takes far longer.
const longestRead = 5 * time.Second

// checkOnlyReads holds a refresh or plan to the promise that it writes nothing and never waits.
func (tf *Terraform) checkOnlyReads(command string, result *Result) {
	tf.t.Helper()
	if writes := result.Writes(); len(writes) > 0 {
		tf.t.Fatalf("%s wrote to AWS: %v", command, writes)
	}
	if result.Elapsed > longestRead && !result.Failed() && !result.hindered {
		tf.t.Fatalf("%s waited for %s", command, result.Elapsed)
	}
}

func (tf *Terraform) checkDiagnostics(command string, result *Result, e expectations) {
	tf.t.Helper()
	switch {
	case result.Failed() && !e.fails && !e.mayFail:
		tf.t.Fatalf("%s failed:\n%s\nwrites: %v", command, result.Errors, result.Writes())
	case !result.Failed() && e.fails:
		tf.t.Fatalf("%s succeeded, want an error with %q:%s", command, e.errors, describe(result.Changes))
	}
	tf.wantFragments(result.Errors, e.errors)
	tf.checkWarnings(command, result, e)
}

func (tf *Terraform) wantFragments(diagnostics core.Diagnostics, fragments []string) {
	tf.t.Helper()
	for _, fragment := range fragments {
		if !diagnostics.Contain(fragment) {
			tf.t.Fatalf("want %q in:\n%s", fragment, diagnostics)
		}
	}
}

// checkReplacements holds a plan to the promise that replacement is the last resort and is explained, and that an
// update leaves the object's names known.
func (tf *Terraform) checkReplacements(result *Result, e expectations) {
	tf.t.Helper()
	if result.Failed() {
		return
	}
	for _, address := range e.replaces {
		if result.Action(address) != Replace {
			tf.t.Fatalf("%s: want a replacement, got %s", address, result.Changes[address])
		}
	}
	for address, change := range result.Changes {
		explains := func(d core.Diagnostic) bool {
			return d.Address == address && slices.ContainsFunc(change.ReplacedBy, func(name string) bool {
				isTelling := name != "id" || len(change.ReplacedBy) == 1
				return isTelling && strings.Contains(d.Text, name)
			})
		}
		switch {
		case change.Action == Update && renames(change):
			tf.t.Fatalf("%s: an update changes the id or ARN: %s", address, change)
		case change.Action != Replace || tf.Tainted(address) || slices.Contains(tf.core.Replace, address):
		case !e.allowsReplacing(address):
			tf.t.Fatalf("%s: the test does not expect this: %s", address, change)
		case !slices.ContainsFunc(result.Warnings, explains):
			tf.t.Fatalf("%s is replaced with no warning that names one of %v:\n%s", address, change.ReplacedBy, result.Warnings)
		}
	}
}

// renames allows for an ARN that state lacked.
func renames(change core.Change) bool {
	if slices.Contains(change.Changed(), "arn") && !change.Before.GetAttr("arn").IsNull() {
		return true
	}
	return slices.Contains(change.Changed(), "id")
}

// check holds an apply that succeeded to the promises that take further commands.
func (tf *Terraform) check(applied *Result, e expectations) {
	tf.t.Helper()
	again := tf.checkConverged(applied, e)
	imported := tf.importAll(e)
	for _, address := range tf.checkEditsHeeded(applied, again, imported, e) {
		imported.core.State[address] = tf.core.State[address]
	}
	imported.checkImported(e)
}

// checkConverged holds an apply to the promise that `plan` and `plan -refresh-only` are then empty. The second also
// catches a wrong planned set, which the SDK copies over the result. It returns that plan.
func (tf *Terraform) checkConverged(applied *Result, e expectations) *Result {
	tf.t.Helper()
	again := tf.plan(tf.source, core.Normal)
	if again.Failed() {
		tf.t.Fatalf("the plan after the apply failed:\n%s", again.Errors)
		return again
	}
	drift := tf.without(again.Drift, e.drifts, "the refresh")
	maps.DeleteFunc(drift, func(address string, change core.Change) bool { return tf.isLearntLater(address, change, applied) })
	switch planned := describe(tf.without(again.Changes, e.stillPlans, "the plan")); {
	case len(drift) > 0:
		tf.t.Fatalf("plan -refresh-only is not empty after the apply:%s", describe(drift))
	case planned != "":
		tf.t.Fatalf("the plan is not empty after the apply:%s", planned)
	}
	for address, value := range again.plan.Outputs {
		if stored := tf.core.Outputs[address]; strings.HasPrefix(address, "output.") && core.Format(stored) != core.Format(value) {
			tf.t.Fatalf("%s is %s after the apply, but %s in the next plan", address, core.Format(stored), core.Format(value))
		}
	}
	return again
}

// without leaves out the updates that a test expects. Each must be there, and give values to just those attributes.
func (tf *Terraform) without(changes map[string]core.Change, expected map[string][]string, command string) map[string]core.Change {
	tf.t.Helper()
	rest := maps.Clone(changes)
	for address, want := range expected {
		change := changes[address]
		got := slices.DeleteFunc(change.Changed(), func(name string) bool {
			describesUpdate := name == changeSteps || name == changeImpacts
			return describesUpdate || !attribute(change.After, name).IsWhollyKnown()
		})
		if change.Action != Update || !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			tf.t.Fatalf("%s: want %s after the apply to change %v, got %v", address, command, want, got)
		}
		delete(rest, address)
	}
	return rest
}

// checkGone refreshes the state from before a destroy: nothing in it may be found, unless it is only forgotten.
func (tf *Terraform) checkGone(before *core.Terraform) {
	tf.t.Helper()
	if left := tf.Addresses(); len(left) > 0 {
		tf.t.Fatalf("destroy left %v in state", left)
	}
	if diagnostics := before.Reread(tf.Context, tf.source); diagnostics.Failed() {
		tf.t.Fatalf("looking for what destroy left:\n%s", diagnostics)
	}
	for address, object := range before.State {
		if !outlivesDestroy(object.Type, textOf(object.Value, resource.ID.Name), attribute(object.Value, "skip_destroy").RawEquals(cty.True)) {
			tf.t.Fatalf("%s still exists after destroy", address)
		}
	}
}
