package acctest

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/internal/resource"
)

// importAll returns a second working directory, whose state holds what AWS shows and nothing that was remembered.
func (tf *Terraform) importAll(e expectations) *Terraform {
	tf.t.Helper()
	imported := tf.Fork()
	ids := map[string]string{}
	for address, object := range tf.core.State {
		if slices.Contains(e.notImported, address) {
			continue
		}
		ids[address] = ImportIDFor(object.Type, object.Value)
		imported.Forget(address)
	}
	maps.Copy(ids, e.importIDs)
	if diagnostics := imported.core.Import(tf.Context, tf.source, ids); diagnostics.Failed() {
		tf.t.Fatalf("importing %v:\n%s", ids, diagnostics)
	}
	return imported
}

// checkImported holds an imported state to the promise that import is complete.
func (tf *Terraform) checkImported(e expectations) {
	tf.t.Helper()
	result := tf.plan(tf.source, core.Normal)
	if result.Failed() {
		tf.t.Fatalf("the plan after import failed:\n%s", result.Errors)
		return
	}
	for address, change := range result.Changes {
		if change.Action == NoOp || change.Action == Read {
			continue
		}
		if tf.checkImportedChange(address, change, e.importMayDiffer[address]) {
			// That one is left out, so that the apply of the others can be held to no write at all.
			result.Changes[address] = core.Change{Action: NoOp, Before: change.Before, After: change.Before}
		}
	}
	if result.Empty() {
		return
	}
	tf.observe(result, func() core.Diagnostics { return tf.core.Apply(tf.Context, result.plan) })
	if writes := result.Writes(); len(writes) > 0 || result.Failed() {
		tf.t.Fatalf("after import, arguments that live only in state wrote %v:%s\n%s", writes, describe(result.Changes), result.Errors)
	}
}

// checkImportedChange tells whether the change that follows an import has a reason to write.
func (tf *Terraform) checkImportedChange(address string, change core.Change, excused []string) (mayWrite bool) {
	tf.t.Helper()
	changed, specs := change.Changed(), specsOf(typeOf(address))
	explained := append([]string{schema.TimeoutsConfigKey}, excused...)
	for _, s := range specs {
		if slices.Contains(changed, s.Name) {
			mayWrite = mayWrite || IsSecret(s) || slices.Contains(excused, s.Name)
		}
		if s.WriteOnly && isConfigured(s, change.Config) { // which no plan shows
			mayWrite = true
		}
		if IsSecret(s) || !IsShown(s) {
			explained = append(explained, s.Name)
		}
	}
	for _, s := range specs {
		isLeftToAWS := s.Use == resource.Filled && !isConfigured(s, change.Config) && !attribute(change.After, s.Name).IsKnown()
		followsWrite := s.Use == resource.ReadOnly || isLeftToAWS
		if mayWrite && followsWrite {
			explained = append(explained, s.Name)
		}
	}
	// An import holds all of a group's users, until keep_other_users narrows state to those listed.
	if slices.Contains(changed, keepOtherUsers) {
		explained = append(explained, userIDs)
	}

	unexplained := slices.DeleteFunc(changed, func(name string) bool { return slices.Contains(explained, name) })
	if change.Action != Update {
		tf.t.Fatalf("import is not complete: %s: %s", address, change)
	}
	if len(unexplained) > 0 {
		tf.t.Fatalf("import is not complete: %s differs in %v: %s", address, unexplained, change)
	}
	return mayWrite
}
