package interop

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-elasticache/aws"
)

// A listing describes schemas. Its keys are paths, such as "resource aws_vpc.cidr_block".
type listing map[string]entry

// An entry has as its shape an attribute's type, a block's nesting or a schema's version. Its flags are letters for
// Required, Optional, Computed, Sensitive and Write-only.
type entry struct{ shape, flags string }

func (e entry) canBeSet() bool { return e.is("R") || e.is("O") }

func (e entry) is(flag string) bool { return strings.Contains(e.flags, flag) }

func (l listing) addVersion(path string, version int64) {
	l[path] = entry{fmt.Sprint("v", version), "-"}
}

func (l listing) addBlock(path, nesting string, minItems int64) {
	l[path] = entry{strings.ToLower(nesting) + "-block", flags(minItems > 0, minItems == 0)}
}

func (l listing) addAttribute(t *testing.T, path string, valueType json.Marshaler, flags string) {
	encoded, err := json.Marshal(valueType)
	if err != nil {
		t.Fatal(err)
	}
	l[path] = entry{strings.ReplaceAll(string(encoded), `"`, ""), flags}
}

func flags(set ...bool) (letters string) {
	for i, on := range set {
		if on {
			letters += "ROCSW"[i : i+1]
		}
	}
	return letters
}

func (l listing) String() string {
	var text strings.Builder
	for _, path := range slices.Sorted(maps.Keys(l)) {
		fmt.Fprintln(&text, path, l[path].shape, l[path].flags)
	}
	return text.String()
}

func parseListing(text string) listing {
	l := listing{}
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		l[words[0]+" "+words[1]] = entry{words[2], words[3]}
	}
	return l
}

func ourListing(t *testing.T) listing {
	server, l := aws.NewServer(aws.Options{}), listing{}
	schemas, err := server.GetProviderSchema(t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	var add func(path string, block *tfprotov5.SchemaBlock)
	add = func(path string, block *tfprotov5.SchemaBlock) {
		for _, a := range block.Attributes {
			l.addAttribute(t, path+"."+a.Name, a.Type, flags(a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly))
		}
		for _, b := range block.BlockTypes {
			l.addBlock(path+"."+b.TypeName, b.Nesting.String(), b.MinItems)
			add(path+"."+b.TypeName, b.Block)
		}
	}
	for kind, byName := range map[string]map[string]*tfprotov5.Schema{
		"provider": {"aws": schemas.Provider}, "resource": schemas.ResourceSchemas, "data": schemas.DataSourceSchemas,
	} {
		for name, schema := range byName {
			l.addVersion(kind+" "+name, schema.Version)
			add(kind+" "+name, schema.Block)
		}
	}
	identities, err := server.GetResourceIdentitySchemas(t.Context(), &tfprotov5.GetResourceIdentitySchemasRequest{})
	if err != nil {
		t.Fatal(err)
	}
	for name, identity := range identities.IdentitySchemas {
		l.addVersion("identity "+name, identity.Version)
		for _, a := range identity.IdentityAttributes {
			l.addAttribute(t, "identity "+name+"."+a.Name, a.Type, flags(a.RequiredForImport, a.OptionalForImport))
		}
	}
	return l
}

func TestSchemasMatchHashicorpAWS(t *testing.T) {
	reference, own := parseListing(string(readFile(t, newest.recorded("schema.txt")))), ourListing(t)
	for _, path := range slices.Sorted(maps.Keys(reference)) {
		there := reference[path]
		here, exists := own[path]
		// The SDK declares an id as optional, though nothing reads a configured one.
		implicitID := strings.Count(path, ".") == 1 && strings.HasSuffix(path, ".id") && there.flags == "OC"
		switch {
		case !exists:
			t.Errorf("%s is missing", path)
		case here.shape != there.shape, here.is("S") != there.is("S"), here.is("W") != there.is("W"):
			t.Errorf("%s is %v here, and %v in hashicorp/aws", path, here, there)
		case here.is("R") && !there.is("R"):
			t.Errorf("%s is required only here", path)
		case there.canBeSet() && !here.canBeSet() && !implicitID:
			t.Errorf("%s cannot be set here", path)
		}
	}
	for path, here := range own {
		_, shared := reference[path]
		_, sharedParent := reference[path[:max(0, strings.LastIndex(path, "."))]]
		if sharedParent && !shared && here.is("R") {
			t.Errorf("%s is required, and hashicorp/aws does not have it", path)
		}
	}
}
