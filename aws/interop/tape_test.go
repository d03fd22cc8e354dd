//go:build interop

package interop

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"terraform-provider-elasticache/aws/simulator"
)

// A tape serves a simulator, and keeps each write that took effect as a line for replay.
type tape struct {
	sim *simulator.Simulator
	// turn keeps the lines in the simulator's order, on which the ids that it makes up depend.
	turn  sync.Mutex
	lines strings.Builder
}

func (t *tape) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // the caller has gone
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	t.turn.Lock()
	defer t.turn.Unlock()
	earlier := len(t.sim.Calls())
	t.sim.ServeHTTP(reply, request)
	for _, call := range t.sim.Calls()[earlier:] {
		if call.TookEffect {
			fmt.Fprintln(&t.lines, call.Region, call.Service, call.Action, string(body))
		}
	}
}

// take returns the lines since the last take.
func (t *tape) take() string {
	t.turn.Lock()
	defer t.turn.Unlock()
	defer t.lines.Reset()
	return t.lines.String()
}
