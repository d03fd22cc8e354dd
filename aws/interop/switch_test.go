//go:build interop

package interop

import (
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// TestInteropCaches switches every shared ElastiCache type from each release, and back to the newest.
func TestInteropCaches(t *testing.T) {
	t.Parallel()
	for _, r := range releases {
		t.Run(string(r), func(t *testing.T) {
			needRelease(t, r)
			t.Parallel()
			w := newWorkspace(t, r, theirs, r.caches(t))
			created := w.create()
			if *record {
				w.record(created)
			}
			w.Write("main.tf", withoutClusterModeBlock(r.caches(t)))
			w.switchAndUpdate()
			if r == newest {
				w.use(theirs)
				w.wantNoChanges("after the switch back")
			}
			w.apply(tfexec.Destroy(true))
			w.wantNothingLeft(t)
		})
	}
}

// TestInteropNetwork does the same for the network and log group types.
func TestInteropNetwork(t *testing.T) {
	needRelease(t, newest)
	t.Parallel()
	w := newWorkspace(t, newest, theirs, network(t))
	w.create()
	w.switchAndUpdate()
	w.use(theirs)
	w.wantNoChanges("after the switch back")
	w.apply(tfexec.Destroy(true))
}

// TestInteropOurState gives hashicorp/aws state that it had no part in.
func TestInteropOurState(t *testing.T) {
	needRelease(t, newest)
	t.Parallel()
	w := newWorkspace(t, newest, ours, cachesAndNetwork(t))
	w.apply()
	w.use(theirs)
	w.wantNoChanges("on state that it never wrote")
}

// create has hashicorp/aws apply the configuration, and returns the writes that it made.
func (w *workspace) create() string {
	w.T.Helper()
	w.apply()
	calls := w.tape.take()
	w.wantNoChanges("after its own apply")
	return calls
}

func (w *workspace) record(calls string) {
	writeFile(w.T, w.release.recorded("calls.txt"), []byte(calls))
	writeFile(w.T, w.release.recorded("state.json"), readFile(w.T, w.statePath()))
}

func (w *workspace) switchAndUpdate() {
	w.T.Helper()
	w.use(ours)
	w.wantNoChanges("after the switch")
	w.setUpdated()
	w.apply()
	if len(w.writes()) == 0 {
		w.T.Error("the update wrote nothing")
	}
	w.wantNoChanges("after the update")
}
