//go:build interop

package interop

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// TestInteropRequests holds the recorded requests to the real program. All cases advance together, so that
// hashicorp/aws does its sleeping once for each apply of the longest history.
func TestInteropRequests(t *testing.T) {
	needRelease(t, newest)
	t.Parallel()
	w := newWorkspace(t, newest, theirs, "")
	w.keepStateInMemory()
	w.settleEachWrite()
	shared := readCommon(t)
	var stages []*stage
	var applies int
	for _, c := range readCases(t) {
		s := newStage(t, w.Simulator, shared, c)
		if !c.isEdit() {
			s.configurations = append(s.configurations, "") // the destroy
		}
		stages = append(stages, s)
		applies = max(applies, len(s.configurations))
	}
	actual := recording{}
	for i := range applies {
		behaviours := w.applyCases(stages, i)
		for _, s := range stages {
			// The steps that are compared are the last ones.
			switch step := i - (len(s.configurations) - len(s.steps())); {
			case step >= len(s.steps()):
			case step >= 0:
				actual[s.key(s.steps()[step])] = behaviours[s]
			case behaviours[s].outcome != succeeds:
				t.Errorf("%s: hashicorp/aws %s on the way to the edit", s, behaviours[s].outcome)
			}
		}
	}
	wantRecorded(t, newest.recorded("requests.txt"), actual.String())
}

// An event is a line of Terraform's JSON output.
type event struct {
	Type       string
	Change     struct{ Action string }
	Diagnostic struct{ Severity, Summary, Detail string }
}

// forget takes a finished case out of the state without a call.
const forget = `
removed {
  from = %s
  lifecycle { destroy = false }
}
`

// applyCases applies each stage's configuration of that number, and returns what happened there.
func (w *workspace) applyCases(stages []*stage, number int) map[*stage]behaviour {
	w.T.Helper()
	var config strings.Builder
	for _, s := range stages {
		if number < len(s.configurations) {
			config.WriteString(s.configurations[number])
		} else {
			fmt.Fprintf(&config, forget, s.address())
		}
	}
	w.Write("main.tf", config.String())
	w.ResetCalls()
	var output strings.Builder
	err := w.CLI.ApplyJSON(w.T.Context(), &output, tfexec.Parallelism(1000))
	outcomes := map[*stage]outcome{}
	for line := range strings.Lines(output.String()) {
		e := decode[event](w.T, []byte(line))
		var s *stage
		if i := slices.IndexFunc(stages, func(s *stage) bool { return strings.Contains(line, s.label) }); i >= 0 {
			s = stages[i]
		}
		isError := e.Diagnostic.Severity == "error"
		if isError {
			w.T.Logf("%s: %s %s", s, e.Diagnostic.Summary, e.Diagnostic.Detail)
		}
		switch {
		case isError || e.Type == "apply_errored": // the diagnostic of a failed destroy does not name its resource
			outcomes[s] = fails
		case e.Change.Action == "replace":
			outcomes[s] = replaces
		}
	}
	calls := w.writes()
	if len(calls) == 0 {
		w.T.Fatalf("hashicorp/aws must get past its plan in every case: %.200s", err)
	}
	behaviours := map[*stage]behaviour{}
	for _, s := range stages {
		behaviours[s] = s.behaviourOf(outcomes[s], calls)
	}
	return behaviours
}

// keepStateInMemory has Terraform store its state over HTTP. It would write a state file whole after each resource,
// which for hundreds of them costs more than all the rest.
func (w *workspace) keepStateInMemory() {
	var state atomic.Value
	state.Store([]byte{})
	store := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			_, _ = reply.Write(state.Load().([]byte))
		} else if body, err := io.ReadAll(r.Body); err == nil {
			state.Store(body)
		}
	}))
	w.T.Cleanup(store.Close)
	w.Write("backend.tf", fmt.Sprintf("terraform {\n  backend \"http\" { address = %q }\n}\n", store.URL))
	w.Init()
}
