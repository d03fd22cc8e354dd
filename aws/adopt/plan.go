package adopt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

const (
	ourSource = "terraform.local/local/elasticache"
	localName = "elasticache"

	elastiCachePrefix = "aws_elasticache_"
)

// scope is how much of a stack moves.
type scope string

const (
	// In these two, each hashicorp/aws configuration, alias and `providers` entry gets a twin under
	// the local name elasticache. The CLI resolves the twins by the rules that resolve the originals,
	// so every use of a module keeps its own account and region.
	cacheTypes scope = "cache types, beside hashicorp/aws"
	allTypes   scope = "all types, beside hashicorp/aws"
	// Here the local names of hashicorp/aws get our source, and nothing has to be copied.
	wholeStack scope = "all types, in place of hashicorp/aws"
)

// pattern is a string literal, for a guard to find the scope in a generated file's header.
func (s scope) pattern() string { return quote(`(?m)^` + scopePrefix + string(s)) }

// plan is the decision on what switches.
type plan struct {
	*stack
	schema   *tfprotov5.GetProviderSchemaResponse
	scope    scope
	switched map[*module][]*object
	// remaining is what still needs hashicorp/aws: types, functions and `removed` blocks.
	remaining map[string]bool
	// involved modules get generated files.
	involved map[*module]bool
	// splitsEveryAlias gives the layout of 0.1.0, for -check to compare that release's files with.
	splitsEveryAlias bool
}

func newPlan(s *stack, schema *tfprotov5.GetProviderSchemaResponse, all bool) (*plan, error) {
	p := &plan{
		stack: s, schema: schema, scope: cacheTypes,
		switched: map[*module][]*object{}, remaining: map[string]bool{}, involved: map[*module]bool{},
	}
	if all {
		p.scope = allTypes
	}
	var diags hcl.Diagnostics
	for _, m := range s.modules {
		diags = append(diags, p.sortBlocks(m)...)
	}
	tests, err := readTestFiles(s.workspace)
	if err != nil {
		return nil, err
	}
	p.noteTestsThatNeedTwins(tests)
	if all && len(p.remaining) == 0 && len(p.switched) > 0 {
		p.scope = wholeStack
	}
	p.findInvolved()
	if len(p.involved) == 0 {
		return p, asError(diags)
	}

	diags = slices.Concat(diags, p.checkRequirements(), p.checkOverrideOrder())
	for _, test := range tests {
		diags = append(diags, test.diags...)
	}
	if p.scope != wholeStack {
		diags = slices.Concat(diags, p.checkImports(), p.checkTestFiles(tests))
	}
	return p, asError(diags)
}

// source gives the full address of the provider behind a local name.
func (p *plan) source(m *module, name string) string {
	if required, declared := m.requirements[name]; declared {
		name = required.source
	}
	defaults := []string{"registry.terraform.io", "hashicorp"}
	if p.cli == tofu {
		defaults[0] = "registry.opentofu.org"
	}
	parts := strings.Split(strings.ToLower(name), "/")
	return strings.Join(append(defaults[:max(0, 3-len(parts))], parts...), "/")
}

func (p *plan) isAWS(m *module, name string) bool {
	source := p.source(m, name)
	return source == "registry.terraform.io/hashicorp/aws" || source == "registry.opentofu.org/hashicorp/aws"
}

func (p *plan) covers(o *object) bool {
	if p.scope == cacheTypes && !strings.HasPrefix(o.typeName, elastiCachePrefix) {
		return false
	}
	switch o.kind {
	case "resource":
		return p.schema.ResourceSchemas[o.typeName] != nil
	case "data":
		return p.schema.DataSourceSchemas[o.typeName] != nil
	case "action":
		return p.schema.ActionSchemas[o.typeName] != nil
	}
	return false
}

// sortBlocks parts a module's uses of hashicorp/aws into those that switch and those that remain.
func (p *plan) sortBlocks(m *module) (diags hcl.Diagnostics) {
	for _, o := range inOrder(m.objects) {
		switch name := o.provider.name; {
		case p.isAWS(m, name) && p.covers(o):
			p.switched[m] = append(p.switched[m], o)
		case p.isAWS(m, name):
			p.remaining[o.typeAddress()] = true
		case strings.HasPrefix(o.typeName, elastiCachePrefix) && name != localName && p.source(m, name) != ourSource:
			diags = append(diags, refusal(o.at, "Unknown provider",
				"%s uses %s. adopt switches only from hashicorp/aws, whose settings and state it knows.", o.address(), p.source(m, name)))
		}
	}
	for _, imported := range m.imports {
		if target := &imported.target; !imported.inChild && p.isAWS(m, target.provider.name) && !p.covers(target) {
			p.remaining[target.typeAddress()] = true
		}
	}
	for _, f := range m.functions {
		if p.isAWS(m, f.provider) {
			p.remaining[fmt.Sprintf("provider::%s::%s()", f.provider, f.name)] = true
		}
	}
	for _, at := range m.removals {
		p.remaining[fmt.Sprintf("the removed block at %s (delete it once it is applied)", position(at))] = true
	}
	return diags
}

