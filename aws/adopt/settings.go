package adopt

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// settings is the content of a block in the native syntax: for each name, one argument or all the
// nested blocks of that type. That is also the unit that an override file replaces.
type settings map[string]setting

type setting struct {
	text    string
	isBlock bool
}

// providerMetaArguments belong to the CLI, not to the provider's schema.
var providerMetaArguments = []string{"alias", "version", "for_each"}

// mergeSettings reads a block and its overrides. A setting that the schema lacks is a fault.
func mergeSettings(layers []configuration, schema *tfprotov5.SchemaBlock, alsoAllowed ...string) (settings, hcl.Diagnostics) {
	merged := settings{}
	var diags hcl.Diagnostics
	for _, layer := range layers {
		r := &reader{sourceFile: layer.file}
		maps.Copy(merged, r.settings(layer.body, schema, alsoAllowed...))
		diags = append(diags, r.diags...)
	}
	return merged, diags
}

func (r *reader) settings(body hcl.Body, schema *tfprotov5.SchemaBlock, alsoAllowed ...string) settings {
	expected := &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{header("dynamic", "type")}}
	for _, name := range alsoAllowed {
		expected.Attributes = append(expected.Attributes, hcl.AttributeSchema{Name: name})
	}
	for _, attribute := range schema.Attributes {
		expected.Attributes = append(expected.Attributes, hcl.AttributeSchema{Name: attribute.Name})
	}
	nested := map[string]*tfprotov5.SchemaBlock{}
	for _, block := range schema.BlockTypes {
		expected.Blocks = append(expected.Blocks, header(block.TypeName))
		nested[block.TypeName] = block.Block
	}

	content, diags := body.Content(expected)
	for _, diag := range diags {
		diag.Detail += " This provider takes the settings of hashicorp/aws 6.46.0."
	}
	r.note(diags)

	found := settings{}
	for name, attribute := range content.Attributes {
		found[name] = setting{text: name + " = " + r.native(attribute.Expr) + "\n"}
	}
	for _, block := range content.Blocks {
		name, text := block.Type, ""
		if block.Type != "dynamic" {
			text = blockText(name, r.settings(block.Body, nested[name]).String())
		} else if name = block.Labels[0]; nested[name] != nil {
			text = r.dynamicBlock(block, nested[name])
		} else {
			r.diags = append(r.diags, refusal(block.DefRange, "Unsupported block type", "This provider has no %q block.", name))
		}
		found[name] = setting{text: found[name].text + text, isBlock: true}
	}
	return found
}

func (r *reader) dynamicBlock(block *hcl.Block, schema *tfprotov5.SchemaBlock) string {
	var body strings.Builder
	if forEach := r.attribute(block.Body, "for_each"); forEach != nil {
		fmt.Fprintf(&body, "for_each = %s\n", r.native(forEach.Expr))
	}
	if iterator := r.attribute(block.Body, "iterator"); iterator != nil {
		fmt.Fprintf(&body, "iterator = %s\n", hcl.ExprAsKeyword(iterator.Expr))
	}
	for _, content := range r.blocks(block.Body, header("content")) {
		body.WriteString(blockText("content", r.settings(content.Body, schema).String()))
	}
	return blockText("dynamic", body.String(), block.Labels[0])
}

var (
	// A proxy's URL may hold a password.
	secretSetting  = regexp.MustCompile(`(?m)^(?:access_key|secret_key|token|web_identity_token|external_id|https?_proxy) = (.*)`)
	plainReference = regexp.MustCompile(`^[a-z][\w.-]+$`)
)

// mayHoldSecret is false only if each setting that takes one refers to a value elsewhere.
func (s settings) mayHoldSecret() bool {
	isWrittenOut := func(match []string) bool { return !plainReference.MatchString(match[1]) }
	return slices.ContainsFunc(secretSetting.FindAllStringSubmatch(s.String(), -1), isWrittenOut)
}

func (s settings) String() string {
	var arguments, blocks strings.Builder
	for _, entry := range inOrder(s) {
		if entry.isBlock {
			blocks.WriteString(entry.text)
		} else {
			arguments.WriteString(entry.text)
		}
	}
	return arguments.String() + blocks.String()
}
