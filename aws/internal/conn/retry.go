package conn

import (
	"crypto/tls"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"time"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/request"
)

const (
	defaultAttempts = 25
	// briefAttempts is for failures that waiting is unlikely to cure.
	briefAttempts = 3
	// blipAttempts outlast about a second of dropped connections or foreign replies.
	blipAttempts = 3 * briefAttempts
	// foreignPatience is how long an endpoint that was AWS may answer as something else.
	foreignPatience = 30 * time.Second

	firstBackoff  = 30 * time.Millisecond
	backoffGrowth = 1.5
	maxBackoff    = 10 * time.Second
	// gapsPerBackoff ties the pause after throttling to how hard the pacer is braking.
	gapsPerBackoff = 10
)

// verdict is what became of one attempt.
type verdict int

const (
	settled      verdict = iota // AWS did it, or refused for good
	throttled                   // refused for now
	expired                     // refused for the age of the credentials
	notConnected                // never left
	unanswered                  // timed out, so it may have taken effect
	unclear                     // dropped, foreign, cancelled or 5xx, so it may have taken effect
)

func judge(r *request.Request) verdict {
	if r.Error == nil {
		return settled
	}
	status, cause := r.HTTPResponse.StatusCode, rootCause(r.Error)
	switch {
	case request.IsErrorThrottle(r.Error), status == http.StatusTooManyRequests:
		return throttled
	case request.IsErrorExpiredCreds(r.Error):
		return expired
	case failedToConnect(cause):
		return notConnected
	case status == 0 && timedOut(cause):
		return unanswered
	case gotForeignReply(r),
		status < http.StatusMultipleChoices,
		status >= http.StatusInternalServerError && status != http.StatusNotImplemented,
		IsCode(r.Error, "RequestTimeout", "RequestTimeoutException"):
		return unclear
	}
	return settled
}

func failedToConnect(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok && slices.Contains([]string{"dial", "proxyconnect"}, op.Op) {
		return true
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	return untrusted || notTLS || errors.Is(err, http.ErrSchemeMismatch)
}

func timedOut(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func (v verdict) mayHaveActed() bool { return v == unanswered || v == unclear }

func (e *endpoint) afterAttempt(r *request.Request) {
	v := judge(r)
	if r.HTTPResponse != nil && r.HTTPResponse.StatusCode != 0 {
		e.noteReply(r)
		sentAt, _ := r.Context().Value(sentKey{}).(time.Duration)
		e.pacer.observe(sentAt, v == throttled)
	}
	if v.mayHaveActed() && !isRead(r.Operation.Name) {
		markUncertain(r.Context())
	}
	e.logAttempt(r)
}

func (e *endpoint) noteReply(r *request.Request) {
	if gotForeignReply(r) {
		e.foreignSince.CompareAndSwap(nil, new(time.Now()))
		return
	}
	e.answered.Store(true)
	e.foreignSince.Store(nil)
}

// mayBeAWSAgain tells whether foreign replies are still worth waiting out. The calls that follow
// a failure do not start the wait anew.
func (e *endpoint) mayBeAWSAgain(r *request.Request) bool {
	if since := e.foreignSince.Load(); since != nil && time.Since(*since) >= foreignPatience {
		return false
	}
	return e.answered.Load() && time.Since(r.Time) < foreignPatience
}

// retryOrFail either sleeps and clears the error, which makes the SDK send the
// request again, or gives the error its final form.
func (e *endpoint) retryOrFail(r *request.Request) {
	v := judge(r)
	failed := newCallError(r, r.Error)
	if r.Context().Err() != nil || !e.worthRetrying(r, v) {
		r.Error = failed
		return
	}
	if cache, ok := e.session.resolved.Credentials.(*awsv2.CredentialsCache); ok && v == expired {
		cache.Invalidate()
	}
	longest := maxBackoff
	if v == throttled && r.RetryCount < defaultAttempts/2 { // while other calls get through, this one was only unlucky
		longest = min(longest, gapsPerBackoff*max(e.pacer.currentGap(), minGap))
	}
	if err := aws.SleepWithContext(r.Context(), backoff(r.RetryCount, longest)); err != nil {
		r.Error = newCallError(r, interrupted(fmt.Errorf("%w while waiting to retry after %s", err, failed.reason())))
		return
	}
	r.RetryCount++
	r.Retryable, r.Error = aws.Bool(true), nil
}

func (e *endpoint) worthRetrying(r *request.Request, v verdict) bool {
	attempts := r.RetryCount + 1
	switch {
	case v == settled, attempts >= e.maxAttempts:
		return false
	case v.mayHaveActed() && r.Context().Value(atMostOnceKey{}) != nil:
		return false
	case v == expired:
		return attempts < briefAttempts
	case gotForeignReply(r):
		return attempts < blipAttempts || e.mayBeAWSAgain(r)
	case v == throttled, e.answered.Load():
		return true
	case v == unclear && r.HTTPResponse.StatusCode == 0:
		return attempts < blipAttempts
	}
	// An endpoint that has never answered is more likely wrong than briefly down.
	return attempts < briefAttempts && time.Since(r.Time) < connectTimeout/2
}

// backoff is the jittered pause before a retry; retries counts the earlier ones.
func backoff(retries int, longest time.Duration) time.Duration {
	ceiling := time.Duration(min(float64(firstBackoff)*math.Pow(backoffGrowth, float64(retries)), float64(longest)))
	return ceiling/2 + rand.N(ceiling/2)
}
