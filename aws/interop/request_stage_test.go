package interop

import (
	"crypto/sha256"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-elasticache/aws/simulator"
)

// The regions that cases and recordings name.
const (
	homeRegion  = "us-east-1"
	otherRegion = "us-west-2"
)

// common is what all cases may refer to.
type common struct {
	Locals argumentBlock `hcl:"locals,block"`
	Givens []given       `hcl:"given,block"`
}

// A given is an object that a case needs. It is made by a bare call, so that neither provider has a part in it.
type given struct {
	Name    string         `hcl:"name,label"`
	Service string         `hcl:"service"`
	Call    hcl.Expression `hcl:"call"`
	// ID names the element of the reply that holds the object's id.
	ID string `hcl:"id"`
}

func readCommon(t *testing.T) common {
	t.Helper()
	return decodeHCL[common](t, filepath.Join(requestsDir, "common.hcl"))
}

// A stage is where one case runs: a made-up twin of each region. So the cases share one stack and one
// simulator without meeting, and a request's region tells whose it is.
type stage struct {
	requestCase
	common
	t   *testing.T
	sim *simulator.Simulator
	// label is the resource's name, and what sets the twins' names apart.
	label string
	ids   map[string]cty.Value
	// configurations holds one for each apply of the case's history.
	configurations []string
}

// newStage makes the case's givens on the simulator.
func newStage(t *testing.T, sim *simulator.Simulator, shared common, c requestCase) *stage {
	s := &stage{
		requestCase: c,
		common:      shared,
		t:           t,
		sim:         sim,
		label:       lettersFor(c.name),
		ids:         map[string]cty.Value{},
	}
	for _, a := range c.history {
		s.configurations = append(s.configurations, s.configuration(a))
	}
	return s
}

func lettersFor(name string) string {
	sum := sha256.Sum256([]byte(name))
	letters := sum[:8]
	for i := range letters {
		letters[i] = 'a' + letters[i]%26
	}
	return string(letters)
}

func (s *stage) String() string { return s.name }

func (s *stage) address() string { return s.typeName + "." + s.label }

func (s *stage) toTwins(text string) string {
	return strings.NewReplacer(
		homeRegion, "us-east"+s.label+"-1",
		otherRegion, "us-west"+s.label+"-2",
		"use1-az", "use"+s.label+"1-az", // zone ids
	).Replace(text)
}

func (s *stage) fromTwins(text string) string { return strings.ReplaceAll(text, s.label, "") }

func (s *stage) owns(call simulator.Call) bool { return strings.Contains(call.Region, s.label) }

func (s *stage) evaluate(expression hcl.Expression) cty.Value {
	locals := map[string]cty.Value{}
	for _, variable := range expression.Variables() {
		switch name := attributeNamed(variable); variable.RootName() {
		case "given":
			s.provide(name)
		case "local":
			if local, exists := s.Locals.Arguments[name]; exists {
				locals[name] = s.evaluate(local.Expr)
			}
		}
	}
	value, diagnostics := expression.Value(&hcl.EvalContext{Variables: map[string]cty.Value{
		"engine": cty.StringVal(s.engine),
		"given":  cty.ObjectVal(s.ids),
		"local":  cty.ObjectVal(locals),
	}})
	wantNoErrors(s.t, diagnostics)
	return value
}

// attributeNamed gives the b of a.b, or "" for a bare name.
func attributeNamed(variable hcl.Traversal) string {
	if len(variable) < 2 {
		return ""
	}
	attribute, _ := variable[1].(hcl.TraverseAttr)
	return attribute.Name
}

// provide makes a given, once.
func (s *stage) provide(name string) {
	if _, made := s.ids[name]; made {
		return
	}
	i := slices.IndexFunc(s.Givens, func(g given) bool { return g.Name == name })
	if i < 0 {
		s.t.Fatalf("%s: nothing is given as %s", s.name, name)
	}
	g := s.Givens[i]
	form := url.Values{"Version": {apiVersions[g.Service]}}
	for field, value := range s.evaluate(g.Call).AsValueMap() {
		form.Set(field, s.toTwins(value.AsString()))
	}
	reply := send(s.t, s.sim, newRequest(s.t, s.toTwins(homeRegion), g.Service, form.Encode()))
	id := regexp.MustCompile("<" + g.ID + ">([^<]+)").FindStringSubmatch(reply)
	if id == nil {
		s.t.Fatalf("given.%s: the reply has no %s:\n%s", name, g.ID, reply)
	}
	s.ids[name] = cty.StringVal(id[1])
}

var apiVersions = map[string]string{"elasticache": "2015-02-02", "ec2": "2016-11-15"}

// values evaluates arguments in the order of their names, which fixes the order in which givens are made.
func (s *stage) values(a arguments) cty.Value {
	values := map[string]cty.Value{"region": cty.StringVal(homeRegion)}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		values[name] = s.evaluate(a[name])
	}
	return cty.ObjectVal(values)
}

func (s *stage) configuration(a arguments) string {
	file := hclwrite.NewEmptyFile()
	writeBody(file.Body().AppendNewBlock("resource", []string{s.typeName, s.label}).Body(), s.values(a))
	return s.toTwins(string(file.Bytes()))
}

func writeBody(body *hclwrite.Body, object cty.Value) {
	values := object.AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch value := values[name]; {
		case value.IsNull():
		case isBlocks(value):
			for _, block := range value.AsValueSlice() {
				writeBody(body.AppendNewBlock(name, nil).Body(), block)
			}
		default:
			body.SetAttributeValue(name, value)
		}
	}
}

// isBlocks tells whether a value is a list of objects, which is how a case writes blocks.
func isBlocks(value cty.Value) bool {
	if !value.Type().IsTupleType() || value.LengthInt() == 0 {
		return false
	}
	return value.AsValueSlice()[0].Type().IsObjectType()
}
