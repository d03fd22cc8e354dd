package protocol

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestStoredStateOpensAsTheSDKWouldOpenIt(t *testing.T) {
	t.Parallel()
	text := &schema.Schema{Type: schema.TypeString, Optional: true}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{toy: {Schema: map[string]*schema.Schema{
		"size":   {Type: schema.TypeInt, Optional: true},
		"tags":   {Type: schema.TypeMap, Optional: true, Elem: text},
		"names":  {Type: schema.TypeSet, Optional: true, Elem: text},
		"blocks": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{"name": text}}},
	}}}}
	server := NewServer(provider, Types{})
	for name, stored := range map[string]string{
		"whole":              `{"id":"a","size":3,"tags":{"k":"v"},"names":["b","a"],"blocks":[{"name":"n"}]}`,
		"nulls":              `{"id":"a","size":null,"tags":null,"names":null,"blocks":[{"name":null}]}`,
		"empty":              `{"id":"a","size":0,"tags":{},"names":[],"blocks":[]}`,
		"null blocks":        `{"id":"a","size":3,"tags":{},"names":[],"blocks":null}`,
		"a large number":     `{"id":"a","size":94608000000,"tags":{},"names":[],"blocks":[]}`,
		"a number as text":   `{"id":"a","size":"3","tags":{},"names":[],"blocks":[]}`,
		"one more":           `{"id":"a","size":3,"tags":{},"names":[],"blocks":[],"gone":true}`,
		"one fewer":          `{"id":"a","tags":{},"names":[],"blocks":[]}`,
		"fewer in a block":   `{"id":"a","size":3,"tags":{},"names":[],"blocks":[{}]}`,
		"another in a block": `{"id":"a","size":3,"tags":{},"names":[],"blocks":[{"gone":"n"}]}`,
	} {
		request := &tfprotov5.UpgradeResourceStateRequest{TypeName: toy, RawState: &tfprotov5.RawState{JSON: []byte(stored)}}
		c := server.codec(toy)
		ours := c.decode(must(server.UpgradeResourceState(t.Context(), request)).UpgradedState)
		theirs := c.decode(must(server.GRPCProviderServer.UpgradeResourceState(t.Context(), request)).UpgradedState)
		if c.err != nil || !ours.RawEquals(theirs) {
			t.Errorf("%s: we give\n%#v\nand the SDK\n%#v\n%v", name, ours, theirs, c.err)
		}
	}
}
