package adopt

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// module is what one directory says about providers, once the user's override files are merged in.
type module struct {
	dir string
	// key holds the dotted names of the first calls that lead here.
	key string
	// allFiles are the configuration files of both CLIs, and files those that this one loads.
	allFiles, files []*sourceFile
	// fingerprint covers the provider settings of allFiles.
	fingerprint string

	requirements map[string]requirement     // by local name
	providers    map[string]*providerBlock  // by name and alias
	metas        map[string][]configuration // provider_meta blocks, by local name
	objects      map[string]*object         // by address
	calls        map[string]*call           // by name
	imports      []importBlock
	removals     []hcl.Range
	functions    []function
	// lateOverrides are provider choices in override files that load after the generated one.
	lateOverrides []hcl.Range
}

type requirement struct {
	source  string
	aliases []string
	at      hcl.Range
}

type providerBlock struct {
	reference
	layers []configuration // the block, then each override of it
	at     hcl.Range
}

// configuration is the body of a block that may have to be copied.
type configuration struct {
	file *sourceFile
	body hcl.Body
}

// object is a block that a provider serves.
type object struct {
	kind     string // resource, data, ephemeral or action
	typeName string
	name     string
	provider reference
	at       hcl.Range
}

type call struct {
	name   string
	source string // empty if it is not a constant
	passed []passing
	// children has several entries when init installed a copy for each use of the calling module.
	children []*module
	at       hcl.Range
}

// localDir gives the directory of a module that needs no installing.
func (c *call) localDir(caller *module) (dir string, isLocal bool) {
	source := strings.ReplaceAll(c.source, `\`, "/")
	return filepath.Join(caller.dir, source), strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// passing is one entry of a `providers` map.
type passing struct{ inChild, inParent reference }

type importBlock struct {
	target      object
	inChild     bool
	setProvider bool
}

// function is a use of provider::NAME::FUNCTION.
type function struct{ provider, name string }

func newModule(dir string) *module {
	return &module{
		dir:          dir,
		requirements: map[string]requirement{},
		providers:    map[string]*providerBlock{},
		metas:        map[string][]configuration{},
		objects:      map[string]*object{},
		calls:        map[string]*call{},
	}
}

func inOrder[V any](byName map[string]V) []V {
	values := make([]V, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		values = append(values, byName[name])
	}
	return values
}

func (m *module) load(w *workspace) (hcl.Diagnostics, error) {
	var err error
	if m.allFiles, err = readFiles(w, m.dir, configurationName); err != nil {
		return nil, err
	}
	if m.files, err = seenBy(w.cli, m.allFiles); err != nil {
		return nil, err
	}
	if !w.isInstalled(m.dir) {
		m.fingerprint = fingerprint(providerSettings(), m.allFiles)
	}

	var diags hcl.Diagnostics
	for _, f := range m.files {
		parsed, syntaxErrors := f.parse()
		if syntaxErrors.HasErrors() {
			diags = append(diags, syntaxErrors[0])
			continue
		}
		r := &reader{sourceFile: f}
		m.read(r, parsed.Body)
		m.readFunctions(f, parsed.Body)
		diags = append(diags, r.diags...)
	}
	return diags, nil
}

var (
	dataHeader = header("data", "type", "name")
	topLevel   = []hcl.BlockHeaderSchema{
		header("terraform"), header("provider", "name"), header("module", "name"),
		header("resource", "type", "name"), dataHeader, header("ephemeral", "type", "name"), header("action", "type", "name"),
		header("check", "name"), header("import"), header("removed"),
	}
)

func (m *module) read(r *reader, body hcl.Body) {
	for _, block := range r.blocks(body, topLevel...) {
		switch block.Type {
		case "terraform":
			m.readSettings(r, block)
		case "provider":
			m.readProvider(r, block)
		case "module":
			m.readCall(r, block)
		case "check":
			for _, scoped := range r.blocks(block.Body, dataHeader) {
				m.readObject(r, scoped)
			}
		case "import":
			m.readImport(r, block)
		case "removed":
			m.readRemoval(r, block)
		default:
			m.readObject(r, block)
		}
	}
}

func (m *module) readSettings(r *reader, settings *hcl.Block) {
	for _, block := range r.blocks(settings.Body, header("required_providers"), header("provider_meta", "name")) {
		if block.Type == "provider_meta" {
			m.metas[block.Labels[0]] = []configuration{{r.sourceFile, block.Body}}
			continue
		}
		entries, diags := block.Body.JustAttributes()
		r.note(diags)
		for _, entry := range inOrder(entries) {
			m.requirements[entry.Name] = r.requirement(entry)
			m.noteChoice(r, entry)
		}
	}
}

func (r *reader) requirement(entry *hcl.Attribute) requirement {
	required := requirement{source: entry.Name, at: entry.NameRange}
	fields, _ := hcl.ExprMap(entry.Expr) // the older form is a bare version constraint
	for _, field := range fields {
		switch constant(field.Key) {
		case "source":
			if required.source = constant(field.Value); required.source == "" {
				r.diags = append(r.diags, refusal(field.Value.Range(), "Unreadable provider source", "Write it as a plain string."))
			}
		case "configuration_aliases":
			aliases, diags := hcl.ExprList(field.Value)
			r.note(diags)
			for _, alias := range aliases {
				required.aliases = append(required.aliases, r.reference(alias).alias)
			}
		}
	}
	return required
}

func (r *reader) providerAddress(block *hcl.Block) reference {
	address := reference{name: block.Labels[0]}
	if alias := r.attribute(block.Body, "alias"); alias != nil {
		if address.alias = constant(alias.Expr); !hclsyntax.ValidIdentifier(address.alias) {
			r.diags = append(r.diags, refusal(alias.Range, "Unreadable alias", "Write it as a plain string that holds a name."))
		}
	}
	return address
}

func (m *module) readProvider(r *reader, block *hcl.Block) {
	address := r.providerAddress(block)
	provider := m.providers[address.String()]
	if provider == nil {
		provider = &providerBlock{reference: address, at: block.DefRange}
		m.providers[address.String()] = provider
	} else if !r.isOverride() {
		r.diags = append(r.diags, refusal(block.DefRange, "Duplicate provider configuration", "%s is also configured at %s.", address, provider.at))
	}
	provider.layers = append(provider.layers, configuration{r.sourceFile, block.Body})
}

func newObject(kind, typeName, name string, at hcl.Range) object {
	implied, _, _ := strings.Cut(typeName, "_")
	return object{kind: kind, typeName: typeName, name: name, provider: reference{name: implied}, at: at}
}

func (o *object) typeAddress() string {
	return strings.TrimPrefix(o.kind+"."+o.typeName, "resource.")
}

func (o *object) address() string { return o.typeAddress() + "." + o.name }

func (m *module) readObject(r *reader, block *hcl.Block) {
	fresh := newObject(block.Type, block.Labels[0], block.Labels[1], block.DefRange)
	o := cmp.Or(m.objects[fresh.address()], &fresh)
	m.objects[o.address()] = o
	if provider := r.attribute(block.Body, "provider"); provider != nil {
		o.provider = r.reference(provider.Expr)
		m.noteChoice(r, provider)
	}
}

func (m *module) readCall(r *reader, block *hcl.Block) {
	c := cmp.Or(m.calls[block.Labels[0]], &call{name: block.Labels[0], at: block.DefRange})
	m.calls[c.name] = c
	if source := r.attribute(block.Body, "source"); source != nil {
		c.source = constant(source.Expr)
	}
	if passed := r.passedProviders(block.Body); len(passed) > 0 {
		c.passed = passed
		m.noteChoice(r, r.attribute(block.Body, "providers"))
	}
}

func (r *reader) passedProviders(body hcl.Body) (passed []passing) {
	providers := r.attribute(body, "providers")
	if providers == nil {
		return nil
	}
	pairs, diags := hcl.ExprMap(providers.Expr)
	r.note(diags)
	for _, pair := range pairs {
		passed = append(passed, passing{r.reference(pair.Key), r.reference(pair.Value)})
	}
	return passed
}

func (m *module) noteChoice(r *reader, choice *hcl.Attribute) {
	if r.isOverride() && r.name > overrideFile {
		m.lateOverrides = append(m.lateOverrides, choice.NameRange)
	}
}

// addressIn gives the names in the address that an argument of the block holds.
func (r *reader) addressIn(block *hcl.Block, argument string) []string {
	attribute := r.attribute(block.Body, argument)
	if attribute == nil {
		return nil
	}
	names, _ := r.address(attribute.Expr)
	return names
}

func (m *module) readImport(r *reader, block *hcl.Block) {
	to := r.addressIn(block, "to")
	if len(to) < 2 {
		return
	}
	imported := importBlock{target: newObject("resource", to[len(to)-2], to[len(to)-1], block.DefRange), inChild: len(to) > 2}
	if provider := r.attribute(block.Body, "provider"); provider != nil {
		imported.target.provider, imported.setProvider = r.reference(provider.Expr), true
	}
	m.imports = append(m.imports, imported)
}

// readRemoval notes a block that may concern an AWS object, which is then in state only.
func (m *module) readRemoval(r *reader, block *hcl.Block) {
	from := r.addressIn(block, "from")
	if len(from) < 2 {
		return
	}
	if kind := from[len(from)-2]; kind == "module" || strings.HasPrefix(kind, "aws_") {
		m.removals = append(m.removals, block.DefRange)
	}
}

var providerFunction = regexp.MustCompile(`provider::([\w-]+)::([\w-]+)`)

func (m *module) readFunctions(f *sourceFile, body hcl.Body) {
	if !bytes.Contains(f.content, []byte("::")) {
		return
	}
	search := func(text string) {
		for _, match := range providerFunction.FindAllStringSubmatch(text, -1) {
			m.functions = append(m.functions, function{provider: match[1], name: match[2]})
		}
	}
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		search(string(f.content))
		return
	}
	_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
		if called, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			search(called.Name)
		}
		return nil
	})
}
