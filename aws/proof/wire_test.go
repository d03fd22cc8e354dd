package proof_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"terraform-provider-elasticache/aws/simulator"
)

type faultKind string

const (
	refusal     faultKind = "refusal"
	serverError faultKind = "500"
	throttling  faultKind = "throttling"
	dropped     faultKind = "dropped"
	timeOut     faultKind = "time-out"
	ctrlC       faultKind = "Ctrl-C"
	// kill is always lasting. Only the sweep of replacements has it: after any other create it leaves an object to import.
	kill faultKind = "kill"

	// The simulator makes these: replies with status 200 that are not the operation's own, and reads that lag.
	webPage     = faultKind(simulator.WebPage)
	emptyReply  = faultKind(simulator.Empty)
	cutReply    = faultKind(simulator.Cut)
	staleRead   = faultKind(simulator.Stale)
	notFoundYet = faultKind(simulator.NotFoundYet)
)

var simulated = []faultKind{webPage, emptyReply, cutReply, staleRead, notFoundYet}

type fault struct {
	kind faultKind
	// afterEffect lets the call reach AWS, and spoils only the reply.
	afterEffect bool
	// lasting spoils every later call of the command too.
	lasting bool
}

func faults() []fault {
	all := []fault{{kind: ctrlC}, {kind: ctrlC, afterEffect: true}, {kind: staleRead}, {kind: notFoundYet}}
	for _, lasting := range []bool{false, true} {
		all = append(all, fault{kind: refusal, lasting: lasting}, fault{kind: throttling, lasting: lasting})
		for _, kind := range []faultKind{serverError, dropped, timeOut, webPage, emptyReply, cutReply} {
			all = append(all, fault{kind, false, lasting}, fault{kind, true, lasting})
		}
	}
	return all
}

// passes tells whether the provider must ride the fault out.
func (f fault) passes() bool {
	return !f.lasting && !slices.Contains([]faultKind{refusal, timeOut, ctrlC}, f.kind)
}

// fits tells whether a call can have the fault.
func (f fault) fits(call simulator.Call, followsAWrite bool) bool {
	if f.kind == staleRead || f.kind == notFoundYet {
		return !call.Write && followsAWrite
	}
	return call.Write || !f.afterEffect // a read has no effect to come before or after
}

func (f fault) String() string {
	name := string(f.kind)
	if f.afterEffect {
		name += "_after"
	}
	if f.lasting {
		name += "_lasting"
	}
	return name
}

// wire lies between the provider and the simulator, and spoils calls by their place in a command.
type wire struct {
	sim *simulator.Simulator

	mu        sync.Mutex
	armed     bool
	countdown int
	fault     fault
	interrupt func()
	killed    sync.Once
}

// arm spoils the call that follows so many others.
func (w *wire) arm(calls int, f fault, interrupt func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.armed, w.countdown, w.fault, w.interrupt = true, calls+1, f, interrupt
}

// disarm tells whether the fault struck.
func (w *wire) disarm() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.armed = false
	w.sim.ClearFaults()
	return w.countdown <= 0
}

// spoiledAReply tells whether the fault made a difference. One that the simulator makes may find no call that it fits.
func (w *wire) spoiledAReply() bool {
	if !slices.Contains(simulated, w.fault.kind) {
		return true
	}
	return slices.ContainsFunc(w.sim.Calls(), func(call simulator.Call) bool { return string(call.Fault) == string(w.fault.kind) })
}

func (w *wire) strikes() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.armed {
		return false
	}
	w.countdown--
	goesOn := w.countdown < 0 && w.fault.lasting
	return w.countdown == 0 || goesOn
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	if !w.strikes() {
		return w.sim.Transport().RoundTrip(request)
	}
	if slices.Contains(simulated, w.fault.kind) {
		w.sim.Inject(simulator.Fault{Kind: simulator.FaultKind(w.fault.kind), After: w.fault.afterEffect})
		return w.sim.Transport().RoundTrip(request)
	}
	if w.fault.afterEffect {
		if response, err := w.sim.Transport().RoundTrip(request); err == nil {
			response.Body.Close()
		}
	}
	switch w.fault.kind {
	case refusal:
		return errorReply(request, http.StatusBadRequest, "InvalidParameterValue"), nil
	case serverError:
		return errorReply(request, http.StatusInternalServerError, "InternalFailure"), nil
	case throttling:
		return errorReply(request, http.StatusBadRequest, "Throttling"), nil
	case dropped:
		return nil, io.ErrUnexpectedEOF
	case kill:
		w.killed.Do(w.interrupt)
		return nil, context.Canceled
	case ctrlC:
		w.interrupt()
	}
	<-request.Context().Done()
	return nil, request.Context().Err()
}

func errorReply(request *http.Request, status int, code string) *http.Response {
	body := fmt.Sprintf("<ErrorResponse><Error><Code>%s</Code><Message>injected</Message></Error><RequestId>0</RequestId></ErrorResponse>", code)
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body)), Request: request}
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }
