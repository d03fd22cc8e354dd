package logs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// Protocol is the wire format of CloudWatch Logs: JSON both ways, and the action in a header.
var Protocol = protocol{}

type protocol struct{}

func (protocol) ContentType() string { return "application/x-amz-json-1.1" }

func (protocol) Parse(header http.Header, body []byte) (*api.Request, error) {
	var fields map[string]any
	if err := json.Unmarshal(body, &fields); err != nil {
		return nil, api.Refuse("SerializationException", "The request is not a JSON object: %v", err)
	}
	params := url.Values{}
	for name, value := range fields {
		params.Set(name, fmt.Sprint(value))
	}
	decode := func(input any) error {
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(input); err != nil {
			return api.Refuse("UnknownParameter", "The simulator cannot read the request: %v", err)
		}
		return nil
	}
	return &api.Request{Action: strings.TrimPrefix(header.Get("X-Amz-Target"), "Logs_20140328."), Params: params, Decode: decode}, nil
}

func (protocol) EncodeResult(_ string, result any, _ string) ([]byte, error) {
	if result == nil {
		return nil, nil // as AWS does, where an operation has no output
	}
	return json.Marshal(result)
}

func (protocol) EncodeError(refusal *api.Error, _ string) []byte {
	body, _ := json.Marshal(map[string]string{"__type": refusal.Code, "message": refusal.Message}) // strings always encode
	return body
}
