package adopt

import (
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// reference names a provider configuration, such as aws, aws.west or aws.by_region[each.key].
type reference struct {
	name  string
	alias string
	key   string // OpenTofu's instance key, with its brackets
}

func (r reference) String() string {
	if r.alias == "" {
		return r.name
	}
	return r.name + "." + r.alias + r.key
}

// twin is the configuration of this provider that stands for r.
func (r reference) twin() reference {
	r.name = localName
	return r
}

func (r *reader) reference(expr hcl.Expression) reference {
	names, text := r.address(expr)
	if len(names) == 0 || len(names) > 2 {
		r.diags = append(r.diags, refusal(expr.Range(), "Unreadable provider reference", "Write it as NAME or NAME.ALIAS."))
		return reference{}
	}
	ref := reference{name: names[0], alias: strings.Join(names[1:], "")}
	if start := strings.Index(text, "["); start >= 0 {
		ref.key = text[start:]
	}
	return ref
}

// address gives the dotted names of an address, less its instance keys, and its text. JSON and older
// configurations put addresses in quotes.
func (r *reader) address(expr hcl.Expression) (names []string, text string) {
	text = r.text(expr.Range())
	var unquoted string
	if json.Unmarshal([]byte(text), &unquoted) == nil {
		text = unquoted
	}
	if inner, wrapped := strings.CutPrefix(text, "${"); wrapped {
		text = strings.TrimSuffix(inner, "}")
	}
	parsed, diags := hclsyntax.ParseExpression([]byte(text), r.shown, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, text
	}
	return namesIn(parsed), text
}

func namesIn(expr hclsyntax.Expression) (names []string) {
	var steps hcl.Traversal
	switch expr := expr.(type) {
	case *hclsyntax.IndexExpr:
		return namesIn(expr.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		names, steps = namesIn(expr.Source), expr.Traversal
	case *hclsyntax.ScopeTraversalExpr:
		steps = expr.Traversal
	}
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		}
	}
	return names
}

// constant gives the value of a string that needs no variables, or "".
func constant(expr hcl.Expression) string {
	value, diags := expr.Value(&hcl.EvalContext{})
	if diags.HasErrors() || value.Type() != cty.String || value.IsNull() || !value.IsKnown() {
		return ""
	}
	return value.AsString()
}

// native spells an expression in the native syntax, with the same meaning.
func (r *reader) native(expr hcl.Expression) string {
	text := r.text(expr.Range())
	if !r.isJSON() {
		return text
	}
	var parts []string
	switch text[0] {
	case '[':
		items, _ := hcl.ExprList(expr)
		for _, item := range items {
			parts = append(parts, r.native(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case '{':
		pairs, _ := hcl.ExprMap(expr)
		for _, pair := range pairs {
			parts = append(parts, r.native(pair.Key)+" = "+r.native(pair.Value))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case '"':
		template, _ := expr.Value(nil) // with no context, a JSON string is not interpreted
		return r.quoteTemplate(template.AsString(), expr.Range())
	}
	return text
}

var literalEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// quoteTemplate escapes the literal parts of a template and leaves its interpolations as they are.
func (r *reader) quoteTemplate(template string, at hcl.Range) string {
	tokens, diags := hclsyntax.LexTemplate([]byte(template), at.Filename, hcl.Pos{Line: at.Start.Line, Column: at.Start.Column})
	r.note(diags)
	var quoted strings.Builder
	copied, heredocs := 0, 0
	for _, token := range tokens {
		switch {
		case token.Type == hclsyntax.TokenOHeredoc:
			heredocs++
		case token.Type == hclsyntax.TokenCHeredoc:
			heredocs--
		case token.Type == hclsyntax.TokenStringLit && heredocs == 0:
			quoted.WriteString(template[copied:token.Range.Start.Byte] + literalEscapes.Replace(string(token.Bytes)))
			copied = token.Range.End.Byte
		}
	}
	return `"` + quoted.String() + template[copied:] + `"`
}
