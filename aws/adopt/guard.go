package adopt

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
)

// The generated files hold copies, and a stale copy would send a cache to the wrong account or region
// without a word. So each module that people edit gets local values that fail the plan when its
// provider settings have changed, when a new block would stay with hashicorp/aws, or when only a part
// of the stack is adopted.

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

// blockHeaderPattern matches the type and name of each block that would switch, in both syntaxes. Its literal
// start keeps the search of a large module short.
func (p *plan) blockHeaderPattern() *regexp.Regexp {
	types := []string{`elasticache_\w+`}
	if p.scope != cacheTypes {
		resources := slices.Collect(maps.Keys(p.schema.ResourceSchemas))
		for _, name := range slices.AppendSeq(resources, maps.Keys(p.schema.DataSourceSchemas)) {
			if !strings.HasPrefix(name, elastiCachePrefix) {
				types = append(types, strings.TrimPrefix(name, "aws_"))
			}
		}
	}
	slices.Sort(types)
	return regexp.MustCompile(`aws_(?:` + strings.Join(slices.Compact(types), "|") + `)\b[\s":{\[]+[\pL\pN_-]+"?\s*[{:]`)
}

var whitespace = regexp.MustCompile(`\s+`)

// digest ignores layout, so that `terraform fmt` and a checkout with other line ends do not count.
func digest(text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(whitespace.ReplaceAllString(text, ""))))
}

// fingerprint computes what the guard's expression will, for the same files.
func fingerprint(pattern *regexp.Regexp, files []*sourceFile) string {
	var found []string
	for _, f := range files {
		if utf8.Valid(f.content) {
			found = append(found, pattern.FindAllString(cty.NormalizeString(string(f.content)), -1)...)
		}
	}
	return digest(strings.Join(found, ""))
}

var guardTemplate = template.Must(template.New("").Parse(
	`# These values stop a plan that would run with out-of-date copies of your provider settings.
locals {
elasticache_adopt_settings = flatten([
for name in fileset(path.module, "[^.]*.{tf,tofu,tf.json,tofu.json}") :
regexall(local.elasticache_adopt_pattern, try(file("${path.module}/${name}"), ""))
if !contains([{{.Generated}}], name)
])
elasticache_adopt_current = sha256(replace(join("", local.elasticache_adopt_settings), "/\\s+/", "")) == "{{.SettingsDigest}}"
elasticache_adopt_blocks = flatten([
for dir in [
{{range .Watched}}{{.}},
{{end}}] : [
for name in fileset(dir, "[^.]*.{tf,tofu,tf.json,tofu.json}") :
regexall({{.BlocksPattern}}, try(file("${dir}/${name}"), ""))
if !contains([{{.Generated}}], name)
]
])
elasticache_adopt_covered = sha256(replace(join("", local.elasticache_adopt_blocks), "/\\s+/", "")) == "{{.BlocksDigest}}"
elasticache_adopt_complete = alltrue([
for dir in [
{{range .Peers}}{{.}},
{{end}}] : can(regex({{.ScopePattern}}, file("${dir}/` + overrideFile + `")))
])

elasticache_adopt_guard = tobool(
!local.elasticache_adopt_current ? "Provider settings or module sources have changed: {{.Advice}}" :
!local.elasticache_adopt_complete ? "Only a part of this stack is adopted: {{.Advice}}" :
!local.elasticache_adopt_covered ? "Blocks to switch have been added or removed: {{.Advice}}" :
"true"
)

elasticache_adopt_pattern = {{.SettingsPattern}}
}
`))

// guardValues fills guardTemplate. The directories and patterns are expressions.
type guardValues struct {
	Generated, Advice               string
	SettingsPattern, SettingsDigest string
	BlocksPattern, BlocksDigest     string
	ScopePattern                    string
	Watched, Peers                  []string
}

func (p *plan) guard(m *module, blockHeaders *regexp.Regexp) (string, error) {
	values := guardValues{
		Generated:       quote(plainFile) + ", " + quote(overrideFile) + ", " + quote(requiredFile),
		Advice:          "run `" + initCommand + "` in the root module",
		SettingsPattern: quote(providerSettings().String()),
		SettingsDigest:  m.fingerprint,
		BlocksPattern:   quote(blockHeaders.String()),
		ScopePattern:    p.scope.pattern(),
		Peers:           p.peers(m),
	}
	var watchedFiles []*sourceFile
	for _, watched := range p.watchedBy(m) {
		dir := "path.module"
		if watched != m {
			dir = quote(p.relative(watched.dir))
		}
		values.Watched = append(values.Watched, dir)
		watchedFiles = append(watchedFiles, watched.allFiles...)
	}
	values.BlocksDigest = fingerprint(blockHeaders, watchedFiles)

	var text strings.Builder
	err := guardTemplate.Execute(&text, values)
	return text.String(), err
}

// peers gives the directories that must be adopted along with a module. The root answers for every
// adopted module. Any other only asks about the root, so that its file is the same for each stack that shares it.
func (p *plan) peers(m *module) (dirs []string) {
	if m != p.rootModule() {
		return []string{"path.module", "path.root"}
	}
	for _, dir := range p.involvedDirs() {
		dirs = append(dirs, quote(dir))
	}
	return dirs
}

// watchedBy gives the modules in which a guard looks for new blocks. The root also looks in those that have
// nothing to switch yet, and so no guard.
func (p *plan) watchedBy(m *module) []*module {
	switch {
	case p.scope == wholeStack:
		return nil // a new block gets this provider as it is
	case m == p.rootModule():
		return slices.DeleteFunc(slices.Clone(p.modules), func(other *module) bool { return other != m && p.involved[other] })
	}
	return []*module{m}
}
