package simulator_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/request"
	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/aws/aws-sdk-go/service/resourcegroupstaggingapi"

	"terraform-provider-elasticache/aws/simulator"
)

// step is a call and its outcome.
//
// A call is "ACTION [ID] FIELD=VALUE...", where %20 is a space, a list has commas and a structure is JSON; or else it is
// a control, "METHOD NAME [JSON]". It is made once everything has settled, unless it starts with atOnce or lagging.
// The field Region says where it goes.
//
// An outcome is an error code or "ok", a colon, then fragments parted by " | ". They are looked for in the error's
// message and (status), or in the reply as JSON without quotes. A fragment that starts with ! must be absent.
type step struct{ call, want string }

const (
	atOnce  = "atOnce "
	lagging = "lagging " // one transition on: groups have settled, and their members have not
	raw     = "raw "     // the outcome is the XML, for fields that this version of the SDK lacks
	inspect = "INSPECT " // what the API hides about the group whose id follows
	now     = " ApplyImmediately=true"

	ok  = "ok: "
	ipv = "InvalidParameterValue: "
	ipc = "InvalidParameterCombination: "
)

// idFields gives the field that a bare id fills: that of the first row whose word is in the action's name.
var idFields = [][2]string{
	{"Tags", "ResourceName"}, {"CreateGlobal", "GlobalReplicationGroupIdSuffix"}, {"Global", "GlobalReplicationGroupId"},
	{"ServerlessCacheSnapshot", "ServerlessCacheSnapshotName"}, {"Serverless", "ServerlessCacheName"}, {"Snapshot", "SnapshotName"},
	{"UserGroup", "UserGroupId"}, {"User", "UserId"}, {"Subnet", "CacheSubnetGroupName"}, {"Parameter", "CacheParameterGroupName"},
	{"CacheCluster", "CacheClusterId"}, {"Reserved", "ReservedCacheNodeId"}, {"", "ReplicationGroupId"},
}

// usualFields are sent unless a call overrides them; an empty value leaves one out.
var usualFields = map[string]string{
	"CreateReplicationGroup":    "ReplicationGroupDescription=d CacheNodeType=cache.m5.large",
	"CreateCacheCluster":        "Engine=redis CacheNodeType=cache.m5.large NumCacheNodes=1",
	"CreateCacheSubnetGroup":    "CacheSubnetGroupDescription=d SubnetIds=subnet-0000000a,subnet-0000000b",
	"CreateCacheParameterGroup": "Description=d CacheParameterGroupFamily=redis7",
	"CreateUser":                "UserName=app Engine=redis AccessString=on Passwords=0123456789abcdef",
	"CreateUserGroup":           "Engine=redis UserIds=default",
	"CreateServerlessCache":     "Engine=redis",
}

func newCacheTest(t *testing.T, quotas simulator.Quotas) networkTest {
	return networkTest{t, simulator.New(simulator.Options{Transition: time.Minute, Quotas: quotas})}
}

// play runs each script on a simulator of its own.
func play(t *testing.T, scripts map[string][]step) {
	for name, steps := range scripts {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { newCacheTest(t, simulator.Quotas{}).play(steps...) })
		})
	}
}

func (n networkTest) play(steps ...step) {
	n.Helper()
	for _, s := range steps {
		if got := n.outcome(s.call); !s.matches(got) {
			n.Errorf("%.300s\nwant %s\n got %.2500s", s.call, s.want, got)
		}
	}
}

func (s step) matches(got string) bool {
	code, fragments, _ := strings.Cut(s.want, ": ")
	matched := strings.HasPrefix(got, code+": ")
	for fragment := range strings.SplitSeq(fragments, " | ") {
		fragment, absent := strings.CutPrefix(fragment, "!")
		matched = matched && strings.Contains(got, fragment) != absent
	}
	return matched
}

