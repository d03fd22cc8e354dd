package elasticache

import (
	"bytes"
	"encoding/xml"
	"io"
	"net/url"

	"github.com/aws/aws-sdk-go/aws/request"
)

// aws-sdk-go is frozen. This file is the one place that adds the request and
// reply fields that ElastiCache has gained since.

// newerFields are request fields; an empty one is not sent. Its send method is
// a request.Option.
type newerFields struct {
	Durability         string
	Engine             string
	MajorEngineVersion string
	NetworkType        string
}

func (f newerFields) send(r *request.Request) {
	extra := url.Values{}
	for name, value := range map[string]string{
		"Durability": f.Durability, "Engine": f.Engine, "MajorEngineVersion": f.MajorEngineVersion, "NetworkType": f.NetworkType,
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
	Groups           []newerGroupFields      `xml:"DescribeReplicationGroupsResult>ReplicationGroups>ReplicationGroup"`
	ServerlessCaches []newerServerlessFields `xml:"DescribeServerlessCachesResult>ServerlessCaches>member"`
}

type newerGroupFields struct{ Engine, Durability string }

type newerServerlessFields struct{ NetworkType string }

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

// at returns an element of a list that a reply may have cut short.
func at[T any](list []T, i int) (element T) {
	if i >= 0 && i < len(list) {
		return list[i]
	}
	return element
}
