package acctest

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
)

// stateOnly lists the arguments that AWS never returns, secrets aside: they steer the provider, or only create or
// delete uses them. After import they may plan an update, which must write nothing.
var stateOnly = []string{
	"apply_immediately", "auth_token_update_strategy", "deletion_protection", "final_snapshot_identifier",
	"final_snapshot_name", "keep_other_users", "name_prefix", "outpost_mode", "revoke_rules_on_delete", "skip_destroy", "snapshot_arns",
	"snapshot_arns_to_restore", "snapshot_name", "timeouts",
}

// outlivesDestroy tells whether destroy only forgets an object.
func outlivesDestroy(typeName string, skipDestroy bool) bool {
	return typeName == "aws_elasticache_reserved_cache_node" || skipDestroy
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
	case len(result.Warnings) == 0 && e.warns:
		tf.t.Fatalf("%s gave no warning, want one with %q:%s", command, e.warnings, describe(result.Changes))
	}
	tf.wantFragments(result.Errors, e.errors)
	tf.wantFragments(result.Warnings, e.warnings)
	unexpected := slices.DeleteFunc(slices.Clone(result.Warnings), func(d core.Diagnostic) bool {
		isUnnamed := func(sentence string) bool {
			return !slices.ContainsFunc(e.mayWarnOf, func(fragment string) bool { return strings.Contains(sentence, fragment) })
		}
		return e.allowsReplacing(d.Address) || !slices.ContainsFunc(d.Sentences(), isUnnamed)
	})
	if len(unexpected) > 0 && !e.warns && !e.mayWarn && !result.Failed() {
		tf.t.Fatalf("%s gave a warning that the test does not expect:\n%s", command, unexpected)
	}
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
				return (name != "id" || len(change.ReplacedBy) == 1) && strings.Contains(d.Text, name)
			})
		}
		switch {
		case change.Action == Update && (slices.Contains(change.Changed(), "id") || slices.Contains(change.Changed(), "arn") && !change.Before.GetAttr("arn").IsNull()):
			tf.t.Fatalf("%s: an update changes the id or ARN: %s", address, change)
		case change.Action != Replace || tf.Tainted(address):
		case !e.allowsReplacing(address):
			tf.t.Fatalf("%s: the test does not expect this: %s", address, change)
		case !slices.ContainsFunc(result.Warnings, explains):
			tf.t.Fatalf("%s is replaced with no warning that names one of %v:\n%s", address, change.ReplacedBy, result.Warnings)
		}
	}
}

// checkConverged holds an apply to the promise that `plan` and `plan -refresh-only` are then empty. The second also
// catches a wrong planned set, which the SDK copies over the result.
func (tf *Terraform) checkConverged(applied *Result) {
	tf.t.Helper()
	again := tf.plan(tf.source, core.Normal)
	excuseMembers(applied, again)
	excuseRuleLists(again)
	switch {
	case again.Failed():
		tf.t.Fatalf("the plan after the apply failed:\n%s", again.Errors)
	case len(again.Drift) > 0:
		tf.t.Fatalf("plan -refresh-only is not empty after the apply:%s", describe(again.Drift))
	case !again.Empty():
		tf.t.Fatalf("the plan is not empty after the apply:%s", describe(again.Changes))
	}
	for address, value := range again.plan.Outputs {
		if stored := tf.core.Outputs[address]; strings.HasPrefix(address, "output.") && core.Format(stored) != core.Format(value) {
			tf.t.Fatalf("%s is %s after the apply, but %s in the next plan", address, core.Format(stored), core.Format(value))
		}
	}
}

// excuseMembers drops the drift of groups that a global datastore changed in an apply. Terraform has stored them by
// then, and a resource cannot update another's state.
func excuseMembers(applied, again *Result) {
	for address, change := range applied.Changes {
		if change.Action != NoOp && strings.HasPrefix(address, "aws_elasticache_global_replication_group.") {
			maps.DeleteFunc(again.Drift, func(address string, drift core.Change) bool {
				inDatastore := func(v cty.Value) bool { return stringOf(attribute(core.Object{Value: v}, datastoreKey)) != "" }
				return strings.HasPrefix(address, memberType+".") && (inDatastore(drift.Before) || inDatastore(drift.After))
			})
		}
	}
}