func (n networkTest) outcome(call string) string {
	if rest, found := strings.CutPrefix(call, lagging); found {
		n.Advance(time.Minute)
		call = rest
	} else if call, found = strings.CutPrefix(call, atOnce); !found {
		n.Settle()
	}
	if id, found := strings.CutPrefix(call, inspect); found {
		hidden, _ := n.Region("us-east-1").Inspect("replicationgroup", id)
		return fmt.Sprintf("%s%+v", ok, hidden)
	}
	if method, rest, _ := strings.Cut(call, " "); method == strings.ToUpper(method) {
		return n.control(method, rest)
	}
	call, wantsXML := strings.CutPrefix(call, raw)
	r := n.request(call)
	var body strings.Builder
	r.Handlers.Unmarshal.PushFront(func(r *request.Request) {
		r.HTTPResponse.Body = io.NopCloser(io.TeeReader(r.HTTPResponse.Body, &body))
	})
	if err := r.Send(); err != nil {
		var refusal awserr.Error
		if !errors.As(err, &refusal) {
			n.Fatal(err)
		}
		return fmt.Sprintf("%s: %s (%d)", refusal.Code(), refusal.Message(), r.HTTPResponse.StatusCode)
	}
	if wantsXML {
		return ok + body.String()
	}
	reply, err := json.Marshal(r.Data)
	if err != nil {
		n.Fatal(err)
	}
	return ok + strings.ReplaceAll(string(reply), `"`, "")
}

// request has the SDK build a call. Fields that this version of the SDK lacks are added to its form.
func (n networkTest) request(call string) *request.Request {
	action, rest, _ := strings.Cut(call, " ")
	fields := fieldsOf(action, usualFields[action]+" "+rest)
	caches, tagging := elasticache.New(n), resourcegroupstaggingapi.New(n)
	api, build := caches.Client, reflect.ValueOf(caches).MethodByName(action+"Request")
	if action == "GetResources" {
		api, build = tagging.Client, reflect.ValueOf(tagging.GetResourcesRequest)
	}
	api.Handlers.Validate.Clear()
	api.SigningRegion = cmp.Or(fields["Region"], api.SigningRegion)
	delete(fields, "Region")
	input, extra := reflect.New(build.Type().In(0).Elem()), url.Values{}
	for name, text := range fields {
		switch field := input.Elem().FieldByName(name); {
		case text == "":
		case !field.IsValid():
			extra.Set(name, text)
		default:
			if err := json.Unmarshal(asJSON(field.Interface(), text), field.Addr().Interface()); err != nil {
				n.Fatalf("%s: %s: %v", call, name, err)
			}
		}
	}
	r, _ := reflect.TypeAssert[*request.Request](build.Call([]reflect.Value{input})[0])
	if len(extra) == 0 {
		return r
	}
	editForm(r, func(form url.Values) {
		for name := range extra {
			form.Set(name, extra.Get(name))
		}
	})
	return r
}

func fieldsOf(action, words string) map[string]string {
	fields := map[string]string{}
	for word := range strings.FieldsSeq(words) {
		if name, value, named := strings.Cut(word, "="); named {
			fields[name] = strings.ReplaceAll(value, "%20", " ")
			continue
		}
		for _, row := range idFields {
			if strings.Contains(action, row[0]) {
				fields[row[1]] = word
				break
			}
		}
	}
	return fields
}

func asJSON(field any, text string) []byte {
	var value any = json.RawMessage(text)
	switch field.(type) {
	case *string:
		value = text
	case []*string:
		value = strings.Split(text, ",")
	}
	encoded, _ := json.Marshal(value) //nolint:errchkjson // bad JSON fails where it is read
	return encoded
}

// editForm changes a request after the SDK has built it, and before it is signed.
func editForm(r *request.Request, edit func(url.Values)) {
	r.Handlers.Build.PushBack(func(r *request.Request) {
		body, readErr := io.ReadAll(r.Body)
		form, parseErr := url.ParseQuery(string(body))
		r.Error = errors.Join(r.Error, readErr, parseErr)
		edit(form)
		r.SetStringBody(form.Encode())
	})
}

// numbered gives a list of count items, with a number in place of each one's %d.
func numbered(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}
