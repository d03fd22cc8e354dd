package api

import (
	"bytes"
	"encoding/xml"
	"io"
	"net/url"

	"github.com/aws/aws-sdk-go/aws/request"
)

// aws-sdk-go is frozen. This file is the one place that adds the request and
// reply fields that ElastiCache has gained since.

// NewerFields are request fields; an empty one is not sent. Its Send method is
// a request.Option.
type NewerFields struct {
	Durability         string
	Engine             string
	MajorEngineVersion string
	NetworkType        string
}

// Send adds the fields to a request.
func (f NewerFields) Send(r *request.Request) {
	extra := url.Values{}
	for name, value := range map[string]string{
		"Durability":         f.Durability,
		"Engine":             f.Engine,
		"MajorEngineVersion": f.MajorEngineVersion,
		"NetworkType":        f.NetworkType,
	} {
		if value != "" {
			extra.Set(name, value)
		}
	}
	r.Handlers.Build.PushBack(func(r *request.Request) {
		if r.Error != nil || len(extra) == 0 {
			return
		}
		var body []byte
		if body, r.Error = io.ReadAll(r.GetBody()); r.Error == nil {
			r.SetBufferBody(append(body, "&"+extra.Encode()...))
		}
	})
}

// newerReply holds reply fields, in the order of the objects that the SDK
// returns. Its receive method is a request.Option.
type newerReply struct {
	Groups           []NewerGroupFields      `xml:"DescribeReplicationGroupsResult>ReplicationGroups>ReplicationGroup"`
	ServerlessCaches []NewerServerlessFields `xml:"DescribeServerlessCachesResult>ServerlessCaches>member"`
}

// NewerGroupFields are those of a replication group.
type NewerGroupFields struct{ Engine, Durability string }

// NewerServerlessFields are those of a serverless cache.
type NewerServerlessFields struct{ NetworkType string }

func (n *newerReply) receive(r *request.Request) {
	r.Handlers.Unmarshal.PushFront(func(r *request.Request) {
		var seen bytes.Buffer
		*n = newerReply{}
		body := r.HTTPResponse.Body
		// The SDK reads the same bytes next, and reports a reply that is broken.
		_ = xml.NewDecoder(io.TeeReader(body, &seen)).Decode(n)
		r.HTTPResponse.Body = struct {
			io.Reader
			io.Closer
		}{io.MultiReader(&seen, body), body}
	})
}
