package adopt

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// draft collects the blocks of one module's two generated files.
type draft struct {
	*plan
	module *module
	// override holds all that it can, and so every copied key: the usual .gitignore for
	// Terraform covers its name. plain holds only what does not work in an override file.
	override, plain         []string
	overrideMode, plainMode fs.FileMode
	diags                   hcl.Diagnostics
}

const readableByAll fs.FileMode = 0o644

func (p *plan) generate() ([]generatedFile, error) {
	var files []generatedFile
	var diags hcl.Diagnostics
	passedAs := p.passedNames()
	blockHeaders := p.blockHeaderPattern()
	for _, m := range p.modules {
		if !p.involved[m] {
			continue
		}
		d := &draft{plan: p, module: m, overrideMode: readableByAll, plainMode: readableByAll}
		if p.scope == wholeStack {
			d.replaceSource(passedAs[m])
		} else {
			d.declareTwin()
			d.copyProviderBlocks()
			d.copyProviderMeta()
			d.passTwins()
			d.switchObjects()
		}
		if !p.isInstalled(m.dir) {
			guard, err := p.guard(m, blockHeaders)
			if err != nil {
				return nil, err
			}
			d.plain = append(d.plain, guard)
		}
		diags = append(diags, d.diags...)
		files = append(files, d.files()...)
	}
	return files, asError(diags)
}

func (d *draft) files() []generatedFile {
	var record []string
	if d.module == d.rootModule() {
		// Modules that are no longer called keep their files, which another stack may rely on.
		record = d.involvedDirs()
		for _, dir := range d.recordedDirs() {
			if hasGeneratedFiles(dir) {
				record = append(record, d.relative(dir))
			}
		}
		slices.Sort(record)
		record = slices.Compact(record)
	}
	header := headerLines(recordPrefix, record)
	return []generatedFile{
		{path: filepath.Join(d.module.dir, plainFile), content: render(d.scope, nil, d.plain), mode: d.plainMode},
		{path: filepath.Join(d.module.dir, overrideFile), content: render(d.scope, header, d.override), mode: d.overrideMode},
	}
}

func (p *plan) involvedDirs() (dirs []string) {
	for m := range p.involved {
		dirs = append(dirs, p.relative(m.dir))
	}
	slices.Sort(dirs)
	return dirs
}

// passedNames gives the local names under which each module's callers hand it hashicorp/aws.
func (p *plan) passedNames() map[*module][]string {
	names := map[*module][]string{}
	for _, m := range p.modules {
		for _, c := range m.calls {
			for _, entry := range c.passed {
				for _, child := range c.children {
					if p.isAWS(child, entry.inChild.name) {
						names[child] = append(names[child], entry.inChild.name)
					}
				}
			}
		}
	}
	return names
}

// replaceSource points every local name of hashicorp/aws at this provider.
func (d *draft) replaceSource(passedAs []string) {
	names := append(d.awsNames(d.module), passedAs...)
	if len(names) == 0 && d.isAWS(d.module, "aws") {
		// A block added here later would otherwise get hashicorp/aws with no configuration.
		names = []string{"aws"}
	}
	entries := map[string]string{}
	for _, name := range names {
		entries[name] = requirementText(name, d.module.requirements[name].aliases)
	}
	d.override = append(d.override, requirementsText(inOrder(entries)...))

	for _, provider := range d.awsProviderBlocks(d.module) {
		if own := d.settingsOf(provider); own["version"].text != "" {
			d.override = append(d.override, blockText("provider", own["alias"].text+"version = \">= 0.0.0\"\n", provider.name))
		}
	}
}

func (d *draft) declareTwin() {
	var aliases []string
	for _, name := range d.awsNames(d.module) {
		aliases = append(aliases, d.module.requirements[name].aliases...)
	}
	d.override = append(d.override, requirementsText(requirementText(localName, aliases)))
}

func requirementsText(entries ...string) string {
	return blockText("terraform", blockText("required_providers", strings.Join(entries, "")))
}

func requirementText(name string, aliases []string) string {
	text := fmt.Sprintf("%s = {\nsource = %s\n", name, quote(ourSource))
	if len(aliases) > 0 {
		references := map[string]string{}
		for _, alias := range aliases {
			references[alias] = reference{name: name, alias: alias}.String()
		}
		text += "configuration_aliases = [" + strings.Join(inOrder(references), ", ") + "]\n"
	}
	return text + "}\n"
}

func (p *plan) awsProviderBlocks(m *module) []*providerBlock {
	return slices.DeleteFunc(inOrder(m.providers), func(b *providerBlock) bool { return !p.isAWS(m, b.name) })
}

