package conn

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/request"
	"github.com/aws/aws-sdk-go/service/ec2"
)

// aws-sdk-go takes any reply with status 200 for a success, and reads what it cannot find there as
// empty. A proxy's page would then say that an object is gone, or that a write took effect.

// refuseForeignReply fails an attempt whose reply is not the operation's own. It looks only at the
// two ends of a result, which the SDK goes on to decode.
func refuseForeignReply(r *request.Request) {
	body, err := io.ReadAll(r.HTTPResponse.Body)
	_ = r.HTTPResponse.Body.Close() // all has been read
	r.HTTPResponse.Body = io.NopCloser(bytes.NewReader(body))
	if err != nil || !isOwnReply(r, bytes.TrimSpace(body)) {
		r.Error = awserr.New(request.ErrCodeSerialization, "", err)
	}
}

func isOwnReply(r *request.Request, body []byte) bool {
	if r.ClientInfo.JSONVersion != "" {
		return isOwnJSON(r, body)
	}
	operation := r.Operation.Name
	decoder := xml.NewDecoder(bytes.NewReader(body))
	if nextChild(decoder) != operation+"Response" {
		return false
	}
	childless := decoder.InputOffset() == int64(len(body)) && bytes.HasSuffix(body, []byte("/>"))
	if !childless && !bytes.HasSuffix(body, []byte("</"+operation+"Response>")) {
		return false
	}
	switch {
	case len(outputFields(r)) == 0:
		return true
	case r.ClientInfo.ServiceID != ec2.ServiceID:
		return hasChild(decoder, func(name string) bool { return name == operation+"Result" })
	case isRead(operation), strings.HasPrefix(operation, "Create"), strings.HasPrefix(operation, "Associate"):
		// EC2 puts its results straight in the envelope, and writes an empty list as an empty element.
		return hasChild(decoder, func(name string) bool { return slices.Contains(outputFields(r), name) })
	}
	return true
}

// isOwnJSON goes by the request id, since JSON has no envelope, and a write may have no body at all.
func isOwnJSON(r *request.Request, body []byte) bool {
	fields := outputFields(r)
	isObject := bytes.HasPrefix(body, []byte("{"))
	switch {
	case r.RequestID == "":
		return false
	case len(fields) == 0:
		isWholeObject := isObject && json.Valid(body)
		return len(body) == 0 || isWholeObject
	case strings.HasPrefix(r.Operation.Name, "Describe"):
		return isObject && slices.ContainsFunc(fields, func(name string) bool { return bytes.Contains(body, []byte(`"`+name+`"`)) })
	}
	return isObject
}

// outputFields gives the names that the fields of the operation's result have in EC2's XML and in JSON.
func outputFields(r *request.Request) []string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeOf(r.Data).Elem()) {
		if field.IsExported() {
			names = append(names, field.Tag.Get("locationName"))
		}
	}
	return names
}

// nextChild enters the next element and returns its name, or "" at the end of the parent.
func nextChild(decoder *xml.Decoder) string {
	for {
		token, err := decoder.Token()
		if _, ended := token.(xml.EndElement); ended || err != nil {
			return ""
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local
		}
	}
}

func hasChild(decoder *xml.Decoder, wanted func(name string) bool) bool {
	for name := nextChild(decoder); name != ""; name = nextChild(decoder) {
		if wanted(name) {
			return true
		}
		if decoder.Skip() != nil {
			return false
		}
	}
	return false
}

// gotForeignReply tells whether an attempt failed on a reply, of any status, that is neither the
// operation's result nor one of AWS's errors.
func gotForeignReply(r *request.Request) bool {
	if r.HTTPResponse == nil || r.HTTPResponse.StatusCode == 0 {
		return false
	}
	if r.HTTPResponse.StatusCode >= http.StatusInternalServerError && r.RequestID != "" {
		return false // AWS's own front end does not always explain itself
	}
	return IsCode(r.Error, request.ErrCodeSerialization, "")
}