const memberType, datastoreKey = "aws_elasticache_replication_group", "global_replication_group_id"

// fork returns a working directory whose commands leave this one's state alone.
func (tf *Terraform) fork(state *core.Terraform) *Terraform {
	forked := *tf
	forked.core = state
	return &forked
}

// checkImport holds the state to the promise that import is complete.
func (tf *Terraform) checkImport(e expectations) {
	tf.t.Helper()
	if e.skipImport {
		return
	}
	ids := map[string]string{}
	for address, object := range tf.core.State {
		ids[address] = ImportIDFor(object.Type, object.Value)
	}
	maps.Copy(ids, e.importIDs)
	imported := tf.fork(tf.core.Fork())
	clear(imported.core.State)
	if diagnostics := imported.core.Import(tf.Context, tf.source, ids); diagnostics.Failed() {
		tf.t.Fatalf("importing %v:\n%s", ids, diagnostics)
	}
	result := imported.plan(tf.source, core.Normal)
	if result.Failed() {
		tf.t.Fatalf("the plan after import failed:\n%s", result.Errors)
	}
	mayWrite := false
	for address, change := range result.Changes {
		mayWrite = tf.checkImportedChange(address, change, e) || mayWrite
	}
	if result.Empty() || mayWrite {
		return
	}
	imported.apply(result, expectations{mayWarn: true})
	if writes := result.Writes(); len(writes) > 0 {
		tf.t.Fatalf("after import, arguments that live only in state wrote %v:%s", writes, describe(result.Changes))
	}
}

// checkImportedChange tells whether the change that follows an import has a reason to write.
func (tf *Terraform) checkImportedChange(address string, change core.Change, e expectations) (mayWrite bool) {
	tf.t.Helper()
	if change.Action == NoOp || change.Action == Read {
		return false
	}
	typeName := tf.core.State[address].Type
	unexplained := slices.DeleteFunc(change.Changed(), func(name string) bool {
		unreadable := tf.core.Schemas.IsSecret(typeName, name) || strings.HasSuffix(name, "_wo_version") || slices.Contains(e.importDiffers, name)
		mayWrite = mayWrite || unreadable
		// An import holds all of a group's users, until keep_other_users narrows state to those listed.
		narrowed := name == "user_ids" && slices.Contains(change.Changed(), "keep_other_users")
		return unreadable || narrowed || slices.Contains(stateOnly, name)
	})
	if mayWrite {
		unexplained = slices.DeleteFunc(unexplained, func(name string) bool { return !tf.core.Schemas.IsArgument(typeName, name) })
	}
	if change.Action != Update || len(unexplained) > 0 {
		tf.t.Fatalf("import is not complete: %s differs in %v: %s", address, unexplained, change)
	}
	return mayWrite
}

// checkGone refreshes the state from before a destroy: nothing in it may be found.
func (tf *Terraform) checkGone(before *core.Terraform) {
	tf.t.Helper()
	if left := tf.Addresses(); len(left) > 0 {
		tf.t.Fatalf("destroy left %v in state", left)
	}
	if diagnostics := before.Reread(tf.Context, tf.source); diagnostics.Failed() {
		tf.t.Fatalf("looking for what destroy left:\n%s", diagnostics)
	}
	for address, object := range before.State {
		if !outlivesDestroy(object.Type, attribute(object, "skip_destroy").RawEquals(cty.True)) {
			tf.t.Fatalf("%s still exists after destroy", address)
		}
	}
}

func importID(id, region string) string {
	if region == "" || region == Region {
		return id
	}
	return id + "@" + region
}

func attribute(object core.Object, name string) cty.Value {
	if object.Value.IsNull() || !object.Value.Type().HasAttribute(name) {
		return cty.NullVal(cty.String)
	}
	return object.Value.GetAttr(name)
}

func stringOf(v cty.Value) string {
	if v.IsNull() {
		return ""
	}
	return v.AsString()
}
