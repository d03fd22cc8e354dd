package protocol

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

func TestOnlyTheSameTypeOfHashicorpAWSMoves(t *testing.T) {
	type request = tfprotov5.MoveResourceStateRequest
	server := NewServer(toyProvider(func(context.Context) {}), Types{})
	move := func(edit func(*request)) *tfprotov5.MoveResourceStateResponse {
		req := &request{
			SourceProviderAddress: "registry.opentofu.org/hashicorp/aws",
			SourceTypeName:        toy,
			TargetTypeName:        toy,
			SourceState:           &tfprotov5.RawState{JSON: []byte(`{"id": "one", "size": 3, "only_theirs": true}`)},
			SourcePrivate:         []byte(`{"kept": 1}`),
		}
		edit(req)
		resp, err := server.MoveResourceState(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		return resp
	}

	moved, c := move(func(*request) {}), toyCodec
	if got := c.decode(moved.TargetState); !got.RawEquals(c.decode(storedToy(3))) || string(moved.TargetPrivate) != `{"kept": 1}` {
		t.Errorf("got %#v and %s", got, moved.TargetPrivate)
	}
	for want, edit := range map[string]func(*request){
		"has no type":     func(r *request) { r.TargetTypeName = "other" },
		"cannot turn":     func(r *request) { r.SourceTypeName = "other" },
		"corp/aws":        func(r *request) { r.SourceProviderAddress = "example.com/corp/aws" },
		"a newer release": func(r *request) { r.SourceSchemaVersion = 1 },
	} {
		if resp := move(edit); !failed(resp.Diagnostics) || !strings.Contains(resp.Diagnostics[0].Detail, want) {
			t.Errorf("want %q in %+v", want, resp.Diagnostics)
		}
	}
}
