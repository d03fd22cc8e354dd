package simulator

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// controlInput is the JSON body of a control. Each control reads the fields that it needs.
type controlInput struct {
	Fault
	Region, Account, ID, Version, Reason, Duration, Element string
	Share                                                   float64
	Seed                                                    uint64
	Deny                                                    bool
}

func (s *Simulator) serveControl(r *http.Request, name string, body []byte) reply {
	result, err := s.control(r.Method+" "+name, body)
	status := http.StatusOK
	if err != nil {
		status, result = http.StatusBadRequest, map[string]string{"Error": err.Error()}
	}
	encoded, _ := json.Marshal(result) //nolint:errchkjson // plain data
	return reply{status, http.Header{"Content-Type": {"application/json"}}, append(encoded, '\n')}
}

func (s *Simulator) control(route string, body []byte) (any, error) {
	var in controlInput
	if len(body) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&in); err != nil {
			return nil, fmt.Errorf("reading the JSON body: %w", err)
		}
	}
	region := s.Region(cmp.Or(in.Region, "us-east-1")).InAccount(cmp.Or(in.Account, DefaultAccount))
	var err error
	switch route {
	case "GET calls":
		calls := []Call{}
		for _, call := range s.Calls() {
			calls = append(calls, call.withoutSecrets())
		}
		return calls, nil
	case "GET objects":
		return region.Objects(), nil
	case "DELETE calls":
		s.ResetCalls()
	case "POST faults":
		if err = in.check(); err == nil {
			s.Inject(in.Fault)
		}
	case "DELETE faults":
		s.ClearFaults()
	case "POST throttle":
		s.ThrottleShare(in.Share, in.Seed)
	case "POST omit":
		s.OmitElement(in.Element)
	case "POST deny-listings":
		s.DenyListings(in.Deny)
	case "POST advance":
		var d time.Duration
		if d, err = time.ParseDuration(in.Duration); err == nil {
			s.Advance(d)
		}
	case "POST failover":
		err = region.Failover(in.ID)
	case "POST backup":
		err = region.Backup(in.ID)
	case "POST maintenance":
		err = region.MaintenanceWindow(in.ID)
	case "POST patch":
		err = region.PatchEngine(in.ID, in.Version)
	case "POST fail-next-create":
		region.FailNextCreate(in.Reason)
	case "POST roll-back-next-resize":
		region.RollBackNextResize(in.Reason)
	default:
		err = fmt.Errorf("there is no control %q", route)
	}
	return struct{}{}, err
}

func (f Fault) check() error {
	if !slices.Contains([]FaultKind{"", Refusal, ServerError, Throttle, Drop}, f.Kind) {
		return fmt.Errorf("kind %q is none of refusal, server-error, throttle and drop", f.Kind)
	}
	if f.Status != 0 && (f.Status < 400 || f.Status > 599) {
		return errors.New("status must be from 400 to 599")
	}
	return nil
}
