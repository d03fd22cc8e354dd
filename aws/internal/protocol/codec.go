package protocol

import (
	"cmp"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// codec converts the values of one type, and keeps the first error.
type codec struct {
	ty  cty.Type
	err error
}

// codecs remembers the type of each resource, which the SDK would work out anew.
type codecs struct {
	provider *schema.Provider
	types    sync.Map // of cty.Type, by type name
}

func (all *codecs) of(typeName string) *codec {
	ty, ok := all.types.Load(typeName)
	if !ok {
		ty, _ = all.types.LoadOrStore(typeName, all.provider.ResourcesMap[typeName].CoreConfigSchema().ImpliedType())
	}
	return &codec{ty: ty.(cty.Type)}
}

func (s *Server) codec(typeName string) *codec { return s.codecs.of(typeName) }

func (c *codec) decode(value *tfprotov5.DynamicValue) cty.Value {
	if value == nil || c.err != nil {
		return cty.NullVal(c.ty)
	}
	decoded, err := msgpack.Unmarshal(value.MsgPack, c.ty)
	if c.err = err; err != nil {
		return cty.NullVal(c.ty)
	}
	return decoded
}

func (c *codec) encode(value cty.Value) *tfprotov5.DynamicValue {
	data, err := msgpack.Marshal(value, c.ty)
	c.err = cmp.Or(c.err, err)
	return &tfprotov5.DynamicValue{MsgPack: data}
}

func convert(diagnostics diag.Diagnostics) []*tfprotov5.Diagnostic {
	var converted []*tfprotov5.Diagnostic
	for _, d := range diagnostics {
		severity := tfprotov5.DiagnosticSeverityError
		if d.Severity == diag.Warning {
			severity = tfprotov5.DiagnosticSeverityWarning
		}
		converted = append(converted, &tfprotov5.Diagnostic{Severity: severity, Summary: d.Summary, Detail: d.Detail})
	}
	return converted
}

// failure gives the diagnostic of an error, which may be nil.
func failure(summary string, err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return convert(diag.Diagnostics{{Severity: diag.Error, Summary: summary, Detail: err.Error()}})
}

func failed(diagnostics []*tfprotov5.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError })
}

// summarize mends the errors of which the SDK has put the whole text in the summary.
func summarize(summary string, diagnostics []*tfprotov5.Diagnostic) {
	for _, d := range diagnostics {
		if d.Severity == tfprotov5.DiagnosticSeverityError && d.Detail == "" {
			d.Summary, d.Detail = summary, d.Summary
		}
	}
}
