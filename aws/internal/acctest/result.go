package acctest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/simulator"
)

// The actions of a plan.
const (
	NoOp    = core.NoOp
	Create  = core.Create
	Update  = core.Update
	Replace = core.Replace
	Delete  = core.Delete
	Read    = core.Read
)

// Result is what one command did. For an Apply it covers the plan and the apply, but not the checks that follow.
type Result struct {
	// Changes holds the planned change of each instance, and Drift what the refresh found, by address.
	Changes, Drift map[string]core.Change
	// Warnings.Contain and Errors.Contain look for a fragment.
	Warnings, Errors core.Diagnostics
	Calls            []simulator.Call
	// Progress holds the messages of an action.
	Progress []string
	// Elapsed is virtual time.
	Elapsed time.Duration

	t      TB
	config string
	plan   *core.Plan
	// earlier holds each instance's configuration at the apply before this one.
	earlier map[string]cty.Value
	// wasTainted holds the instances that were when the plan was made.
	wasTainted map[string]bool
	// hindered tells whether a call was slow, throttled or lost, which excuses a slow read.
	hindered bool
}

// Failed tells whether the command gave an error.
func (r *Result) Failed() bool { return len(r.Errors) > 0 }

// Action returns what the plan does to an instance.
func (r *Result) Action(address string) core.Action {
	r.t.Helper()
	change, ok := r.Changes[address]
	if !ok {
		r.t.Fatalf("the plan does not hold %s", address)
	}
	return change.Action
}

// WantAction fails the test unless the plan does this to an instance.
func (r *Result) WantAction(address string, want core.Action) *Result {
	r.t.Helper()
	if r.Action(address) != want {
		r.t.Errorf("%s: want %s, got %s", address, want, r.Changes[address])
	}
	return r
}

// Empty tells whether the plan changes nothing.
func (r *Result) Empty() bool { return describe(r.Changes) == "" }

// WantEmpty fails the test if the plan changes anything.
func (r *Result) WantEmpty() *Result {
	r.t.Helper()
	if !r.Empty() {
		r.t.Errorf("want an empty plan, got:%s", describe(r.Changes))
	}
	return r
}

// Planned returns the planned value of a resource instance, a data source or an output ("output.NAME").
func (r *Result) Planned(address string) Value {
	r.t.Helper()
	if change, ok := r.Changes[address]; ok {
		return Value{r.t, "planned " + address, change.After}
	}
	value, ok := r.plan.Outputs[address]
	if !ok {
		r.t.Fatalf("the plan does not hold %s", address)
	}
	return Value{r.t, "planned " + address, value}
}

// Writes returns the names of the calls that were not reads, in order, refused ones included.
func (r *Result) Writes() []string {
	var actions []string
	for _, call := range r.Calls {
		if call.Write {
			actions = append(actions, call.Action)
		}
	}
	return actions
}

// WantAtOnce fails the test if the command, which should have given up without a wait, went on for half a minute.
func (r *Result) WantAtOnce() *Result {
	r.t.Helper()
	if r.Elapsed >= 30*time.Second {
		r.t.Fatalf("the command went on for %s", r.Elapsed)
	}
	return r
}

// WantWrites fails the test unless the command made exactly these writes, in this order.
func (r *Result) WantWrites(actions ...string) *Result {
	r.t.Helper()
	if got := r.Writes(); !slices.Equal(got, actions) {
		r.t.Errorf("the writes were %v, want %v", got, actions)
	}
	return r
}

// describe lists the changes that do something. It gives "" if none does.
func describe(changes map[string]core.Change) string {
	var text strings.Builder
	for _, address := range slices.Sorted(maps.Keys(changes)) {
		if change := changes[address]; change.Action != NoOp {
			fmt.Fprintf(&text, "\n  %s: %s", address, change)
		}
	}
	return text.String()
}

// CallsTo counts the calls of an action that the command made, and those of them that AWS accepted.
func (r *Result) CallsTo(action string) (made, accepted int) {
	for _, call := range r.Calls {
		if call.Action != action {
			continue
		}
		made++
		if call.Error == "" {
			accepted++
		}
	}
	return made, accepted
}
