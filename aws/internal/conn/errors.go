package conn

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/request"
)

// IsCode tells whether err is an AWS error with one of the codes.
func IsCode(err error, codes ...string) bool {
	apiErr, ok := errors.AsType[awserr.Error](err)
	return ok && slices.Contains(codes, apiErr.Code())
}

// IsDenied tells whether IAM refused the call.
func IsDenied(err error) bool {
	return IsCode(err, "AccessDenied", "AccessDeniedException", "UnauthorizedOperation")
}

// IsUnreachable tells whether there was no connection to the service.
func IsUnreachable(err error) bool { return failedToConnect(err) }

// HasMessage tells whether err is an AWS error with the code, whose message holds the fragment.
func HasMessage(err error, code, fragment string) bool {
	apiErr, ok := errors.AsType[awserr.Error](err)
	return ok && apiErr.Code() == code && strings.Contains(apiErr.Message(), fragment)
}

// callError is a failed call, on one line and free of the request's secrets.
// It is an awserr.RequestFailure.
type callError struct {
	operation string
	code      string
	message   string
	requestID string
	status    int
	attempts  int
	cause     error
}

func newCallError(r *request.Request, err error) *callError {
	e := &callError{operation: r.Operation.Name, message: err.Error(), requestID: r.RequestID, attempts: r.RetryCount + 1, cause: rootCause(err)}
	if r.HTTPResponse != nil {
		e.status = r.HTTPResponse.StatusCode
	}
	if apiErr, ok := errors.AsType[awserr.Error](err); ok {
		e.code, e.message = apiErr.Code(), apiErr.Message()
	}
	if failure, ok := errors.AsType[awserr.RequestFailure](err); ok && failure.RequestID() != "" {
		e.requestID = failure.RequestID()
	}

	cause := e.cause
	if urlErr, ok := errors.AsType[*url.Error](cause); ok {
		cause = urlErr.Err
	}
	host := r.HTTPRequest.URL.Host
	switch {
	case e.code == request.CanceledErrorCode:
		e.message = cause.Error()
	case failedToConnect(cause):
		e.message = fmt.Sprintf("cannot reach %s: %v", host, cause)
	case e.code == request.ErrCodeRequestError:
		e.message = fmt.Sprintf("no answer from %s: %v", host, cause)
	case gotForeignReply(r):
		// The SDK's text is a dump of the reply, which could hold anything.
		e.message = fmt.Sprintf("%s sent a reply (HTTP %d) that is cut short or not from the AWS API", host, e.status)
		// The status is not AWS's, so it must not pass for a refusal.
		e.code, e.status = request.ErrCodeSerialization, 0
	}
	_, secrets := redactedParameters(r)
	for _, secret := range secrets {
		e.message = strings.ReplaceAll(e.message, secret, redacted)
	}
	e.message = strings.Join(strings.Fields(e.message), " ")
	return e
}

func interrupted(cause error) error { return awserr.New(request.CanceledErrorCode, "", cause) }

// rootCause digs through the SDK's errors, which predate errors.Unwrap.
func rootCause(err error) error {
	for {
		apiErr, ok := errors.AsType[awserr.Error](err)
		if !ok || apiErr.OrigErr() == nil {
			return err
		}
		err = apiErr.OrigErr()
	}
}

func (e *callError) reason() string { return e.code + ": " + e.message }

func (e *callError) Error() string {
	var notes []string
	if e.requestID != "" {
		notes = append(notes, "request id "+e.requestID)
	}
	if e.attempts > 1 {
		notes = append(notes, fmt.Sprintf("%d attempts", e.attempts))
	}
	text := e.operation + ": " + e.reason()
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

func (e *callError) Code() string      { return e.code }
func (e *callError) Message() string   { return e.message }
func (e *callError) OrigErr() error    { return e.cause }
func (e *callError) Unwrap() error     { return e.cause }
func (e *callError) StatusCode() int   { return e.status }
func (e *callError) RequestID() string { return e.requestID }
