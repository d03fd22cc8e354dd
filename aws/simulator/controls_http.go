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

	"terraform-provider-elasticache/aws/simulator/doubt"
)

// controlInput is the JSON body of a control. Each control reads the fields that it needs.
type controlInput struct {
	Fault
	Region, Account, Type, ID, Version, Reason, Duration, Element string
	Share                                                         float64
	Seed                                                          uint64
	Deny                                                          bool
}

func (s *Simulator) serveControl(r *http.Request, name string, body []byte) reply {
	if s.options.NoControls {
		return reply{http.StatusNotFound, http.Header{}, []byte("This simulator has no controls.\n")}
	}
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
		if len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
			return nil, errors.New("the body must be one JSON object")
		}
	}
	if err := in.check(); err != nil {
		return nil, err
	}
	region := s.Region(cmp.Or(in.Region, "us-east-1")).InAccount(cmp.Or(in.Account, s.options.Account))
	var err error
	switch route {
	case "GET calls":
		calls := []Call{}
		for _, call := range s.Calls() {
			calls = append(calls, call.withoutSecrets())
		}
		return calls, nil
	case "GET doubts":
		return s.doubtReports(), nil
	case "GET objects":
		return region.Objects(), nil
	case "POST data":
		return s.Data(region.key.name, cmp.Or(in.Type, "replicationgroup"), in.ID), nil
	case "POST write":
		return s.Write(region.key.name, cmp.Or(in.Type, "replicationgroup"), in.ID)
	case "DELETE calls":
		s.ResetCalls()
	case "POST reset":
		err = s.resetFor(in)
	case "POST faults":
		s.Inject(in.Fault)
	case "DELETE faults":
		s.ClearFaults()
	case "POST throttle":
		s.ThrottleShare(in.Share, in.Seed)
	case "POST omit":
		s.OmitElement(in.Element)
	case "POST deny-listings":
		s.DenyListings(in.Deny)
	case "POST advance":
		err = s.advanceBy(in.Duration)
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
	case "POST fail-next-log-delivery":
		region.FailNextLogDelivery(in.Reason)
	case "POST fail-next-snapshot":
		region.FailNextSnapshot()
	case "POST roll-back-next-resize":
		region.RollBackNextResize(in.Reason)
	default:
		err = fmt.Errorf("there is no control %q", route)
	}
	return struct{}{}, err
}

// doubtReport is how one doubt stands in this simulator.
type doubtReport struct {
	Name, Question string
	// Readings holds the meaning of each reading, by name.
	Readings  map[string]string
	Chosen    string
	Consulted bool
}

func (s *Simulator) doubtReports() []doubtReport {
	consulted := s.Consulted()
	var reports []doubtReport
	for _, d := range doubt.All() {
		chosen := s.options.Readings.Of(d)
		report := doubtReport{
			Name:      d.Name,
			Question:  d.Question,
			Readings:  map[string]string{},
			Chosen:    chosen.Name,
			Consulted: slices.Contains(consulted, chosen),
		}
		for _, r := range d.Readings {
			report.Readings[r.Name] = r.Meaning
		}
		reports = append(reports, report)
	}
	return reports
}

func (s *Simulator) resetFor(in controlInput) error {
	switch {
	case in.Region != "":
		return errors.New("a reset takes no region, since a global datastore spans several: name an account, or nothing")
	case in.Account != "":
		s.ResetAccount(in.Account)
	default:
		s.Reset()
	}
	return nil
}

func (s *Simulator) advanceBy(text string) error {
	const longest = 100_000 * time.Hour
	d, err := time.ParseDuration(text)
	switch {
	case err != nil:
		return err
	case d < 0 || d > longest:
		return fmt.Errorf("duration must be from 0 to %.0fh", longest.Hours())
	}
	s.Advance(d)
	return nil
}

func (in controlInput) check() error {
	isErrorStatus := 400 <= in.Status && in.Status <= 599
	switch {
	case in.Kind != "" && !slices.Contains(faultKinds, in.Kind):
		return fmt.Errorf("kind %q is none of %q", in.Kind, faultKinds)
	case in.Status != 0 && !isErrorStatus:
		return errors.New("status must be from 400 to 599")
	case in.Nth < 0 || in.Count < Forever:
		return errors.New("nth cannot be negative, nor count below -1")
	case in.Share < 0 || in.Share > 1:
		return errors.New("share must be from 0 to 1")
	case accountInKey.FindString(in.Account) != in.Account:
		return errors.New("account must be 12 digits")
	}
	return nil
}
