package simulator

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"regexp"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// FaultKind is how an injected fault fails a call.
type FaultKind string

// The kinds of fault. The zero kind is Refusal.
const (
	Refusal     FaultKind = "refusal"
	ServerError FaultKind = "server-error"
	Throttle    FaultKind = "throttle"
	Drop        FaultKind = "drop"
)

// Forever is the Count of a fault that never wears off.
const Forever = -1

const droppedCode = "ConnectionDropped"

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

func (f Fault) refusal(service string) error {
	switch f.Kind {
	case ServerError:
		return &api.Error{Status: http.StatusInternalServerError, Code: "InternalFailure", Message: "An internal error has occurred."}
	case Throttle:
		return api.Refuse(cmp.Or(map[string]string{"ec2": "RequestLimitExceeded", "logs": "ThrottlingException"}[service], "Throttling"), "Rate exceeded")
	case Drop:
		return &api.Error{Code: droppedCode}
	default:
		return &api.Error{Status: cmp.Or(f.Status, http.StatusBadRequest), Code: cmp.Or(f.Code, "InvalidParameterValue"), Message: cmp.Or(f.Message, "The simulator was told to refuse this call.")}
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
	hook          Hook
}

type armedFault struct {
	Fault
	matched int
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
		return &api.Error{Status: http.StatusForbidden, Code: "AccessDenied", Message: "User simulator is not authorized to perform: elasticache:" + call.Action + " on resource: *"}
	}
	return nil
}

func (h *hindrance) faultFor(call *Call) *Fault {
	var hit *Fault
	for _, f := range h.faults {
		if f.Action != call.Action && (f.Action != "" || call.Service == "sts") {
			continue
		}
		f.matched++
		past := f.matched - max(f.Nth, 1)
		if hit == nil && past >= 0 && (f.Count == Forever || past < max(f.Count, 1)) {
			hit = &f.Fault
		}
	}
	return hit
}

func (h *hindrance) omit(body []byte) []byte {
	if h.omitted == nil {
		return body
	}
	return h.omitted.ReplaceAll(body, nil)
}