// findInvolved marks the modules with switched blocks and every caller on the way to them. A module
// that was adopted before stays so: state may hold objects that need its configurations to be destroyed.
func (p *plan) findInvolved() {
	linked := map[*module][]*module{}
	for _, m := range p.modules {
		for _, c := range m.calls {
			// One `providers` map serves every copy that a call leads to, so they go together.
			for i, child := range c.children {
				linked[child] = append(linked[child], m, c.children[(i+1)%len(c.children)])
			}
		}
	}
	var involve func(*module)
	involve = func(m *module) {
		if !p.involved[m] {
			p.involved[m] = true
			for _, other := range linked[m] {
				involve(other)
			}
		}
	}
	for _, m := range p.modules {
		if p.scope == wholeStack || len(p.switched[m]) > 0 || p.wasAdopted(m) {
			involve(m)
		}
	}
}

func (p *plan) wasAdopted(m *module) bool {
	if m == p.rootModule() && p.last.adopted {
		return true
	}
	return hasGeneratedFiles(m.dir) || slices.Contains(p.last.configuring, m.key)
}

// checkRequirements makes sure that providers and twins pair off one to one.
func (p *plan) checkRequirements() (diags hcl.Diagnostics) {
	awsSource := ""
	for _, m := range p.modules {
		for _, name := range slices.Sorted(maps.Keys(m.requirements)) {
			switch at := m.requirements[name].at; {
			case p.source(m, name) == ourSource:
				diags = append(diags, refusal(at, "Stack is partly switched by hand",
					"Generated configurations could change the account or region of the blocks that use %q. "+
						"Remove this entry and its provider blocks, point those blocks back at hashicorp/aws, and let adopt switch them.", name))
			case name == localName && p.involved[m]:
				diags = append(diags, refusal(at, "Local name is taken", "adopt needs the name %q. Give %s another.", name, p.source(m, name)))
			}
		}
		for _, name := range p.awsNames(m) {
			source := p.source(m, name)
			if awsSource != "" && source != awsSource {
				at := hcl.Range{Filename: p.relative(m.dir)}
				if required, declared := m.requirements[name]; declared {
					at = required.at
				}
				diags = append(diags, refusal(at, "Two AWS providers",
					"The stack uses both %s and %s, which share no configuration. Name one source throughout.", awsSource, source))
				continue
			}
			awsSource = source
		}
	}
	return diags
}

// awsNames lists the local names under which a module declares or uses hashicorp/aws.
func (p *plan) awsNames(m *module) []string {
	names := slices.Collect(maps.Keys(m.requirements))
	for _, provider := range m.providers {
		names = append(names, provider.name)
	}
	for _, o := range m.objects {
		names = append(names, o.provider.name)
	}
	for _, imported := range m.imports {
		names = append(names, imported.target.provider.name)
	}
	for _, c := range m.calls {
		for _, entry := range c.passed {
			names = append(names, entry.inParent.name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !p.isAWS(m, name) })
}

func (p *plan) checkOverrideOrder() (diags hcl.Diagnostics) {
	for _, m := range p.modules {
		if !p.involved[m] {
			continue
		}
		for _, at := range m.lateOverrides {
			diags = append(diags, refusal(at, "Override file loads too late",
				"It would undo the generated one. Give it a name that sorts before %s.", overrideFile))
		}
	}
	return diags
}

// checkImports finds import blocks that would disagree with their resource: they cannot be overridden.
func (p *plan) checkImports() (diags hcl.Diagnostics) {
	for _, m := range p.modules {
		for _, imported := range m.imports {
			target := m.objects[imported.target.address()]
			if imported.setProvider && !imported.inChild && slices.Contains(p.switched[m], target) {
				diags = append(diags, refusal(imported.target.at, "Import block names a provider",
					"Remove its provider argument: the import then uses the provider of %s.", target.address()))
			}
		}
	}
	return diags
}
