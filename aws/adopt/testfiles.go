package adopt

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
)

var testFileName = regexp.MustCompile(`^[^.].*\.(tftest|tofutest)\.(hcl|json)$`)

// checkTestFiles finds tests that mock or redirect hashicorp/aws but not its twin. Test files take
// no overrides, so `terraform test` would create real caches with the stack's own settings.
func (p *plan) checkTestFiles() (diags hcl.Diagnostics, err error) {
	for _, dir := range []string{p.root, filepath.Join(p.root, "tests")} {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		files, err := readFiles(p.workspace, dir, testFileName)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			diags = append(diags, p.checkTestFile(f)...)
		}
	}
	return diags, nil
}

func (p *plan) checkTestFile(f *sourceFile) hcl.Diagnostics {
	parsed, diags := f.parse()
	if diags.HasErrors() {
		return diags[:1]
	}
	r := &reader{sourceFile: f}
	requireTwin := func(ref reference, among []reference, at hcl.Range) {
		if p.isAWS(p.rootModule(), ref.name) && !slices.Contains(among, ref.twin()) {
			r.diags = append(r.diags, refusal(at, "Test would reach the real account",
				"It replaces %s, which the switched blocks will no longer use. Add the same for %s.", ref, ref.twin()))
		}
	}

	blocks := r.blocks(parsed.Body, header("provider", "name"), header("mock_provider", "name"))
	var configured []reference
	for _, block := range blocks {
		configured = append(configured, r.providerAddress(block))
	}
	for i, block := range blocks {
		requireTwin(configured[i], configured, block.DefRange)
	}

	for _, run := range r.blocks(parsed.Body, header("run", "name")) {
		var passed []reference
		for _, entry := range r.passedProviders(run.Body) {
			passed = append(passed, entry.inChild)
		}
		for _, ref := range passed {
			requireTwin(ref, passed, run.DefRange)
		}
	}
	return r.diags
}
