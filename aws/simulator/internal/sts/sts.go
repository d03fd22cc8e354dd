// Package sts simulates the sign-in calls. It keeps no state: the credentials that it issues carry their own identity.
package sts

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator/internal/api"
	"terraform-provider-elasticache/aws/simulator/internal/cloud"
)

// Protocol is the wire format of STS.
var Protocol = api.Query{Version: "2011-06-15", Namespace: "https://sts.amazonaws.com/doc/2011-06-15/"}

var roleARN = regexp.MustCompile(`^arn:([a-z-]+):iam::(\d{12}):role/(?:.*/)?([^/]+)$`)

type session struct {
	RoleARN         string `required:"true"`
	RoleSessionName string `required:"true"`
	DurationSeconds int
	Policy          string
	PolicyARNs      []struct {
		ARN string `name:"arn"`
	}
}

type assumeRoleInput struct {
	session
	ExternalID, SerialNumber, TokenCode, SourceIdentity string
	Tags                                                []struct{ Key, Value string }
	TransitiveTagKeys                                   []string
}

type webIdentityInput struct {
	session
	WebIdentityToken string `required:"true"`
	ProviderID       string
}

// Open returns the actions of STS in a region.
func Open(region *cloud.Region) api.Actions {
	return api.Actions{
		"GetCallerIdentity":         getCallerIdentity,
		"AssumeRole":                api.Handle(func(in *assumeRoleInput) (any, error) { return in.assume(region.Clock.Now()) }),
		"AssumeRoleWithWebIdentity": api.Handle(func(in *webIdentityInput) (any, error) { return in.assume(region.Clock.Now()) }),
	}
}

func getCallerIdentity(request *api.Request) (any, error) {
	if err := request.Decode(&struct{}{}); err != nil {
		return nil, err
	}
	caller := request.Caller
	arn := fmt.Sprintf("arn:%s:iam::%s:user/simulator", caller.Partition, caller.Account)
	if role, err := base64.StdEncoding.DecodeString(caller.SessionToken); err == nil && strings.HasPrefix(string(role), "arn:") {
		arn = string(role)
	}
	return struct {
		Account string
		ARN     string `xml:"Arn"`
		UserID  string `xml:"UserId"`
	}{caller.Account, arn, "AIDA" + caller.Account}, nil
}

func (s session) assume(now time.Time) (any, error) {
	role := roleARN.FindStringSubmatch(s.RoleARN)
	if role == nil {
		return nil, api.Refuse("ValidationError", "%s is invalid", s.RoleARN)
	}
	seconds := cmp.Or(s.DurationSeconds, 3600)
	if seconds < 900 || seconds > 43200 {
		return nil, api.Refuse("ValidationError", "DurationSeconds must be between 900 and 43200")
	}
	arn := fmt.Sprintf("arn:%s:sts::%s:assumed-role/%s/%s", role[1], role[2], role[3], s.RoleSessionName)
	return struct {
		AccessKeyID     string `xml:"Credentials>AccessKeyId"`
		SecretAccessKey string `xml:"Credentials>SecretAccessKey"`
		SessionToken    string `xml:"Credentials>SessionToken"`
		Expiration      string `xml:"Credentials>Expiration"`
		ARN             string `xml:"AssumedRoleUser>Arn"`
		RoleID          string `xml:"AssumedRoleUser>AssumedRoleId"`
	}{
		"ASIA" + role[2], "simulated", base64.StdEncoding.EncodeToString([]byte(arn)),
		now.Add(time.Duration(seconds) * time.Second).UTC().Format(time.RFC3339), arn, "AROA" + role[2] + ":" + s.RoleSessionName,
	}, nil
}
