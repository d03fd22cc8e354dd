package adopt

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

// The generated files hold copies, and a stale copy would send a cache to the wrong account or region
// without a word. So each module that people edit gets local values that fail the plan when its
// provider settings have changed, or when only a part of the stack is adopted.

// bracketDepth is how deep the pattern follows nested brackets; a regular expression needs a bound.
const bracketDepth = 8

// providerSettings matches provider blocks, `provider` and `providers` arguments and module sources,
// in both syntaxes. The CLIs use Go's regular expressions too, so they find the same text.
var providerSettings = sync.OnceValue(func() *regexp.Regexp {
	bracketed := strings.Repeat(`(?:[{\[](?:[^{}\[\]]|`, bracketDepth) + `\s` + strings.Repeat(`)*[}\]])`, bracketDepth)
	argument := `"?\s*[=:]\s*(?:"[^"\n]*"|[\w.-]*` + bracketed + `?)`
	block := `\s*"?[\w-]+"?\s*` + bracketed
	return regexp.MustCompile(`\b(?:providers?|source)(?:` + argument + `|` + block + `)`)
})

var whitespace = regexp.MustCompile(`\s+`)

// digest ignores layout, so that `terraform fmt` and a checkout with other line ends do not count.
func digest(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(whitespace.ReplaceAllString(text, ""))))
}

// fingerprint computes what the guard's expression will, for the same files.
func fingerprint(files []*sourceFile) string {
	var found []string
	for _, f := range files {
		if utf8.Valid(f.content) {
			found = append(found, providerSettings().FindAllString(cty.NormalizeString(string(f.content)), -1)...)
		}
	}
	return digest(strings.Join(found, ""))
}

const guardTemplate = `# These values stop a plan that would run with out-of-date copies of your provider settings.
locals {
elasticache_adopt_settings = flatten([
for name in fileset(path.module, "[^.]*.{tf,tofu,tf.json,tofu.json}") :
regexall(local.elasticache_adopt_pattern, try(file("${path.module}/${name}"), ""))
if !contains([%[1]s, %[2]s], name)
])
elasticache_adopt_current = sha256(replace(join("", local.elasticache_adopt_settings), "/\\s+/", "")) == %[3]s
elasticache_adopt_complete = alltrue([
for dir in [
%[4]s,
] : can(regex(%[5]s, file("${dir}/%[6]s")))
])

elasticache_adopt_guard = tobool(
!local.elasticache_adopt_current ? %[7]s :
!local.elasticache_adopt_complete ? %[8]s :
"true"
)

elasticache_adopt_pattern = %[9]s
}
`

func (p *plan) guard(m *module) string {
	// The root answers for every adopted module. Any other module only asks whether the root is
	// adopted, so that its file is the same for each stack that shares it.
	peers := []string{"path.module", "path.root"}
	if m == p.rootModule() {
		peers = nil
		for _, dir := range p.involvedDirs() {
			peers = append(peers, quote(dir))
		}
	}
	advice := ": run `" + p.commandLine() + "` in the root module"
	return fmt.Sprintf(guardTemplate,
		quote(plainFile), quote(overrideFile), quote(m.fingerprint),
		strings.Join(peers, ",\n"), quote(`(?m)^`+scopePrefix+string(p.scope)), overrideFile,
		quote("Provider settings or module sources have changed"+advice),
		quote("Only a part of this stack is adopted"+advice),
		quote(providerSettings().String()))
}

func (p *plan) commandLine() string {
	if p.scope == cacheTypes {
		return command
	}
	return command + " -all"
}
