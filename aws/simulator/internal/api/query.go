package api

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Query is the protocol of ElastiCache and STS: a form in, XML out.
type Query struct {
	Version, Namespace string
}

// ContentType is that of replies.
func (Query) ContentType() string { return "text/xml" }

// Parse reads the form.
func (q Query) Parse(_ http.Header, body []byte) (*Request, error) {
	form, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, Refuse("MalformedQueryString", "The request is not a form: %v", err)
	}
	action, version := form.Get("Action"), form.Get("Version")
	if version != q.Version {
		return nil, Refuse("InvalidAction", "Could not find operation %s for version %q", action, version)
	}
	form.Del("Action")
	form.Del("Version")
	return &Request{Action: action, Params: form, Decode: func(input any) error { return DecodeForm(form, input) }}, nil
}

// EncodeResult wraps the result's fields in the action's envelope. A nil result has no Result element.
func (q Query) EncodeResult(action string, result any, requestID string) ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<%sResponse xmlns=%q>`, action, q.Namespace)
	if result != nil {
		if err := xml.NewEncoder(&out).EncodeElement(result, xml.StartElement{Name: xml.Name{Local: action + "Result"}}); err != nil {
			return nil, err
		}
	}
	fmt.Fprintf(&out, `<ResponseMetadata><RequestId>%s</RequestId></ResponseMetadata></%sResponse>`, requestID, action)
	return out.Bytes(), nil
}

// EncodeError writes an ErrorResponse.
func (q Query) EncodeError(refusal *Error, requestID string) []byte {
	side := "Sender"
	if refusal.Status >= http.StatusInternalServerError {
		side = "Receiver"
	}
	return fmt.Appendf(nil,
		`<ErrorResponse xmlns=%q><Error><Type>%s</Type><Code>%s</Code><Message>%s</Message></Error><RequestId>%s</RequestId></ErrorResponse>`,
		q.Namespace, side, EscapeXML(refusal.Code), EscapeXML(refusal.Message), requestID)
}

// EscapeXML makes text safe inside an element.
func EscapeXML(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder cannot fail
	return out.String()
}

// DecodeForm fills the struct that input points to. A parameter's name is its field's name, compared without case
// only in the initialisms that Go spells in capitals (ID, ARN, IP), or else the tag `name:"..."`. A list's items are
// NAME.member.N; the tag `item:"Tag"` makes that NAME.Tag.N, and `item:"-"` makes it NAME.N. A pointer tells an absent
// value from a zero one, and `required:"true"` refuses an absent or empty one. Embedded structs are flattened.
func DecodeForm(form url.Values, input any) error {
	d := decoder{unread: maps.Clone(form), branches: map[string]bool{}}
	for key := range form {
		for i, c := range key {
			if c == '.' {
				d.branches[key[:i]] = true
			}
		}
	}
	if err := d.fields("", reflect.ValueOf(input).Elem()); err != nil {
		return err
	}
	if len(d.unread) > 0 {
		return Refuse("UnknownParameter", "The simulator does not know the parameter %s", strings.Join(slices.Sorted(maps.Keys(d.unread)), ", "))
	}
	return nil
}

type decoder struct {
	unread   url.Values
	branches map[string]bool
}

var initialisms = strings.NewReplacer("ID", "Id", "ARN", "Arn", "IP", "Ip")

func (d decoder) has(key string) bool { return d.unread.Has(key) || d.branches[key] }

func (d decoder) fields(prefix string, target reflect.Value) error {
	for i := range target.NumField() {
		field := target.Type().Field(i)
		if field.Anonymous {
			if err := d.fields(prefix, target.Field(i)); err != nil {
				return err
			}
			continue
		}
		name := field.Tag.Get("name")
		if name == "" {
			name = initialisms.Replace(field.Name)
		}
		key := prefix + name
		if field.Tag.Get("required") != "" && d.unread.Get(key) == "" && !d.branches[key] {
			return Refuse("InvalidParameterValue", "The parameter %s must be provided and must not be blank.", key)
		}
		if d.has(key) {
			if err := d.value(key, field.Tag.Get("item"), target.Field(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d decoder) value(key, item string, target reflect.Value) error {
	switch {
	case target.Kind() == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return d.value(key, item, target.Elem())
	case target.Kind() == reflect.Slice:
		return d.list(key, item, target)
	case target.Kind() == reflect.Struct && target.Type() != reflect.TypeFor[time.Time]():
		return d.fields(key+".", target)
	}
	text := d.unread.Get(key)
	delete(d.unread, key)
	var parsed any
	var err error
	switch target.Kind() {
	case reflect.Bool:
		parsed, err = strconv.ParseBool(text)
	case reflect.Int, reflect.Int64:
		parsed, err = strconv.ParseInt(text, 10, 32)
	case reflect.Struct:
		parsed, err = time.Parse(time.RFC3339, text)
	default:
		parsed = text
	}
	if err != nil {
		return Refuse("InvalidParameterValue", "Invalid value %q for %s.", text, key)
	}
	target.Set(reflect.ValueOf(parsed).Convert(target.Type()))
	return nil
}

func (d decoder) list(key, item string, target reflect.Value) error {
	if d.unread.Get(key) == "" { // how the SDKs send an empty list
		delete(d.unread, key)
	}
	switch item {
	case "":
		key += ".member"
	case "-":
	default:
		key += "." + item
	}
	target.Set(reflect.MakeSlice(target.Type(), 0, 0))
	for n := 1; d.has(key + "." + strconv.Itoa(n)); n++ {
		element := reflect.New(target.Type().Elem()).Elem()
		if err := d.value(key+"."+strconv.Itoa(n), "", element); err != nil {
			return err
		}
		target.Set(reflect.Append(target, element))
	}
	return nil
}
