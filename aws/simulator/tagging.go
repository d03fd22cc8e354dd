package simulator

import "terraform-provider-elasticache/aws/simulator/internal/api"

// TaggingAPI is how the Resource Groups Tagging API answers.
type TaggingAPI string

// The ways for the tagging API to answer. Calls are logged under each.
const (
	TaggingServed TaggingAPI = ""
	// TaggingDenied is an IAM policy that lacks tag:GetResources.
	TaggingDenied TaggingAPI = "denied"
	// TaggingAbsent is an endpoint that does not know the service, and so does not answer in its protocol.
	TaggingAbsent TaggingAPI = "absent"
)

// SetTaggingAPI serves, denies or removes the Resource Groups Tagging API.
func (s *Simulator) SetTaggingAPI(how TaggingAPI) {
	defer s.lock()()
	s.hindrance.tagging = how
}

func (h *hindrance) lacksServiceOf(call *Call) bool {
	return call.Service == "tagging" && h.tagging == TaggingAbsent
}

func (h *hindrance) refuseTagging(call *Call) error {
	switch {
	case h.lacksServiceOf(call):
		return noSuchService(call.Service)
	case call.Service == "tagging" && h.tagging == TaggingDenied:
		return api.Refuse("AccessDeniedException", "User simulator is not authorized to perform: tag:%s", call.Action)
	}
	return nil
}

func noSuchService(name string) error {
	return api.Refuse("InvalidAction", "The simulator does not have the service %q.", name)
}
