package adopt

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

// seeded makes a run repeatable, unless -rapid.seed chooses another.
func seeded(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		must(t, seed.Set("1"))
	}
}

// drawStack gives modules m0 (the root) to m4, each of which may call later ones, several times.
func drawStack(t *rapid.T) tree {
	const count = 5
	files := tree{}
	name := func(i int) string { return []string{"aws", "amazon"}[i%2] }
	for i := range count {
		anyConfiguration := rapid.SampledFrom([]string{name(i), name(i) + ".x"})
		text := requiring(name(i) + ` = { source = "hashicorp/aws" }`)
		for _, alias := range []string{"", `alias = "x"`} {
			if i == 0 || rapid.IntRange(0, 5).Draw(t, "own configuration") == 0 {
				text += fmt.Sprintf("provider %q {\n%s\nregion = \"r%d-%d\"\n}\n", name(i), alias, i, len(alias))
			}
		}
		for _, typeName := range []string{"aws_elasticache_cluster", "aws_vpc", "aws_s3_bucket"} {
			if rapid.IntRange(0, 2).Draw(t, typeName) == 0 {
				text += fmt.Sprintf("resource %q \"r\" { provider = %s }\n", typeName, anyConfiguration.Draw(t, "provider"))
			}
		}
		for n := 0; i < count-1 && n < rapid.IntRange(0, 3).Draw(t, "calls"); n++ {
			callee, passed := rapid.IntRange(i+1, count-1).Draw(t, "callee"), ""
			for _, key := range []string{name(callee), name(callee) + ".x"} {
				if rapid.Bool().Draw(t, "pass") {
					passed += key + " = " + anyConfiguration.Draw(t, "passed") + "\n"
				}
			}
			text += fmt.Sprintf("module \"c%d\" {\nsource = \"../m%d\"\nproviders = {\n%s}\n}\n", n, callee, passed)
		}
		files[fmt.Sprintf("m%d/main.tf", i)] = text
	}
	return files
}

type binding struct{ source, region string }

// bindings resolves each resource's provider as the CLIs document it: a module's own block, else
// what the call passes, else the caller's default for the same provider.
func bindings(t *rapid.T, root string) map[string]binding {
	w, err := openWorkspace(root, terraform)
	must(t, err)
	s, err := readStack(w)
	must(t, err)
	p, resolved := &plan{stack: s}, map[string]binding{}

	type slot struct{ source, alias string }
	var walk func(string, *module, map[slot]string)
	walk = func(key string, m *module, regions map[slot]string) {
		slotOf := func(in *module, ref reference) slot { return slot{p.source(in, ref.name), ref.alias} }
		for _, block := range m.providers {
			merged, _ := mergeSettings(block.layers, smallSchema().Provider.Block, "alias")
			regions[slotOf(m, block.reference)] = merged["region"].text
		}
		for _, o := range m.objects {
			resolved[key+o.address()] = binding{p.source(m, o.provider.name), regions[slotOf(m, o.provider)]}
		}
		for _, c := range m.calls {
			inherited := maps.Clone(regions)
			maps.DeleteFunc(inherited, func(s slot, _ string) bool { return s.alias != "" })
			for _, entry := range c.passed {
				inherited[slotOf(c.children[0], entry.inChild)] = regions[slotOf(m, entry.inParent)]
			}
			walk(key+c.name+".", c.children[0], inherited)
		}
	}
	walk("", s.rootModule(), map[slot]string{})
	return resolved
}

func TestEveryResourceKeepsItsRegion(t *testing.T) {
	seeded(t)
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp("", "adopt")
		must(t, err)
		defer os.RemoveAll(dir)
		root := drawStack(t).writeTo(t, dir) + "/m0"
		before := bindings(t, root)
		all := rapid.Bool().Draw(t, "all")
		run(t, exitOK, fmt.Sprintf("-all=%t", all), root)

		// The reader skips generated files, so give it copies under other names.
		for name, content := range snapshot(t, dir) {
			if isGenerated([]byte(content)) {
				tree{path.Dir(name) + "/z" + path.Base(name): content}.writeTo(t, dir)
			}
		}
		after := bindings(t, root)
		for address, want := range before {
			isAdoptedCompanion := all && strings.Contains(address, "vpc")
			if strings.Contains(address, "elasticache") || isAdoptedCompanion {
				want.source = ourSource
			}
			if after[address] != want {
				t.Fatalf("%s has %v, want %v", address, after[address], want)
			}
		}
	})
}

func TestJSONValuesKeepTheirMeaning(t *testing.T) {
	seeded(t)
	piece := rapid.SampledFrom([]string{"a", " ", `"`, `\`, `\n`, "\n", "\r\n", "\t", "$", "%",
		"{", "}", "é", "$${x}", "%%{x}", "${v}", `${"q\""}`, "${~ v ~}", `%{if true}"%{endif}`})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	variables := &hcl.EvalContext{Variables: map[string]cty.Value{"v": cty.StringVal("value")}}
	rapid.Check(t, func(t *rapid.T) {
		source, err := json.Marshal(map[string]any{text.Draw(t, "key"): []any{text.Draw(t, "item"), -1.5, nil, true}})
		must(t, err)
		original, _ := hcljson.ParseExpression(source, "a.tf.json")
		want, diags := original.Value(variables)
		if diags.HasErrors() {
			t.Skip("not a template")
		}
		native := (&reader{sourceFile: &sourceFile{name: "a.tf.json", content: source}}).native(original)
		copied, diags := hclsyntax.ParseExpression([]byte(native), "a.tf", hcl.InitialPos)
		must(t, asError(diags))
		if got, _ := copied.Value(variables); !got.RawEquals(want) {
			t.Fatalf("%s became %s: %#v, want %#v", source, native, got, want)
		}
	})
}
