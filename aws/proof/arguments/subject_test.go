package arguments

import (
	"slices"
	"strings"
	"testing"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
)

// subject is one argument or block of a tested resource.
type subject struct {
	*sample
	*node
	// mover is the switch that gives its other value. It is "" for an argument that has only one.
	mover string
}

func (s subject) String() string { return s.name + "/" + s.path }

func subjects(t *testing.T) (all []subject) {
	for _, s := range samples(t) {
		all = append(all, s.subjects()...)
	}
	return all
}

func (s *sample) subjects() (all []subject) {
	for _, n := range s.tested.all()[1:] {
		isTaken := slices.ContainsFunc(all, func(earlier subject) bool { return earlier.path == n.path })
		isSwept := moverOf(n) != "" || n.parameter != ""
		if isSwept && !isTaken {
			all = append(all, subject{s, n, moverOf(n)})
		}
	}
	return all
}

// moverOf takes a block's from the first field that has one.
func moverOf(n *node) string {
	for _, part := range n.all() {
		if switches := part.switches(); len(switches) > 0 && switches[0] != queueSwitch {
			return switches[0]
		}
	}
	return ""
}

// top is the declaration of the argument, or of the outermost block that holds it.
func (s subject) top() resource.Spec {
	if name, _, isField := strings.Cut(s.path, "."); isField {
		return s.tested.child(name).spec
	}
	return s.spec
}

// moved returns the arguments of a resource that the subject's switch moves.
func (s subject) moved(r *node) []*node {
	return slices.DeleteFunc(r.all(), func(n *node) bool { return !slices.Contains(n.switches(), s.mover) })
}

// movedEverywhere is moved for all the resources of the file.
func (s subject) movedEverywhere() (nodes []*node) {
	for _, r := range s.resources {
		nodes = append(nodes, s.moved(r)...)
	}
	return nodes
}

func (s subject) movesAlone() bool  { return len(s.movedEverywhere()) == 1 }
func (s subject) movesOthers() bool { return len(s.movedEverywhere()) > len(s.moved(s.tested)) }

// mayReplace tells whether a declaration allows for a replacement.
func mayReplace(s resource.Spec) bool {
	return s.Changes == resource.Replacement || s.Changes == resource.CreateOnly || strings.Contains(s.Except, "replace")
}

// replaceable lists the instances that the subject's switch may replace.
func (s subject) replaceable() (addresses []string) {
	for _, r := range s.resources {
		isFixed := func(n *node) bool {
			name, _, _ := strings.Cut(n.path, ".")
			return r.child(name).spec.Declaration != nil && mayReplace(r.child(name).spec)
		}
		if slices.ContainsFunc(s.moved(r), isFixed) {
			addresses = append(addresses, r.path, r.path+"[0]", r.path+"[1]")
		}
	}
	return addresses
}

// isShown tells whether AWS shows the subject, and each block on the way to it.
func (s subject) isShown() bool {
	return acctest.IsShown(s.top()) && acctest.IsShown(s.spec) && !acctest.IsSecret(s.spec)
}

func (s subject) valueType() sdkcty.Type {
	ty := s.resourceType().SDK.CoreConfigSchema().ImpliedType()
	for name := range strings.SplitSeq(s.path, ".") {
		if ty.IsCollectionType() {
			ty = ty.ElementType()
		}
		ty = ty.AttributeType(name)
	}
	return ty
}

// valuesIn returns what the subject's path leads to, through every element of the blocks on the way.
func (s subject) valuesIn(object cty.Value) []cty.Value {
	values := []cty.Value{object}
	for name := range strings.SplitSeq(s.path, ".") {
		var inner []cty.Value
		for _, value := range values {
			blocks := []cty.Value{value}
			if value.Type().IsCollectionType() && !value.IsNull() {
				blocks = value.AsValueSlice()
			}
			for _, block := range blocks {
				if !block.IsNull() {
					inner = append(inner, block.GetAttr(name))
				}
			}
		}
		values = inner
	}
	return values
}

func TestEveryArgumentHasACase(t *testing.T) {
	moves, sent, hasMember := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, s := range subjects(t) {
		key := s.typeName() + "." + s.path
		moves[key], sent[key] = moves[key] || s.mover != "", sent[key] || s.parameter != ""
	}
	for _, s := range samples(t) {
		hasMember[s.typeName()] = hasMember[s.typeName()] || s.isMember()
	}

	declared := 0
	var check func(prefix string, arguments resource.Arguments)
	check = func(prefix string, arguments resource.Arguments) {
		for _, s := range arguments.Where(func(s resource.Spec) bool { return s.Use != resource.ReadOnly }).Specs() {
			declared++
			key := prefix + s.Name
			_, isSwept := moves[key]
			hasOneValue := isSwept && len(s.OneOf) == 1
			if !moves[key] && !hasOneValue {
				t.Errorf("no file in testdata gives two values for %s", key)
			}
			if strings.HasPrefix(key, "aws_elasticache_") && mustBeSent(s) && !sent[key] {
				t.Errorf("no file in testdata names the request parameter of %s", key)
			}
			check(key+".", s.Fields)
		}
	}
	for typeName, resourceType := range acctest.Types() {
		check(typeName+".", resourceType.Arguments)
		if resourceType.Owner != nil && !hasMember[typeName] {
			t.Errorf("no file testdata/member_*.tf gives an %s an owner", typeName)
		}
	}
	t.Logf("%d arguments of %d types, in %d cases", declared, len(acctest.Types()), len(subjects(t)))
}

// mustBeSent is false for a block, whose fields are sent, and for an argument that only steers the provider.
func mustBeSent(s resource.Spec) bool {
	isShared := s.Name == resource.Region.Name || s.Name == resource.TagsAll.Name
	steers := isShared || s.Changes == resource.StateOnly || strings.HasSuffix(s.Name, "_wo_version")
	return len(s.Fields) == 0 && !steers
}

// refersToOthers tells whether the subject's value comes from another resource.
func (s subject) refersToOthers() bool {
	return slices.ContainsFunc(s.node.all(), func(n *node) bool { return strings.Contains(n.expression, "aws_") })
}
