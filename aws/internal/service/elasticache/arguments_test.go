package elasticache_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/simulator"
)

// Each file in testdata/arguments has a resource named "test", after those that it needs. A comment after an argument
// names the request parameter that must carry its value, as "# Name" or "# Name=value". Where var.other picks another
// value, a refresh must see the change; var.later picks the values of an update.

// localArguments never reach the wire.
var localArguments = []string{
	"auth_token_wo_version", "passwords_wo_version", // only say when to send a secret
	"deletion_protection", "keep_other_users", // steer the provider
	"region",   // picks the endpoint
	"tags_all", // is not meant to be set
}

// unreadableArguments reach the wire, but AWS never returns them.
var unreadableArguments = []string{
	"auth_token", "auth_token_wo", "authentication_mode.passwords", "passwords", "passwords_wo", "second_password_wo",
	"apply_immediately", "auth_token_update_strategy", "final_snapshot_identifier", "final_snapshot_name", "name_prefix",
	"outpost_mode", "snapshot_arns", "snapshot_arns_to_restore", "snapshot_name",
	"aws_elasticache_global_replication_group.parameter_group_name",
	"security_group_names", // no cache can have them any more
}

// constantArguments cannot differ: they make the id, or have only one valid value.
var constantArguments = []string{
	"cluster_id", "global_replication_group_id_suffix", "id", "name", "user_id",
	"aws_elasticache_replication_group.replication_group_id",
	"aws_elasticache_user_group.user_group_id", "aws_elasticache_user_group_association.user_group_id",
	"cache_usage_limits.data_storage.unit",
}

func listed(list []string, typeName, path string) bool {
	return slices.Contains(list, path) || slices.Contains(list, typeName+"."+path)
}

// An argumentCase is one file of testdata/arguments.
type argumentCase struct {
	name, typeName string
	// support is the text before the resource, and source the whole.
	support, source string
	claims          []argumentClaim
}

type argumentClaim struct {
	path, parameter string
	sent            []string
	varies          bool
}

func (c argumentCase) address() string { return c.typeName + ".test" }

func (c argumentCase) apply(tf *acctest.Terraform, other bool) {
	expected := []acctest.Expectation{acctest.MayWarn(), acctest.Unchecked()}
	if strings.HasSuffix(c.name, "_refused.tf") {
		expected = append(expected, acctest.Fails("not permitted"))
	}
	tf.Apply(withVariables(c.source, other, false), expected...)
	if strings.Contains(c.source, "var.later") {
		tf.Apply(withVariables(c.source, other, true), expected...)
	}
}

func withVariables(source string, other, later bool) string {
	return fmt.Sprintf("variable \"other\" { default = %t }\nvariable \"later\" { default = %t }\n%s", other, later, source)
}

func argumentCases(t *testing.T) (cases []argumentCase) {
	files, _ := filepath.Glob("testdata/arguments/*.tf")
	for _, name := range files {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, problems := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
		if problems.HasErrors() {
			t.Fatal(problems)
		}
		blocks := file.Body.(*hclsyntax.Body).Blocks
		tested := blocks[slices.IndexFunc(blocks, func(b *hclsyntax.Block) bool { return b.Labels[1] == "test" })]
		cases = append(cases, argumentCase{
			name: filepath.Base(name), typeName: tested.Labels[0], support: string(source[:tested.Range().Start.Byte]), source: string(source),
			claims: claimsIn(t, strings.Split(string(source), "\n"), tested.Labels[0], "", tested.Body),
		})
	}
	return cases
}

func claimsIn(t *testing.T, lines []string, typeName, prefix string, body *hclsyntax.Body) (claims []argumentClaim) {
	for name, argument := range body.Attributes {
		_, comment, claimed := strings.Cut(lines[argument.SrcRange.End.Line-1], " # ")
		if !claimed {
			continue
		}
		evaluate := func(other bool) []string {
			variables := cty.ObjectVal(map[string]cty.Value{"other": cty.BoolVal(other), "later": cty.True})
			value, problems := argument.Expr.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"var": variables}})
			if problems.HasErrors() {
				return []string{fmt.Sprint("the id of another resource, ", other)}
			}
			return leavesOf(value)
		}
		claim := argumentClaim{path: prefix + name, parameter: comment, sent: evaluate(false)}
		claim.varies = !slices.Equal(claim.sent, evaluate(true)) && !listed(unreadableArguments, typeName, claim.path)
		if parameter, value, rewritten := strings.Cut(comment, "="); rewritten {
			claim.parameter, claim.sent = parameter, []string{value}
		}
		if len(claim.sent) == 0 {
			t.Fatalf("%s has no value to look for", argument.SrcRange)
		}
		claims = append(claims, claim)
	}
	for _, block := range body.Blocks {
		claims = append(claims, claimsIn(t, lines, typeName, prefix+block.Type+".", block.Body)...)
	}
	return claims
}

