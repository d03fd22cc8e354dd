package simulator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
	"terraform-provider-elasticache/aws/simulator/internal/sts"
)

const (
	maxRequestBytes = 1 << 20
	requestIDPrefix = "00000000-0000-4000-8000-"
)

var (
	credentialScope = regexp.MustCompile(`Credential=([^,]*)/\d{8}/([^/]+)/([^/]+)/aws4_request`)
	accountInKey    = regexp.MustCompile(`\d{12}`)
)

type reply struct {
	status int
	header http.Header
	body   []byte
}

// ServeHTTP serves AWS calls, and the controls under /_sim/.
func (s *Simulator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := s.serve(r)
	if err != nil {
		panic(http.ErrAbortHandler) // net/http's way to drop a connection
	}
	maps.Copy(w.Header(), answer.header)
	w.WriteHeader(answer.status)
	_, _ = w.Write(answer.body) // a client that has gone needs no answer
}

// Transport returns a RoundTripper that reaches the simulator in memory, whatever host a request names.
func (s *Simulator) Transport() http.RoundTripper { return transport{s} }

type transport struct{ simulator *Simulator }

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	answer, err := t.simulator.serve(r)
	if err != nil {
		return nil, err
	}
	return &http.Response{
		Status: fmt.Sprint(answer.status, " ", http.StatusText(answer.status)), StatusCode: answer.status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Header: answer.header, Request: r,
		Body: io.NopCloser(bytes.NewReader(answer.body)), ContentLength: int64(len(answer.body)),
	}, nil
}

// serve answers one request. An error means that the connection is lost.
func (s *Simulator) serve(r *http.Request) (reply, error) {
	body, err := readBody(r)
	if tooLarge := new(http.MaxBytesError); errors.As(err, &tooLarge) {
		return refusalReply(sts.Protocol, api.Refuse("RequestEntityTooLarge", "A request may hold %d bytes.", maxRequestBytes), ""), nil
	}
	if err != nil {
		return reply{}, err
	}
	if err := r.Context().Err(); err != nil {
		return reply{}, err
	}
	if name, isControl := strings.CutPrefix(r.URL.Path, "/_sim/"); isControl {
		return s.serveControl(r, name, body), nil
	}
	call, accessKey := s.identify(r.Header)
	protocol := protocols[call.Service]
	if protocol == nil {
		return refusalReply(sts.Protocol, noSuchService(call.Service), ""), nil
	}
	request, err := protocol.Parse(r.Header, body)
	if err != nil {
		return refusalReply(protocol, err, ""), nil
	}
	request.Caller = api.Caller{Account: call.Account, Partition: cloud.Partition(call.Region), SessionToken: r.Header.Get("X-Amz-Security-Token")}
	call.Action, call.Params, call.Write = request.Action, request.Params, writes(call.Service, request.Action)
	if err := s.borrowNetwork(r.Context(), call, accessKey); err != nil {
		return refusalReply(protocol, err, ""), nil
	}

	var answer reply
	if hook := s.currentHook(); hook != nil {
		hook(call, func() Call {
			answer = s.perform(&call, protocol, request)
			return call
		})
	} else {
		answer = s.perform(&call, protocol, request)
	}
	if err := s.delay(r.Context()); err != nil {
		return reply{}, err
	}
	if answer.status == 0 {
		return reply{}, io.EOF
	}
	return answer, nil
}

func readBody(r *http.Request) ([]byte, error) {
	if r.Body == nil {
		return nil, nil
	}
	body := http.MaxBytesReader(nil, r.Body, maxRequestBytes)
	defer func() { _ = body.Close() }()
	return io.ReadAll(body)
}

// identify reads the signature. The one call that comes unsigned is STS's AssumeRoleWithWebIdentity.
func (s *Simulator) identify(header http.Header) (call Call, accessKey string) {
	call = Call{Service: "sts", Region: "us-east-1", Account: s.options.Account}
	if scope := credentialScope.FindStringSubmatch(header.Get("Authorization")); scope != nil {
		accessKey, call.Region, call.Service = scope[1], scope[2], scope[3]
		if account := accountInKey.FindString(accessKey); account != "" {
			call.Account = account
		}
	}
	return call, accessKey
}

