// Package api is what a simulated service needs of the wire: requests, actions, errors and protocols.
package api

import (
	"fmt"
	"net/http"
	"net/url"
)

// Caller is who signed a request.
type Caller struct {
	Account, Partition, SessionToken string
}

// Request is one parsed call.
type Request struct {
	Action string
	Caller Caller
	// Params is the input in flat form, for the call log.
	Params url.Values
	// Decode fills an input struct, and refuses any parameter that the struct lacks.
	Decode func(input any) error
}

// Action carries out one call and returns the value to encode as its result.
type Action func(*Request) (any, error)

// Actions is a service in one account and region, by action name.
type Actions map[string]Action

// Handle makes an Action of a function that takes a typed input.
func Handle[Input any](run func(*Input) (any, error)) Action {
	return func(request *Request) (any, error) {
		var input Input
		if err := request.Decode(&input); err != nil {
			return nil, err
		}
		return run(&input)
	}
}

// Protocol is one of AWS's wire formats.
type Protocol interface {
	ContentType() string
	Parse(header http.Header, body []byte) (*Request, error)
	EncodeResult(action string, result any, requestID string) ([]byte, error)
	EncodeError(refusal *Error, requestID string) []byte
}

// Error is a refusal as it goes on the wire.
type Error struct {
	Status        int
	Code, Message string
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// Refuse returns an error with HTTP status 400.
func Refuse(code, format string, args ...any) error {
	return &Error{http.StatusBadRequest, code, fmt.Sprintf(format, args...)}
}

// NotFound returns an error with HTTP status 404.
func NotFound(code, format string, args ...any) error {
	return &Error{http.StatusNotFound, code, fmt.Sprintf(format, args...)}
}
