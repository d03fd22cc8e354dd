package core

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

type blockKind int

const (
	resourceBlock blockKind = iota
	dataBlock
	providerBlock
	// valueBlock is a variable, a local or an output.
	valueBlock
)

type block struct {
	kind     blockKind
	address  string
	typeName string
	// body holds the arguments that belong to the provider's schema.
	body  *hclsyntax.Body
	value hcl.Expression

	count, forEach      hcl.Expression
	providerAlias       string
	ignored             [][]string
	createBeforeDestroy bool
	// references holds the blocks that this one names, and dependencies every resource that it rests on.
	references, dependencies []string
}

type config struct {
	source    string
	blocks    map[string]*block
	providers map[string]*block
	// order lists each block after those that it refers to.
	order []string
}

func (b *block) newObject() Object {
	return Object{Type: b.typeName, providerAlias: b.providerAlias, dependencies: b.dependencies, createBeforeDestroy: b.createBeforeDestroy}
}

func parse(source string) (*config, error) {
	file, diagnostics := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, errors.Join(diagnostics.Errs()...)
	}
	cfg := &config{
		source:    source,
		blocks:    map[string]*block{},
		providers: map[string]*block{"": {kind: providerBlock, address: "provider", body: &hclsyntax.Body{}}},
	}
	body, _ := file.Body.(*hclsyntax.Body)
	for _, syntax := range body.Blocks {
		if err := cfg.addBlock(syntax); err != nil {
			return nil, fmt.Errorf("%s: %w", syntax.DefRange(), err)
		}
	}
	return cfg, cfg.link()
}

func (cfg *config) addBlock(syntax *hclsyntax.Block) error {
	name, attributes := strings.Join(syntax.Labels, "."), syntax.Body.Attributes
	switch {
	case syntax.Type == "terraform":
		return nil
	case syntax.Type == "provider":
		b := &block{kind: providerBlock, address: "provider", body: syntax.Body, references: referencesIn(syntax.Body)}
		if alias := takeAttribute(syntax.Body, "alias"); alias != nil {
			value, diagnostics := alias.Value(nil)
			if diagnostics.HasErrors() {
				return diagnostics
			}
			b.providerAlias = value.AsString()
		}
		cfg.providers[b.providerAlias] = b
		return nil
	case syntax.Type == "resource" && len(syntax.Labels) == 2:
		return cfg.addResource(&block{kind: resourceBlock, address: name}, syntax)
	case syntax.Type == "data" && len(syntax.Labels) == 2:
		return cfg.addResource(&block{kind: dataBlock, address: "data." + name}, syntax)
	case syntax.Type == "variable" && attributes["default"] != nil:
		return cfg.addValue("var."+name, attributes["default"].Expr)
	case syntax.Type == "output" && attributes["value"] != nil:
		return cfg.addValue("output."+name, attributes["value"].Expr)
	case syntax.Type == "locals":
		var errs []error
		for local, attribute := range attributes {
			errs = append(errs, cfg.addValue("local."+local, attribute.Expr))
		}
		return errors.Join(errs...)
	}
	return fmt.Errorf("this %s block is not supported (a variable needs a default)", syntax.Type)
}

func (cfg *config) add(b *block) error {
	if cfg.blocks[b.address] != nil {
		return fmt.Errorf("%s is declared twice", b.address)
	}
	cfg.blocks[b.address] = b
	return nil
}

func (cfg *config) addValue(address string, value hclsyntax.Expression) error {
	return cfg.add(&block{kind: valueBlock, address: address, value: value, references: referencesIn(value)})
}

func (cfg *config) addResource(b *block, syntax *hclsyntax.Block) error {
	b.typeName, b.body = syntax.Labels[0], syntax.Body
	if provider := takeAttribute(b.body, "provider"); provider != nil {
		if names := namesOf(provider); len(names) == 2 {
			b.providerAlias = names[1]
		}
	}
	if i := slices.IndexFunc(b.body.Blocks, func(nested *hclsyntax.Block) bool { return nested.Type == "lifecycle" }); i >= 0 {
		if err := b.readLifecycle(b.body.Blocks[i].Body); err != nil {
			return err
		}
		b.body.Blocks = slices.Delete(b.body.Blocks, i, i+1)
	}
	b.references = referencesIn(b.body)
	b.count, b.forEach = takeAttribute(b.body, "count"), takeAttribute(b.body, "for_each")
	takeAttribute(b.body, "depends_on")
	return cfg.add(b)
}

func (b *block) readLifecycle(body *hclsyntax.Body) error {
	for name, attribute := range body.Attributes {
		switch name {
		case "create_before_destroy":
			value, _ := attribute.Expr.Value(nil)
			b.createBeforeDestroy = value.RawEquals(cty.True)
		case "ignore_changes":
			paths, diagnostics := hcl.ExprList(attribute.Expr)
			if diagnostics.HasErrors() {
				return diagnostics
			}
			for _, path := range paths {
				names := namesOf(path)
				if len(names) != 1 && len(names) != 2 {
					return errors.New("ignore_changes supports only arguments and map keys")
				}
				b.ignored = append(b.ignored, names)
			}
		default:
			return fmt.Errorf("lifecycle.%s is not supported", name)
		}
	}
	return nil
}

func takeAttribute(body *hclsyntax.Body, name string) hcl.Expression {
	attribute := body.Attributes[name]
	if attribute == nil {
		return nil
	}
	delete(body.Attributes, name)
	return attribute.Expr
}

// namesOf returns the leading names of a reference: a.b["c"][0] gives a, b and c.
func namesOf(expression hcl.Expression) []string {
	traversal, _ := hcl.AbsTraversalForExpr(expression)
	var names []string
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() != cty.String {
				return names
			}
			names = append(names, step.Key.AsString())
		}
	}
	return names
}

// referencesIn returns what may be block addresses. link drops those that are not, such as each.key.
func referencesIn(node hclsyntax.Node) []string {
	found := map[string]bool{}
	_ = hclsyntax.VisitAll(node, func(node hclsyntax.Node) hcl.Diagnostics {
		if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok {
			names, length := namesOf(reference), 2
			if names[0] == "data" {
				length = 3
			}
			found[strings.Join(names[:min(length, len(names))], ".")] = true
		}
		return nil
	})
	return slices.Sorted(maps.Keys(found))
}

func (cfg *config) link() (err error) {
	undeclared := func(address string) bool { return cfg.blocks[address] == nil }
	for _, b := range cfg.providers {
		b.references = slices.DeleteFunc(b.references, undeclared)
	}
	edges := map[string][]string{}
	for address, b := range cfg.blocks {
		if cfg.providers[b.providerAlias] == nil {
			return fmt.Errorf("%s: no provider block has the alias %q", address, b.providerAlias)
		}
		b.references = slices.DeleteFunc(b.references, undeclared)
		edges[address] = b.references
	}
	if cfg.order, err = sortTopologically(edges); err != nil {
		return err
	}
	for _, address := range cfg.order {
		b := cfg.blocks[address]
		for _, reference := range b.references {
			b.dependencies = append(b.dependencies, cfg.blocks[reference].dependencies...)
			if cfg.blocks[reference].kind != valueBlock {
				b.dependencies = append(b.dependencies, reference)
			}
		}
		slices.Sort(b.dependencies)
		b.dependencies = slices.Compact(b.dependencies)
		// Terraform spreads create_before_destroy to all that a resource rests on, or the order would have a cycle.
		for _, dependency := range b.dependencies {
			cfg.blocks[dependency].createBeforeDestroy = cfg.blocks[dependency].createBeforeDestroy || b.createBeforeDestroy
		}
	}
	return nil
}