func (s *Simulator) delay(ctx context.Context) error {
	if s.options.Latency > 0 {
		select {
		case <-time.After(s.options.Latency):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// perform carries out a call and logs it. The zero reply stands for a dropped connection.
func (s *Simulator) perform(call *Call, protocol api.Protocol, request *api.Request) reply {
	defer s.lock()()
	s.requests++
	call.RequestID, call.Time = fmt.Sprintf("%s%012d", requestIDPrefix, s.requests), s.clock.Now()
	result, fault := s.run(call, request)
	if s.hindrance.lacksServiceOf(call) {
		protocol = sts.Protocol
	}
	own := reply{http.StatusOK, replyHeader(protocol, call.RequestID), s.hindrance.omit(result.body)}
	if result.err != nil {
		call.Error = asRefusal(result.err).Code
		own = refusalReply(protocol, result.err, call.RequestID)
	}
	if fault != nil {
		call.Fault = cmp.Or(fault.Kind, Refusal)
	}
	if call.Fault.spoilsReply() {
		call.Error = spoiledCode
		own = fault.spoil(own)
	}
	s.log(*call)
	if call.Fault == Drop {
		return reply{}
	}
	return own
}

// answer is what a service says to a call: an encoded result, or a refusal.
type answer struct {
	body []byte
	err  error
}

func (r *region) answer(call *Call, request *api.Request) answer {
	result, err := r.services[call.Service][call.Action](request)
	if err != nil {
		return answer{err: err}
	}
	body, err := protocols[call.Service].EncodeResult(call.Action, result, call.RequestID)
	return answer{body, err}
}

// run answers a call, and returns the injected fault that struck it, if any.
func (s *Simulator) run(call *Call, request *api.Request) (answer, *Fault) {
	region := s.region(regionKey{call.Account, call.Region})
	if err := s.admit(region, call); err != nil {
		return answer{err: err}, nil
	}
	due := s.hindrance.faultsDueAt(call)
	failure := firstFailure(due)
	if failure != nil && failure.preventsCall(call) {
		return failure.answer(call), failure
	}
	current := region.answer(call, request)
	call.TookEffect = call.Write && current.err == nil
	if failure == nil && !call.Write {
		for _, fault := range due {
			if lagging, differs := s.lag(fault.Kind, call, request, current); differs {
				fault.struck++
				return lagging, &fault.Fault
			}
		}
	}
	if current.err == nil {
		region.past.note(call, current.body)
	}
	if failure != nil && !failure.Kind.spoilsReply() {
		return failure.answer(call), failure
	}
	return current, failure
}

// admit refuses a call that does not get as far as its service.
func (s *Simulator) admit(region *region, call *Call) error {
	if region.services[call.Service][call.Action] == nil {
		return api.Refuse("InvalidAction", "The simulator does not have the %s action %q.", call.Service, call.Action)
	}
	if s.limiter != nil && !s.limiter.AllowN(s.clock.Now(), 1) {
		return Fault{Kind: Throttle}.refusal(call.Service)
	}
	return cmp.Or(s.hindrance.refuseTagging(call), s.hindrance.refuse(call))
}

func asRefusal(err error) *api.Error {
	refusal := &api.Error{Status: http.StatusInternalServerError, Code: "InternalFailure", Message: err.Error()}
	errors.As(err, &refusal)
	return refusal
}

func refusalReply(protocol api.Protocol, err error, requestID string) reply {
	refusal := asRefusal(err)
	return reply{refusal.Status, replyHeader(protocol, requestID), protocol.EncodeError(refusal, requestID)}
}

func replyHeader(protocol api.Protocol, requestID string) http.Header {
	return http.Header{"Content-Type": {protocol.ContentType()}, "X-Amzn-Requestid": {requestID}}
}
