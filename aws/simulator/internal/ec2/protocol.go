package ec2

import (
	"bytes"
	"encoding/xml"
	"fmt"

	"terraform-provider-elasticache/aws/simulator/internal/api"
)

// Protocol is the wire format of EC2: requests as in the query protocol, replies in envelopes of their own.
var Protocol = protocol{api.Query{Version: "2016-11-15", Namespace: "http://ec2.amazonaws.com/doc/2016-11-15/"}}

type protocol struct{ api.Query }

// done is the result of a call that has nothing more to say.
var done = struct {
	Return bool `xml:"return"`
}{true}

func (p protocol) EncodeResult(action string, result any, requestID string) ([]byte, error) {
	var out bytes.Buffer
	err := xml.NewEncoder(&out).EncodeElement(result, xml.StartElement{Name: xml.Name{Space: p.Namespace, Local: action + "Response"}})
	return bytes.Replace(out.Bytes(), []byte(">"), []byte("><requestId>"+requestID+"</requestId>"), 1), err
}

func (protocol) EncodeError(refusal *api.Error, requestID string) []byte {
	return fmt.Appendf(nil, `<Response><Errors><Error><Code>%s</Code><Message>%s</Message></Error></Errors><RequestID>%s</RequestID></Response>`,
		api.EscapeXML(refusal.Code), api.EscapeXML(refusal.Message), requestID)
}

func invalid(format string, args ...any) error {
	return api.Refuse("InvalidParameterValue", format, args...)
}

func badCombination(format string, args ...any) error {
	return api.Refuse("InvalidParameterCombination", format, args...)
}

func missing(name string) error {
	return api.Refuse("MissingParameter", "The request must contain the parameter %s", name)
}

// switchValue is how EC2 wraps a boolean attribute.
type switchValue struct {
	Value bool `xml:"value"`
}
