//go:build interop

package interop

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// TestInteropValues holds the recorded values to the real program.
func TestInteropValues(t *testing.T) {
	needRelease(t, newest)
	t.Parallel()
	w := newWorkspace(t, newest, theirs, valuesConfig(t))
	w.settleEachWrite()
	seen := sightings{}

	w.apply()
	seen[afterCreate] = valuesOf(readState(t, w.statePath()))
	w.apply(tfexec.RefreshOnly(true))
	seen[afterRefresh] = valuesOf(readState(t, w.statePath()))
	seen[afterImport] = w.importAll(importIDs(t, seen[afterRefresh]))

	wantRecorded(t, newest.recorded("values.txt"), seen.normalised(t).String())
}

// importAll plans to import the objects into an empty state, and returns them as the provider has read them.
func (w *workspace) importAll(ids map[string]string) stackValues {
	var blocks strings.Builder
	for address, id := range ids {
		fmt.Fprintf(&blocks, "import {\n  to = %s\n  id = %q\n}\n", address, id)
	}
	w.Write("imports.tf", blocks.String())
	w.Check(os.Remove(w.statePath()))
	w.Plan(allAtOnce, tfexec.Out("imports"))
	plan, err := w.CLI.ShowPlanFile(w.T.Context(), "imports")
	w.Check(err)
	imported := stackValues{}
	for _, change := range plan.ResourceChanges {
		if change.Change.Importing != nil {
			imported[change.Address] = change.Change.Before.(map[string]any)
		}
	}
	return imported
}
