package adopt

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
)

var testFileName = regexp.MustCompile(`^[^.].*\.(tftest|tofutest)\.(hcl|json)$`)

// testFile is what one file of `terraform test` says about providers.
type testFile struct {
	// groups holds the file's own provider and mock_provider blocks, and then what each run passes.
	groups [][]mention
	diags  hcl.Diagnostics
}

type mention struct {
	reference
	at     hcl.Range
	isMock bool
}

func readTestFiles(w *workspace) (tests []testFile, err error) {
	for _, dir := range []string{w.root, filepath.Join(w.root, "tests")} {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		files, err := readFiles(w, dir, testFileName)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			tests = append(tests, readTestFile(f))
		}
	}
	return tests, nil
}

func readTestFile(f *sourceFile) testFile {
	parsed, diags := f.parse()
	if diags.HasErrors() {
		return testFile{diags: diags[:1]}
	}
	r := &reader{sourceFile: f}
	var configured []mention
	for _, block := range r.blocks(parsed.Body, header("provider", "name"), header("mock_provider", "name")) {
		configured = append(configured, mention{
			reference: r.providerAddress(block),
			at:        block.DefRange,
			isMock:    block.Type == "mock_provider",
		})
	}
	groups := [][]mention{configured}
	for _, run := range r.blocks(parsed.Body, header("run", "name")) {
		var passed []mention
		for _, entry := range r.passedProviders(run.Body) {
			passed = append(passed, mention{reference: entry.inChild, at: run.DefRange})
		}
		groups = append(groups, passed)
	}
	return testFile{groups: groups, diags: r.diags}
}

// twinMentions gives the places that need the local name of the twins to be declared.
func twinMentions(tests []testFile) (places []hcl.Range) {
	for _, test := range tests {
		for _, each := range slices.Concat(test.groups...) {
			if each.name == localName {
				places = append(places, each.at)
			}
		}
	}
	return slices.Compact(places)
}

// noteTestsThatNeedTwins keeps this provider from taking the place of hashicorp/aws, where there are no twins.
// OpenTofu 1.11 looks for a mock under the provider's own name: it would ignore one of `aws`, and create real objects.
func (p *plan) noteTestsThatNeedTwins(tests []testFile) {
	for _, test := range tests {
		for _, each := range slices.Concat(test.groups...) {
			mocksAWS := each.isMock && p.isAWS(p.rootModule(), each.name)
			switch {
			case mocksAWS && p.cli != terraform:
				p.remaining["the mock at "+position(each.at)+", which OpenTofu would not apply to this provider"] = true
			case each.name == localName:
				p.remaining[fmt.Sprintf("the test that names %q at %s", localName, position(each.at))] = true
			}
		}
	}
}

// checkTestFiles finds tests that mock or redirect hashicorp/aws but not its twin. Test files take
// no overrides, so `terraform test` would create real caches with the stack's own settings.
func (p *plan) checkTestFiles(tests []testFile) (diags hcl.Diagnostics) {
	for _, test := range tests {
		for _, group := range test.groups {
			for _, each := range group {
				hasTwin := slices.ContainsFunc(group, func(other mention) bool { return other.reference == each.twin() })
				if p.isAWS(p.rootModule(), each.name) && !hasTwin {
					diags = append(diags, refusal(each.at, "Test would reach the real account",
						"It replaces %s, which the switched blocks will no longer use. Add the same for %s.",
						each.reference, each.twin()))
				}
			}
		}
	}
	return diags
}
