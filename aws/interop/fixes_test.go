//go:build interop

package interop

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// documentedFixes returns the attributes, as TYPE.NAME or data.TYPE.NAME, that the switching guide lists as having
// another value here than in hashicorp/aws.
func documentedFixes(t *testing.T) map[string]bool {
	guide := string(readFile(t, filepath.Join(acctest.Root(), "website", "docs", "guides", "switching.html.markdown")))
	_, section, _ := strings.Cut(guide, "### Values\n")
	section, _, _ = strings.Cut(section, "\n#")
	fixes := map[string]bool{}
	for _, name := range regexp.MustCompile(`(data\.)?aws_elasticache_\w+\.\w+`).FindAllString(section, -1) {
		fixes[name] = true
	}
	return fixes
}

// wantSameValuesFromUs applies the configuration with this provider, on another simulator. The two states must differ
// in exactly the documented fixes.
func (w *workspace) wantSameValuesFromUs(config string) {
	own := newWorkspace(w.T, w.release, ours, config)
	own.apply()
	got, want := readState(w.T, own.statePath()), readState(w.T, w.statePath())
	fixes, unseen := documentedFixes(w.T), documentedFixes(w.T)
	for _, address := range slices.Sorted(maps.Keys(want)) {
		here, there := got[address].values(), want[address].values()
		for _, key := range slices.Sorted(maps.Keys(there)) {
			name := address[:strings.LastIndex(address, ".")+1] + key
			switch a, b := canonical(here[key]), canonical(there[key]); {
			case a == b || slices.Contains(clockValues, key):
			case fixes[name]:
				delete(unseen, name)
			default:
				w.T.Errorf("%s.%s is %q here, and %q in hashicorp/aws", address, key, a, b)
			}
		}
	}
	for name := range unseen {
		w.T.Errorf("the guide lists %s as different, but it is the same", name)
	}
}
