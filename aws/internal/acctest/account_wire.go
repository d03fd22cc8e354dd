package acctest

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"sync"
)

var (
	readAction = regexp.MustCompile(`^(Describe|List|Get|Assume|$)`)
	// A purchase binds an account for years, and a service update cannot be taken back.
	irreversibleAction = regexp.MustCompile(`^(Purchase|BatchApplyUpdateAction)`)

	errIrreversible = errors.New("an acceptance test must do nothing that cannot be undone")
)

// recorder carries an acceptance test's calls. It notes the writes, and stops those that a destroy could not undo.
type recorder struct {
	next http.RoundTripper
	// pretend marks a simulator that the test knows to be one.
	pretend bool

	mu     sync.Mutex
	writes []string
}

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Body == nil {
		return r.next.RoundTrip(request)
	}
	body, err := io.ReadAll(request.Body)
	if err := errors.Join(err, request.Body.Close()); err != nil {
		return nil, err
	}
	form, _ := url.ParseQuery(string(body)) // JSON has no Action
	action := form.Get("Action")
	if irreversibleAction.MatchString(action) && !r.pretend {
		return nil, errIrreversible
	}
	if !readAction.MatchString(action) {
		r.mu.Lock()
		r.writes = append(r.writes, action)
		r.mu.Unlock()
	}
	request = request.Clone(request.Context())
	request.Body = io.NopCloser(bytes.NewReader(body))
	return r.next.RoundTrip(request)
}

// toServer sends every request to one server, whatever endpoint a configuration names.
type toServer struct {
	address   string
	transport http.RoundTripper
}

func (s toServer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme, request.URL.Host = "http", s.address
	return s.transport.RoundTrip(request)
}