func leavesOf(value cty.Value) (leaves []string) {
	for _, part := range cty.DeepValues(value) {
		if text, err := convert.Convert(part, cty.String); err == nil && !text.IsNull() {
			leaves = append(leaves, text.AsString())
		}
	}
	return leaves
}

func TestEveryArgumentHasACase(t *testing.T) {
	sent, varied := map[string]bool{}, map[string]bool{}
	for _, c := range argumentCases(t) {
		for _, claim := range c.claims {
			key := c.typeName + "." + claim.path
			sent[key], varied[key] = true, varied[key] || claim.varies
		}
	}
	var check func(typeName, prefix string, fields map[string]*schema.Schema)
	check = func(typeName, prefix string, fields map[string]*schema.Schema) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			field, key := fields[name], typeName+"."+prefix+name
			among := func(list []string) bool { return listed(list, typeName, prefix+name) }
			switch block, isBlock := field.Elem.(*schema.Resource); {
			case !field.Optional && !field.Required, among(localArguments):
			case isBlock:
				check(typeName, prefix+name+".", block.Schema)
			case !sent[key]:
				t.Errorf("no file in testdata/arguments shows that %s reaches the wire", key)
			case !varied[key] && !among(unreadableArguments) && !among(constantArguments):
				t.Errorf("no file in testdata/arguments shows that an outside change to %s is seen", key)
			}
		}
	}
	for typeName, resource := range aws.Provider(aws.Options{}).ResourcesMap {
		if strings.HasPrefix(typeName, "aws_elasticache_") {
			check(typeName, "", resource.Schema)
		}
	}
}

var listPosition = regexp.MustCompile(`\.\w+\.\d+`)

func TestEveryArgumentReachesTheWire(t *testing.T) {
	for _, c := range argumentCases(t) {
		t.Run(c.name, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Apply(withVariables(c.support, false, false), acctest.MayWarn(), acctest.Unchecked())
				tf.Sim.ResetCalls()
				c.apply(tf, false)
				tf.Apply(withVariables(c.support, false, true), acctest.MayWarn(), acctest.Unchecked())
				sent := map[string][]string{}
				for _, call := range tf.Sim.Calls() {
					for parameter, values := range call.Params {
						if name := listPosition.ReplaceAllString(parameter, ""); call.Write {
							sent[name] = append(sent[name], values...)
						}
					}
				}
				for _, claim := range c.claims {
					for _, want := range claim.sent {
						carries := func(got string) bool {
							return strings.EqualFold(got, want) || claim.path == "name_prefix" && strings.HasPrefix(got, want)
						}
						if !slices.ContainsFunc(sent[claim.parameter], carries) {
							t.Errorf("%s: no request has %s=%s; the requests had %v", claim.path, claim.parameter, want, sent)
						}
					}
				}
			})
		})
	}
}

// The other values are applied on a second simulator, which then takes the place of the first. So even what only
// deleting and creating could change is changed behind Terraform's back.
func TestEveryOutsideChangeIsSeen(t *testing.T) {
	for _, c := range argumentCases(t) {
		varied := slices.DeleteFunc(slices.Clone(c.claims), func(claim argumentClaim) bool { return !claim.varies })
		if len(varied) == 0 {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				outside := acctest.New(t, simulator.New(simulator.Options{Transition: acctest.Transition}))
				c.apply(outside, true)
				c.apply(tf, false)
				before := tf.State(c.address())
				tf.Transport = outside.Transport
				tf.Refresh(acctest.MayWarn())
				for _, claim := range varied {
					at := func(v acctest.Value) []string { return leavesAt(v.At(""), claim.path) }
					got, want := at(tf.State(c.address())), at(outside.State(c.address()))
					// A parameter that went back to its default stays among the blocks.
					missed := slices.ContainsFunc(want, func(leaf string) bool { return !slices.Contains(got, leaf) })
					if missed || slices.Equal(got, at(before)) {
						t.Errorf("%s went from %s to %s outside Terraform, and reads %s", claim.path, at(before), want, got)
					}
				}
			})
		})
	}
}

// leavesAt renders what a dotted path leads to, through every element of the blocks on the way.
func leavesAt(value cty.Value, path string) []string {
	name, rest, nested := strings.Cut(path, ".")
	if value = value.GetAttr(name); !nested || value.IsNull() {
		return []string{core.Format(value)}
	}
	var parts []string
	for _, block := range value.AsValueSlice() {
		parts = append(parts, leavesAt(block, rest)...)
	}
	slices.Sort(parts)
	return parts
}
