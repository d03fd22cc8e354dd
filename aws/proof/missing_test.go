package proof_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// TestRepliesWithAFieldMissing takes each type through its life once for each field of each reply, with that field
// left out. Commands may then fail, but none may panic, and no refresh may take a live object for gone.
func TestRepliesWithAFieldMissing(t *testing.T) {
	acctest.NeedSimulator(t)
	for name, life := range map[string][2]design{
		"group":         {fullGroup, with(fullGroup, func(g *group) { g.replicas, g.nodeType, g.queued, g.tags = 1, largeNode, true, 2 })},
		"sharded group": {sharded, with(sharded, func(g *group) { g.shards = 2 })},
		"cluster":       {memcached, with(memcached, func(c *cluster) { c.nodes, c.topic = 2, "one" })},
		"serverless":    {fullServerless, with(fullServerless, func(s *serverless) { s.storage = 0 })},
		"users":         {plainTeam(), with(plainTeam(), func(t *team) { t.users[2].member, t.users[2].signIn = false, secondSecret })},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fields := liveWithout(t, life, "")
			t.Logf("%d fields", len(fields))
			for _, field := range fields {
				t.Run(field, func(t *testing.T) { liveWithout(t, life, field) })
			}
		})
	}
}

// forgiving lets the harness go on past broken promises, which a reply without a needed field is bound to cause.
type forgiving struct{}

func (forgiving) Helper()               {}
func (forgiving) Errorf(string, ...any) {}
func (forgiving) Fatalf(string, ...any) {}

// liveWithout creates, changes and destroys a design, and returns the fields that the replies held.
func liveWithout(t *testing.T, life [2]design, missing string) []string {
	var mu sync.Mutex
	seen := map[string]bool{}
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, policies[0], nil)
		tf := acctest.New(forgiving{}, w.tf.Sim)
		tf.Transport = transportFunc(func(request *http.Request) (*http.Response, error) {
			response, err := w.wire.RoundTrip(request)
			if err != nil || response.StatusCode != http.StatusOK {
				return response, err
			}
			defer response.Body.Close()
			mu.Lock()
			defer mu.Unlock()
			response.Body, response.ContentLength = io.NopCloser(without(response.Body, missing, seen)), -1
			return response, nil
		})
		for _, d := range life {
			result := tf.Apply(w.configure(d))
			for address, drift := range result.Drift {
				if drift.Action == acctest.Delete {
					t.Errorf("the refresh took %s for gone", address)
				}
			}
			if missing == "" && result.Failed() {
				t.Fatal(result.Errors)
			}
		}
		tf.Destroy()
	})
	return slices.Sorted(maps.Keys(seen))
}

// without copies an XML reply, less one field, and notes the fields that it meets. A field is named by its path below
// the object's element, so one name covers the object in the replies of every action.
func without(reply io.Reader, missing string, seen map[string]bool) io.Reader {
	var copied bytes.Buffer
	decoder, encoder := xml.NewDecoder(reply), xml.NewEncoder(&copied)
	var path []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			check(encoder.Flush())
			return &copied
		}
		switch element := must(token, err).(type) {
		case xml.StartElement:
			field := fieldName(append(path, element.Name.Local))
			if field != "" {
				seen[field] = true
			}
			if field != "" && field == missing {
				check(decoder.Skip())
				continue
			}
			path = append(path, element.Name.Local)
			token = xml.StartElement{Name: xml.Name{Local: element.Name.Local}}
		case xml.EndElement:
			path = path[:len(path)-1]
			token = xml.EndElement{Name: xml.Name{Local: element.Name.Local}}
		}
		check(encoder.EncodeToken(token))
	}
}

// fieldName drops the envelope, and the list that a Describe wraps around its objects.
func fieldName(path []string) string {
	if len(path) < 3 || !strings.HasSuffix(path[1], "Result") {
		return ""
	}
	if len(path) > 3 && path[2] == path[3]+"s" {
		return strings.Join(path[3:], ".")
	}
	return strings.Join(path[2:], ".")
}
