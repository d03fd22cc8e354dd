package simulator

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// FaultKind is how an injected fault fails a call.
type FaultKind string

// The kinds of fault that fail a call outright. The zero kind is Refusal.
const (
	Refusal     FaultKind = "refusal"
	ServerError FaultKind = "server-error"
	Throttle    FaultKind = "throttle"
	Drop        FaultKind = "drop"
)

// The kinds of fault that put something else in place of the reply, with status 200 unless the fault has a Status.
const (
	// WebPage is an HTML page, as a proxy sends.
	WebPage FaultKind = "web-page"
	// Empty has no body, and none of AWS's headers.
	Empty FaultKind = "empty"
	// Cut is the first half of the true body.
	Cut FaultKind = "cut"
	// WrongOperation is a well-formed reply to another operation.
	WrongOperation FaultKind = "wrong-operation"
)

// The kinds of fault that make a read lag behind the writes. From its Nth matching call on, such a fault waits for
// reads to which it makes a difference, and only those use up its Count.
const (
	// Stale repeats the last reply that the same request got before the region's most recent write.
	Stale FaultKind = "stale"
	// NotFoundYet answers a read that names an object of the last minute as if there were no such object,
	// unless the same action has already shown it. A listing is answered truly.
	NotFoundYet FaultKind = "not-found-yet"
)

var faultKinds = []FaultKind{Refusal, ServerError, Throttle, Drop, WebPage, Empty, Cut, WrongOperation, Stale, NotFoundYet}

func (k FaultKind) spoilsReply() bool {
	return slices.Contains([]FaultKind{WebPage, Empty, Cut, WrongOperation}, k)
}

func (k FaultKind) lags() bool { return k == Stale || k == NotFoundYet }

// Forever is the Count of a fault that never wears off.
const Forever = -1

const (
	droppedCode = "ConnectionDropped"
	spoiledCode = "ReplySpoiled"
)

// Fault fails calls. Calls to STS match only a fault that names their Action.
type Fault struct {
	Kind FaultKind
	// Action limits the fault to one action; "" matches any.
	Action string
	// Nth is the first matching call to fail, counted from 1 at the injection; 0 means 1.
	Nth int
	// Count is how many matching calls fail from there on; 0 means 1.
	Count int
	// After lets the call take effect before it fails.
	After bool
	// Code, Message and Status describe a Refusal. The default is InvalidParameterValue with status 400.
	Code, Message string
	Status        int
}

// preventsCall tells whether the call is not carried out. A read whose reply is spoiled is, to have a body to spoil.
func (f Fault) preventsCall(call *Call) bool {
	if f.Kind.spoilsReply() && !call.Write {
		return false
	}
	return !f.After
}

// answer stands in for the service's own.
func (f Fault) answer(call *Call) answer {
	if f.Kind.spoilsReply() {
		body, err := protocols[call.Service].EncodeResult(call.Action, struct{}{}, call.RequestID)
		return answer{body, err}
	}
	return answer{err: f.refusal(call.Service)}
}

func (f Fault) refusal(service string) error {
	switch f.Kind {
	case ServerError:
		return &api.Error{Status: http.StatusInternalServerError, Code: "InternalFailure", Message: "An internal error has occurred."}
	case Throttle:
		codes := map[string]string{
			"ec2":     "RequestLimitExceeded",
			"kms":     "ThrottlingException",
			"logs":    "ThrottlingException",
			"tagging": "ThrottledException",
		}
		return api.Refuse(cmp.Or(codes[service], "Throttling"), "Rate exceeded")
	case Drop:
		return &api.Error{Code: droppedCode}
	default:
		return &api.Error{
			Status:  cmp.Or(f.Status, http.StatusBadRequest),
			Code:    cmp.Or(f.Code, "InvalidParameterValue"),
			Message: cmp.Or(f.Message, "The simulator was told to refuse this call."),
		}
	}
}

// Hook runs around a call, outside the simulator's lock, so it may use any control. proceed carries the call out and
// returns its log entry. If the hook does not call proceed, the connection drops and nothing is logged.
type Hook func(call Call, proceed func() Call)

// hindrance is everything that has been switched on to make calls go wrong.
type hindrance struct {
	faults        []*armedFault
	throttleShare float64
	dice          *rand.Rand
	omitted       *regexp.Regexp
	denyListings  bool
	tagging       TaggingAPI
	hook          Hook
}

