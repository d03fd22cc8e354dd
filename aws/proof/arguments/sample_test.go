package arguments

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// The switches that mean something of their own.
const ownSwitch, queueSwitch, laterSwitch = "other", "queue", "later"

var switchName = regexp.MustCompile(`var\.(\w+)`)

// sample is one file of testdata.
type sample struct {
	name      string
	resources []*node
	// tested is the resource named "test".
	tested *node
}

// node is a resource, a block or an argument with its expression.
type node struct {
	// path is a resource's address, or leads from there to an argument, as in "parameter.name".
	path string
	// header starts a block, and is the name of an argument.
	header     string
	expression string
	children   []*node
	// parameter is the comment that follows an argument.
	parameter string
	// spec is the zero value for a resource, and for an argument of Terraform's own.
	spec resource.Spec
}

func (n *node) isBlock() bool { return n.expression == "" }

// all returns the node and all that it holds.
func (n *node) all() []*node {
	nodes := []*node{n}
	for _, child := range n.children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

func (n *node) child(name string) *node {
	if i := slices.IndexFunc(n.children, func(child *node) bool { return child.header == name }); i >= 0 {
		return n.children[i]
	}
	return nil
}

// switches returns those that an argument uses. Its own one goes by its path, and comes first.
func (n *node) switches() (names []string) {
	for _, match := range switchName.FindAllStringSubmatch(n.expression, -1) {
		if match[1] == ownSwitch {
			names = slices.Insert(names, 0, n.path)
		} else {
			names = append(names, match[1])
		}
	}
	return names
}

func (s *sample) address() string  { return s.tested.path }
func (s *sample) typeName() string { return strings.TrimSuffix(s.address(), ".test") }
func (s *sample) isMember() bool   { return strings.HasPrefix(s.name, "member_") }

// isRefused marks a file that is valid, but that AWS takes from no one any more.
func (s *sample) isRefused() bool { return strings.HasSuffix(s.name, "_refused") }

// usesUpItsSupport marks a file whose resource takes in another, and so can be made only once.
func (s *sample) usesUpItsSupport() bool { return strings.HasSuffix(s.name, "_once") }

func (s *sample) resourceType() *resource.Type { return acctest.Types()[s.typeName()] }

func samples(t *testing.T) (all []*sample) {
	files, _ := filepath.Glob("testdata/*.tf")
	for _, name := range files {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, problems := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
		if problems.HasErrors() {
			t.Fatal(problems)
		}
		s := &sample{name: strings.TrimSuffix(filepath.Base(name), ".tf")}
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			s.add(string(source), block)
		}
		if s.tested == nil {
			t.Fatalf(`%s has no resource named "test"`, name)
		}
		all = append(all, s)
	}
	return all
}

func (s *sample) add(source string, block *hclsyntax.Block) {
	var declared resource.Arguments
	if t := acctest.Types()[block.Labels[0]]; t != nil {
		declared = t.Arguments
	}
	r := &node{
		path:     strings.Join(block.Labels, "."),
		header:   source[block.DefRange().Start.Byte:block.DefRange().End.Byte],
		children: nodesOf(source, block.Body, "", declared),
	}
	s.resources = append(s.resources, r)
	if block.Labels[1] == "test" {
		s.tested = r
	}
}

func nodesOf(source string, body *hclsyntax.Body, prefix string, declared resource.Arguments) (nodes []*node) {
	specOf := func(name string) resource.Spec {
		if i := slices.Index(declared.Names(), name); i >= 0 {
			return declared[i].Spec()
		}
		return resource.Spec{}
	}
	for name, argument := range body.Attributes {
		at := argument.Expr.Range()
		rest, _, _ := strings.Cut(source[at.End.Byte:], "\n")
		nodes = append(nodes, &node{
			path:       prefix + name,
			header:     name,
			expression: source[at.Start.Byte:at.End.Byte],
			parameter:  strings.Trim(rest, " #"),
			spec:       specOf(name),
		})
	}
	slices.SortFunc(nodes, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	for _, block := range body.Blocks {
		spec := specOf(block.Type)
		var fields resource.Arguments
		if spec.Declaration != nil {
			fields = spec.Fields
		}
		nodes = append(nodes, &node{
			path:     prefix + block.Type,
			header:   block.Type,
			children: nodesOf(source, block.Body, prefix+block.Type+".", fields),
			spec:     spec,
		})
	}
	return nodes
}