func (d *draft) settingsOf(provider *providerBlock) settings {
	merged, diags := mergeSettings(provider.layers, d.schema.Provider.Block, providerMetaArguments...)
	d.diags = append(d.diags, diags...)
	return merged
}

func (d *draft) copyProviderBlocks() {
	byAlias := map[string]*providerBlock{}
	for _, provider := range d.awsProviderBlocks(d.module) {
		if other := byAlias[provider.alias]; other != nil {
			d.diags = append(d.diags, refusal(provider.at, "Ambiguous provider configuration",
				"%s and %s (%s) configure the same provider. Give one an alias of its own.", provider, other, other.at))
		}
		byAlias[provider.alias] = provider

		d.copyProviderBlock(provider)
	}
}

func (d *draft) copyProviderBlock(provider *providerBlock) {
	copied := d.settingsOf(provider)
	delete(copied, "version")
	// The block may hold keys, so the copy is no more readable than its originals.
	mode := readableByAll
	for _, layer := range provider.layers {
		mode &= layer.file.mode | 0o600
	}

	if d.copiesWhole(provider, copied) {
		d.plain = append(d.plain, blockText("provider", copied.String(), localName))
		d.plainMode &= mode
		return
	}
	if provider.alias != "" {
		d.plain = append(d.plain, blockText("provider", copied["alias"].text+copied["for_each"].text, localName))
	}
	delete(copied, "for_each")
	d.override = append(d.override, blockText("provider", copied.String(), localName))
	d.overrideMode &= mode
}

// copiesWhole is for a child module's aliased block. Split over the two files, the CLIs would take it for
// an empty one, and warn on every command. That is still better than a key in a file that git may not ignore.
func (d *draft) copiesWhole(provider *providerBlock, copied settings) bool {
	isChildsAlias := provider.alias != "" && d.module != d.rootModule()
	isOverridden := len(provider.layers) > 1
	return isChildsAlias && !isOverridden && !copied.mayHoldSecret() && !d.splitsEveryAlias
}

func (d *draft) copyProviderMeta() {
	for _, name := range slices.Sorted(maps.Keys(d.module.metas)) {
		if d.isAWS(d.module, name) && d.schema.ProviderMeta != nil {
			copied, diags := mergeSettings(d.module.metas[name], d.schema.ProviderMeta.Block)
			d.diags = append(d.diags, diags...)
			d.plain = append(d.plain, blockText("terraform", blockText("provider_meta", copied.String(), localName)))
			return
		}
	}
}

// rerunHint goes on the lines that the CLI quotes when it cannot load stale files, and so never reaches the guard.
const rerunHint = "# after an error here: " + initCommand

// overrideText is for a block whose original may have gone since.
func overrideText(blockType, body string, labels ...string) string {
	return strings.Replace(blockText(blockType, body, labels...), "{\n", "{ "+rerunHint+"\n", 1)
}

// passTwins repeats each `providers` map whole, because an override replaces it, and adds the twins.
func (d *draft) passTwins() {
	for _, c := range inOrder(d.module.calls) {
		if !d.involved[c.children[0]] {
			continue
		}
		entries := map[string]string{}
		for _, entry := range c.passed {
			entries[entry.inChild.String()] = fmt.Sprintf("%s = %s\n", entry.inChild, entry.inParent)
		}
		twinned := false
		for _, entry := range c.passed {
			if !d.isAWS(d.module, entry.inParent.name) {
				continue
			}
			key := entry.inChild.twin().String()
			text := fmt.Sprintf("%s = %s %s\n", key, entry.inParent.twin(), rerunHint)
			if cmp.Or(entries[key], text) != text {
				d.diags = append(d.diags, refusal(c.at, "Ambiguous providers map",
					"Module %q gets two configurations that would both become %s. Give one an alias of its own.", c.name, key))
			}
			entries[key], twinned = text, true
		}
		if twinned {
			d.override = append(d.override, overrideText("module", "providers = {\n"+strings.Join(inOrder(entries), "")+"}\n", c.name))
		}
	}
}

func (d *draft) switchObjects() {
	for _, o := range d.switched[d.module] {
		body := fmt.Sprintf("provider = %s\n", o.provider.twin())
		if o.kind == "action" {
			body += "config {}\n" // Terraform 1.15 crashes on an action's override that has none
		}
		d.override = append(d.override, overrideText(o.kind, body, o.typeName, o.name))
	}
}

func blockText(blockType, body string, labels ...string) string {
	for _, label := range labels {
		blockType += " " + quote(label)
	}
	return blockType + " {\n" + body + "}\n"
}

// quote makes a string literal in which nothing is interpolated.
func quote(text string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}