type armedFault struct {
	Fault
	matched, struck int
}

// Inject arms a fault. Where several match a call, the first injected wins.
func (s *Simulator) Inject(fault Fault) {
	defer s.lock()()
	s.hindrance.faults = append(s.hindrance.faults, &armedFault{Fault: fault})
}

// ClearFaults disarms every injected fault.
func (s *Simulator) ClearFaults() {
	defer s.lock()()
	s.hindrance.faults = nil
}

// ThrottleShare throttles a share of calls, from 0 to 1, drawn from a seeded sequence.
func (s *Simulator) ThrottleShare(share float64, seed uint64) {
	defer s.lock()()
	s.hindrance.throttleShare, s.hindrance.dice = share, rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // must be repeatable
}

// OmitElement drops every XML element of this name from successful replies; "" stops that.
func (s *Simulator) OmitElement(name string) {
	defer s.lock()()
	s.hindrance.omitted = nil
	if name = regexp.QuoteMeta(name); name != "" {
		s.hindrance.omitted = regexp.MustCompile(`(?s)<` + name + `>.*?</` + name + `>`)
	}
}

// DenyListings acts as an IAM policy scoped to single ARNs does: a Describe that names no object is denied.
func (s *Simulator) DenyListings(deny bool) {
	defer s.lock()()
	s.hindrance.denyListings = deny
}

// SetHook installs the hook that runs around each call; nil removes it.
func (s *Simulator) SetHook(hook Hook) {
	defer s.lock()()
	s.hindrance.hook = hook
}

func (s *Simulator) currentHook() Hook {
	defer s.lock()()
	return s.hindrance.hook
}

// scopedBy gives, for each Describe that a policy can scope, the parameter that names one object.
var scopedBy = map[string]string{
	"DescribeCacheClusters": "CacheClusterId", "DescribeReplicationGroups": "ReplicationGroupId",
	"DescribeCacheParameterGroups": "CacheParameterGroupName", "DescribeCacheSubnetGroups": "CacheSubnetGroupName",
	"DescribeSnapshots": "SnapshotName", "DescribeUsers": "UserId", "DescribeUserGroups": "UserGroupId",
	"DescribeReservedCacheNodes": "ReservedCacheNodeId", "DescribeGlobalReplicationGroups": "GlobalReplicationGroupId",
	"DescribeServerlessCaches": "ServerlessCacheName", "DescribeServerlessCacheSnapshots": "ServerlessCacheSnapshotName",
}

func (h *hindrance) refuse(call *Call) error {
	if h.throttleShare > 0 && h.dice.Float64() < h.throttleShare {
		return Fault{Kind: Throttle}.refusal(call.Service)
	}
	if id, scoped := scopedBy[call.Action]; h.denyListings && scoped && call.Params.Get(id) == "" {
		return &api.Error{
			Status:  http.StatusForbidden,
			Code:    "AccessDenied",
			Message: "User simulator is not authorized to perform: elasticache:" + call.Action + " on resource: *",
		}
	}
	return nil
}

// faultsDueAt counts a call against each fault that matches it, and returns those whose turn it is.
func (h *hindrance) faultsDueAt(call *Call) []*armedFault {
	var due []*armedFault
	for _, f := range h.faults {
		if !f.matches(call) {
			continue
		}
		f.matched++
		if f.isDue() {
			due = append(due, f)
		}
	}
	return due
}

func (f *armedFault) matches(call *Call) bool {
	if f.Action == "" {
		return call.Service != "sts"
	}
	return f.Action == call.Action
}

func (f *armedFault) isDue() bool {
	used := f.matched - max(f.Nth, 1)
	if used < 0 {
		return false
	}
	if f.Kind.lags() {
		used = f.struck
	}
	return f.Count == Forever || used < max(f.Count, 1)
}

// firstFailure returns the first of the faults that fails a call, or nil.
func firstFailure(due []*armedFault) *Fault {
	for _, f := range due {
		if !f.Kind.lags() {
			return &f.Fault
		}
	}
	return nil
}

func (h *hindrance) omit(body []byte) []byte {
	if h.omitted == nil {
		return body
	}
	return h.omitted.ReplaceAll(body, nil)
}
