package simulator

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Call is one entry of the call log.
type Call struct {
	Service, Action, Region, Account string
	// Params is the input as it was on the wire, without Action and Version.
	Params url.Values
	// Write tells whether the action is one that changes something; TookEffect, whether this call of it did.
	Write, TookEffect bool
	// Error is the code that the caller got: "" for success, "ConnectionDropped" for no answer,
	// "ReplySpoiled" for something that is not the call's own reply.
	Error string
	// Fault is the kind of the injected fault that struck the call, if one did.
	Fault     FaultKind `json:",omitempty"`
	RequestID string
	Time      time.Time
}

// Calls returns the call log, oldest first.
func (s *Simulator) Calls() []Call {
	defer s.lock()()
	return slices.Clip(s.calls)
}

func (s *Simulator) log(call Call) {
	s.calls = append(s.calls, call)
	if limit := s.options.MaxCalls; limit > 0 && len(s.calls) > limit {
		s.calls = s.calls[1:] // append lets go of the dropped ones when it next grows
	}
}

// ResetCalls empties the call log.
func (s *Simulator) ResetCalls() {
	defer s.lock()()
	s.calls = nil
}

func writes(service, action string) bool {
	return service != "sts" && !strings.HasPrefix(action, "Describe") && !strings.HasPrefix(action, "List") && !strings.HasPrefix(action, "Get")
}

func (c Call) withoutSecrets() Call {
	c.Params = maps.Clone(c.Params)
	for key := range c.Params {
		if strings.Contains(key, "Passwords.") || slices.Contains([]string{"AuthToken", "WebIdentityToken", "TokenCode", "ExternalId"}, key) {
			c.Params.Set(key, "(hidden)")
		}
	}
	return c
}
