package adopt

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
)

// One generated file is committed. It stops a checkout that lacks the others from planning with
// hashicorp/aws, and carries to that checkout what the last run knew. It copies nothing from the stack
// but the names of module calls.

const (
	// Neither the usual .gitignore for Terraform nor *elasticache_adopt*.tf covers this name.
	requiredFile = "elasticache_required.tf"

	cliPrefix        = "# CLI: "
	configuresPrefix = "# Configures providers: "
)

// memory is what a run leaves for the next.
type memory struct {
	adopted bool
	// inRequiredFile is false if only the other generated files show that.
	inRequiredFile bool
	all            bool
	// cli is empty unless one was named or run.
	cli cli
	// configuring holds the keys of the adopted modules that have provider blocks of their own. After their
	// last cache has left the configuration, state needs the twins of those blocks to destroy it.
	configuring []string
}

var (
	scopeLine = regexp.MustCompile(`(?m)^\s*#\s*Scope:\s*(cache|all)\s*types`)
	cliLine   = regexp.MustCompile(`(?m)^\s*#\s*CLI:\s*(terraform|tofu)`)
)

// recall reads the committed file. Without one, the other files still show the scope.
func recall(root string) memory {
	for _, name := range []string{requiredFile, overrideFile, plainFile} {
		existing, _ := readExisting(filepath.Join(root, name)) // compare reports a file that cannot be read
		scope := scopeLine.FindSubmatch(existing.content)
		if scope == nil || !isGenerated(existing.content) {
			continue
		}
		last := memory{
			adopted:        true,
			inRequiredFile: name == requiredFile,
			all:            string(scope[1]) == "all",
			configuring:    headerValues(existing.content, configuresPrefix),
		}
		if match := cliLine.FindSubmatch(existing.content); match != nil {
			last.cli = cli(match[1])
		}
		return last
	}
	return memory{}
}

func (p *plan) memory(named cli) memory {
	next := memory{adopted: true, all: p.scope != cacheTypes, cli: named}
	for _, m := range p.modules[1:] {
		if p.involved[m] && len(p.awsProviderBlocks(m)) > 0 {
			next.configuring = append(next.configuring, m.key)
		}
	}
	slices.Sort(next.configuring)
	return next
}

// A stack that calls this directory as a module answers for itself.
const requiredTemplate = `# Commit this file. It stops a plan that would hand this stack's caches back to hashicorp/aws.
locals {
elasticache_required = tobool(
path.module != path.root || alltrue([
for name in [%s, %s] :
can(regex(%s, file("${path.module}/${name}")))
]) ? "true" : %s
)
}
`

func (m memory) file(w *workspace) generatedFile {
	// Whether hashicorp/aws is still needed is left out, so that the file changes only with the options.
	types := scope("cache types")
	if m.all {
		types = "all types"
	}
	var header []string
	if m.cli != "" {
		header = append(header, cliPrefix+m.cli.String())
	}
	header = append(header, headerLines(configuresPrefix, m.configuring)...)
	guard := fmt.Sprintf(requiredTemplate, quote(plainFile), quote(overrideFile), types.pattern(),
		quote("This checkout is not adopted: run `"+initCommand+"`"))
	return generatedFile{
		path:    filepath.Join(w.root, requiredFile),
		content: render(types, header, []string{guard}),
		mode:    readableByAll,
	}
}
