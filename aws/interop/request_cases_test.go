package interop

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// requestsDir holds the cases, and what is known of their comparison. Its README describes the files.
const requestsDir = "testdata/requests"

// A requestCase is one resource. Without an edit, its create and its destroy are compared. Otherwise only its last
// edit is.
type requestCase struct {
	// name is TYPE/SUITE/ENGINE/CASE, less the parts that do not apply.
	name, typeName, engine string
	// history holds the arguments of each apply.
	history []arguments
}

func (c requestCase) isEdit() bool { return len(c.history) > 1 }

// The steps of a case that are compared.
const (
	createStep  = "create"
	editStep    = "edit"
	destroyStep = "destroy"
)

func (c requestCase) steps() []string {
	if c.isEdit() {
		return []string{editStep}
	}
	return []string{createStep, destroyStep}
}

// key names a step of the case in a recording.
func (c requestCase) key(step string) string { return c.name + " " + step }

type arguments map[string]hcl.Expression

func (a arguments) with(more hcl.Attributes) arguments {
	merged := arguments{}
	maps.Copy(merged, a)
	for name, attribute := range more {
		merged[name] = attribute.Expr
	}
	return merged
}

type (
	caseFile struct {
		Base   argumentBlock `hcl:"base,block"`
		Suites []suite       `hcl:"suite,block"`
	}
	suite struct {
		Name    string         `hcl:"name,label"`
		Engines []string       `hcl:"engines,optional"`
		Base    *argumentBlock `hcl:"base,block"`
		Earlier *argumentBlock `hcl:"earlier,block"`
		Creates []namedBlock   `hcl:"create,block"`
		Edits   []namedBlock   `hcl:"edit,block"`
		Values  *argumentBlock `hcl:"values,block"`
	}
	argumentBlock struct {
		Arguments hcl.Attributes `hcl:",remain"`
	}
	namedBlock struct {
		Name      string         `hcl:"name,label"`
		Arguments hcl.Attributes `hcl:",remain"`
	}
)

func (b *argumentBlock) all() hcl.Attributes {
	if b == nil {
		return nil
	}
	return b.Arguments
}

// readCases returns every case, sorted by name.
func readCases(t *testing.T) []requestCase {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(requestsDir, "aws_*.hcl"))
	if err != nil {
		t.Fatal(err)
	}
	var cases []requestCase
	for _, path := range paths {
		typeName := strings.TrimSuffix(filepath.Base(path), ".hcl")
		file := decodeHCL[caseFile](t, path)
		for _, s := range file.Suites {
			cases = append(cases, s.cases(t, typeName, arguments{}.with(file.Base.Arguments))...)
		}
	}
	slices.SortFunc(cases, func(a, b requestCase) int { return strings.Compare(a.name, b.name) })
	return cases
}

func (s suite) cases(t *testing.T, typeName string, fileBase arguments) []requestCase {
	base := fileBase.with(s.Base.all())
	engines := s.Engines
	if len(engines) == 0 {
		engines = []string{""}
	}
	var cases []requestCase
	add := func(name string, history ...arguments) {
		for _, engine := range engines {
			cases = append(cases, requestCase{
				name:     filepath.ToSlash(filepath.Join(shortType(typeName), s.Name, engine, name)),
				typeName: typeName,
				engine:   engine,
				history:  history,
			})
		}
	}
	for _, create := range s.Creates {
		add(create.Name, base.with(create.Arguments))
	}
	for _, edit := range s.Edits {
		if s.Earlier == nil {
			add(edit.Name, base, base.with(edit.Arguments))
		} else {
			add(edit.Name, base.with(s.Earlier.Arguments), base, base.with(edit.Arguments))
		}
	}
	for name, attribute := range s.Values.all() {
		values, diagnostics := hcl.ExprList(attribute.Expr)
		wantNoErrors(t, diagnostics)
		with := func(i int) arguments { return base.with(hcl.Attributes{name: {Expr: values[i]}}) }
		for i := 1; i < len(values); i++ {
			add(fmt.Sprint(name, ".", i), with(i-1), with(i))
		}
	}
	return cases
}

func shortType(typeName string) string {
	return strings.TrimPrefix(strings.TrimPrefix(typeName, "aws_"), "elasticache_")
}

func decodeHCL[T any](t *testing.T, path string) (value T) {
	t.Helper()
	file, diagnostics := hclsyntax.ParseConfig(readFile(t, path), path, hcl.InitialPos)
	wantNoErrors(t, diagnostics)
	wantNoErrors(t, gohcl.DecodeBody(file.Body, nil, &value))
	return value
}

func wantNoErrors(t *testing.T, diagnostics hcl.Diagnostics) {
	t.Helper()
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
}
