package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// JSON is the wire format of CloudWatch Logs, KMS and the tagging API: JSON both ways, and the action in a header.
type JSON struct {
	// Target comes before the action in that header.
	Target string
}

// ContentType implements Protocol.
func (JSON) ContentType() string { return "application/x-amz-json-1.1" }

// Parse implements Protocol.
func (j JSON) Parse(header http.Header, body []byte) (*Request, error) {
	var fields map[string]any
	if err := json.Unmarshal(body, &fields); err != nil {
		return nil, Refuse("SerializationException", "The request is not a JSON object: %v", err)
	}
	params := url.Values{}
	for name, value := range fields {
		params.Set(name, fmt.Sprint(value))
	}
	decode := func(input any) error {
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(input); err != nil {
			return Refuse("UnknownParameter", "The simulator cannot read the request: %v", err)
		}
		return nil
	}
	return &Request{Action: strings.TrimPrefix(header.Get("X-Amz-Target"), j.Target+"."), Params: params, Decode: decode}, nil
}

// EncodeResult implements Protocol.
func (JSON) EncodeResult(_ string, result any, _ string) ([]byte, error) {
	if result == nil {
		return nil, nil // as AWS does, where an operation has no output
	}
	return json.Marshal(result)
}

// EncodeError implements Protocol.
func (JSON) EncodeError(refusal *Error, _ string) []byte {
	body, _ := json.Marshal(map[string]string{"__type": refusal.Code, "message": refusal.Message}) // strings always encode
	return body
}
