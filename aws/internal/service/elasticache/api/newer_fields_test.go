package api

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"

	awsv2 "github.com/aws/aws-sdk-go-v2/aws"
	v2 "github.com/aws/aws-sdk-go-v2/service/elasticache"
	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/credentials"
	"github.com/aws/aws-sdk-go/aws/session"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/google/go-cmp/cmp"
)

// cannedService answers every request with one result, and keeps the last request's form.
type cannedService struct {
	result string
	form   url.Values
}

func (s *cannedService) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := r.ParseForm(); err != nil {
		return nil, err
	}
	s.form = r.PostForm
	body := strings.ReplaceAll("<XResponse><XResult>", "X", s.form.Get("Action")) + s.result +
		strings.ReplaceAll("</XResult></XResponse>", "X", s.form.Get("Action"))
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func (s *cannedService) clients() (*sdk.ElastiCache, *v2.Client) {
	const region, endpoint = "us-east-1", "http://127.0.0.1:0"
	client := &http.Client{Transport: s}
	config := aws.NewConfig().WithRegion(region).WithEndpoint(endpoint).WithHTTPClient(client).WithCredentials(credentials.AnonymousCredentials)
	return sdk.New(session.Must(session.NewSession(config))),
		v2.New(v2.Options{Region: region, BaseEndpoint: aws.String(endpoint), HTTPClient: client, Credentials: awsv2.AnonymousCredentials{}})
}

// callByName invokes a client's method with an input that has the named fields set.
func callByName(t *testing.T, client any, method string, fields map[string]string, options ...any) {
	t.Helper()
	function := reflect.ValueOf(client).MethodByName(method)
	input := reflect.New(function.Type().In(1).Elem())
	for name, text := range fields {
		field := input.Elem().FieldByName(name)
		if !field.IsValid() {
			t.Fatalf("%s has no field %s", input.Type(), name)
		}
		switch field.Interface().(type) {
		case *string:
			field.Set(reflect.ValueOf(&text))
		case *bool:
			field.Set(reflect.ValueOf(aws.Bool(true)))
		default:
			field.SetString(text)
		}
	}
	args := []reflect.Value{reflect.ValueOf(context.Background()), input}
	for _, option := range options {
		args = append(args, reflect.ValueOf(option))
	}
	if err := function.Call(args)[1]; !err.IsNil() {
		t.Fatalf("%s: %v", method, err)
	}
}

func TestNewerFieldsAreSentAsTheCurrentSDKSendsThem(t *testing.T) {
	untested := map[string]bool{}
	for field := range reflect.TypeFor[NewerFields]().Fields() {
		untested[field.Name] = true
	}
	for action, test := range map[string]struct{ older, newer string }{
		"CreateReplicationGroup":       {"ReplicationGroupId ReplicationGroupDescription", "Durability"},
		"CreateServerlessCache":        {"ServerlessCacheName Engine", "NetworkType"},
		"ModifyCacheCluster":           {"CacheClusterId", "Engine"},
		"ModifyGlobalReplicationGroup": {"GlobalReplicationGroupId ApplyImmediately", "Engine"},
		"ModifyReplicationGroup":       {"ReplicationGroupId", "Durability Engine"},
		"ModifyServerlessCache":        {"ServerlessCacheName", "Engine MajorEngineVersion"},
		"ModifyUser":                   {"UserId", "Engine"},
		"ModifyUserGroup":              {"UserGroupId", "Engine"},
	} {
		service := &cannedService{}
		frozen, current := service.clients()
		fields, newer := map[string]string{}, NewerFields{}
		for name := range strings.FieldsSeq(test.older) {
			fields[name] = "older"
		}
		for name := range strings.FieldsSeq(test.newer) {
			reflect.ValueOf(&newer).Elem().FieldByName(name).SetString(name + " &=+é")
			delete(untested, name)
		}
		callByName(t, frozen, action+"WithContext", fields, newer.Send)
		sent := service.form

		for name := range strings.FieldsSeq(test.newer) {
			fields[name] = name + " &=+é"
		}
		callByName(t, current, action, fields)
		if diff := cmp.Diff(service.form, sent); diff != "" {
			t.Errorf("%s (-aws-sdk-go-v2 +ours):\n%s", action, diff)
		}
	}
	if len(untested) > 0 {
		t.Errorf("no action here sends %v", untested)
	}
}

func TestNewerFieldsAreReadAsTheCurrentSDKReadsThem(t *testing.T) {
	service := &cannedService{result: `
		<ReplicationGroups>
			<ReplicationGroup><ReplicationGroupId>old</ReplicationGroupId></ReplicationGroup>
			<ReplicationGroup><Engine>valkey</Engine><Durability>sync</Durability></ReplicationGroup>
		</ReplicationGroups>
		<ServerlessCaches><member></member><member><NetworkType>dual_stack</NetworkType></member></ServerlessCaches>`}
	frozen, current := service.clients()
	var ofGroups, ofCaches, want newerReply
	callByName(t, frozen, "DescribeReplicationGroupsWithContext", nil, ofGroups.receive)
	callByName(t, frozen, "DescribeServerlessCachesWithContext", nil, ofCaches.receive)

	described, err := current.DescribeReplicationGroups(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range described.ReplicationGroups {
		want.Groups = append(want.Groups, NewerGroupFields{aws.StringValue(group.Engine), string(group.Durability)})
	}
	serverless, err := current.DescribeServerlessCaches(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, cache := range serverless.ServerlessCaches {
		want.ServerlessCaches = append(want.ServerlessCaches, NewerServerlessFields{string(cache.NetworkType)})
	}
	if At(want.Groups, 1) != (NewerGroupFields{"valkey", "sync"}) || At(want.ServerlessCaches, 1).NetworkType != "dual_stack" {
		t.Fatalf("aws-sdk-go-v2 does not read the reply as it is meant: %+v", want)
	}
	if diff := cmp.Diff(want, newerReply{ofGroups.Groups, ofCaches.ServerlessCaches}); diff != "" {
		t.Errorf("(-aws-sdk-go-v2 +ours):\n%s", diff)
	}
}
