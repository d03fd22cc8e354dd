//go:build interop

package interop

import (
	"maps"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
)

// TestInteropSchema holds the recorded listing to the real program. It covers the provider block, every ElastiCache
// type of hashicorp/aws, and the other types that both providers have.
func TestInteropSchema(t *testing.T) {
	needRelease(t, newest)
	t.Parallel()
	w := newWorkspace(t, newest, theirs, "")
	schemas, err := w.CLI.ProvidersSchema(t.Context())
	w.Check(err)
	actual, own := theirListing(t, schemas.Schemas[theirs]), ourListing(t)
	maps.DeleteFunc(actual, func(path string, _ entry) bool {
		typePath, _, _ := strings.Cut(path, ".")
		_, shared := own[strings.Replace(typePath, "identity ", "resource ", 1)]
		return !shared && !strings.Contains(typePath, " aws_elasticache_")
	})
	wantRecorded(t, newest.recorded("schema.txt"), actual.String())
}

func theirListing(t *testing.T, schemas *tfjson.ProviderSchema) listing {
	l := listing{}
	var add func(path string, block *tfjson.SchemaBlock)
	add = func(path string, block *tfjson.SchemaBlock) {
		for name, a := range block.Attributes {
			l.addAttribute(t, path+"."+name, a.AttributeType, flags(a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly))
		}
		for name, b := range block.NestedBlocks {
			l.addBlock(path+"."+name, string(b.NestingMode), int64(b.MinItems))
			add(path+"."+name, b.Block)
		}
	}
	for kind, byName := range map[string]map[string]*tfjson.Schema{
		"provider": {"aws": schemas.ConfigSchema}, "resource": schemas.ResourceSchemas, "data": schemas.DataSourceSchemas,
	} {
		for name, schema := range byName {
			l.addVersion(kind+" "+name, int64(schema.Version))
			add(kind+" "+name, schema.Block)
		}
	}
	for name, identity := range schemas.ResourceIdentitySchemas {
		l.addVersion("identity "+name, int64(identity.Version))
		for attribute, a := range identity.Attributes {
			l.addAttribute(t, "identity "+name+"."+attribute, a.IdentityType, flags(a.RequiredForImport, a.OptionalForImport))
		}
	}
	return l
}
