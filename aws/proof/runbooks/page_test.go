// Package runbooks_test runs the guide "Runbooks" from its own code, on both CLIs. This file follows the page as a reader would.
package runbooks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

const introduction = "Runbooks"

// A step is a block of Terraform code, and the arguments of the command that follows it.
type step struct{ code, command string }

var stepPattern = regexp.MustCompile("(?s)```terraform\n(.*?)```\n(?:\n```shell\nterraform (.*?)\n```)?")

// readPage gives the steps under each heading.
func readPage(t *testing.T) map[string][]step {
	page, err := os.ReadFile(filepath.Join(acctest.Root(), "website/docs/guides/runbooks.html.markdown"))
	acctest.MustSucceed(t, err)
	steps := map[string][]step{}
	for _, section := range regexp.MustCompile(`(?m)^##? `).Split(string(page), -1)[1:] {
		heading, text, _ := strings.Cut(section, "\n")
		for _, match := range stepPattern.FindAllStringSubmatch(text, -1) {
			steps[heading] = append(steps[heading], step{match[1], match[2]})
		}
	}
	return steps
}

// reader is someone who follows one runbook.
type reader struct {
	*acctest.Workdir
	sim  *simulator.Simulator
	page map[string][]step
	// ahead holds the runbook's steps that are still to be taken.
	ahead  []step
	config *hclwrite.File
}

func newReader(t *testing.T, program, heading string) *reader {
	sim, page := simulator.New(simulator.Options{}), readPage(t)
	r := &reader{acctest.NewWorkdir(t, program, sim, acctest.BuiltProvider(t)), sim, page, page[heading], hclwrite.NewEmptyFile()}
	r.Write("provider.tf", fmt.Sprintf("terraform {\nrequired_providers {\naws = { source = %q }\n}\n}\nprovider \"aws\" {}", runner.Source))
	r.Init()
	return r
}

// startFrom makes the edits under other headings, and applies nothing.
func (r *reader) startFrom(headings ...string) {
	for _, heading := range headings {
		for _, s := range r.page[heading] {
			r.edit(s.code)
		}
	}
}

// next takes a step, and returns what the CLI printed. The call log and the witness start afresh.
func (r *reader) next() string {
	r.T.Helper()
	s := r.ahead[0]
	r.ahead = r.ahead[1:]
	r.edit(s.code)
	r.sim.ResetCalls()
	r.sim.Mark()
	command := []string{"apply"}
	if s.command != "" {
		command = strings.Fields(s.command)
	}
	return r.Run(append(command, "-auto-approve", "-no-color")...)
}

// edit lays the page's blocks over the configuration. A removed block takes the place of the resource that it names.
func (r *reader) edit(code string) {
	r.T.Helper()
	edits, problems := hclwrite.ParseConfig([]byte(code), "page", hcl.InitialPos)
	if problems.HasErrors() {
		r.T.Fatal(problems)
	}
	body := r.config.Body()
	for _, block := range edits.Body().Blocks() {
		if block.Type() == "removed" {
			body.RemoveBlock(body.FirstMatchingBlock("resource", strings.Split(textOf(block.Body().GetAttribute("from")), ".")))
		}
		if earlier := body.FirstMatchingBlock(block.Type(), block.Labels()); earlier != nil {
			layOver(earlier.Body(), block.Body())
		} else {
			body.AppendBlock(block)
		}
	}
	r.Write("main.tf", string(r.config.Bytes()))
}

func layOver(body, edits *hclwrite.Body) {
	for name, attribute := range edits.Attributes() {
		if textOf(attribute) == "null" {
			body.RemoveAttribute(name)
		} else {
			body.SetAttributeRaw(name, attribute.Expr().BuildTokens(nil))
		}
	}
	for _, block := range edits.Blocks() {
		body.AppendBlock(block)
	}
}

func textOf(attribute *hclwrite.Attribute) string {
	return strings.TrimSpace(string(attribute.Expr().BuildTokens(nil).Bytes()))
}

func TestCLIRunbooks(t *testing.T) {
	acctest.NeedCLI(t)
	for heading := range readPage(t) {
		if heading != introduction && runbooks[heading] == nil {
			t.Errorf("no test follows the runbook %q", heading)
		}
	}
	for heading, follow := range runbooks {
		for _, program := range []string{"terraform", "tofu"} {
			t.Run(heading+"/"+program, func(t *testing.T) {
				t.Parallel()
				r := newReader(t, program, heading)
				follow(r)
				if len(r.ahead) > 0 {
					t.Fatalf("the test leaves out the last %d steps", len(r.ahead))
				}
				r.PlanNothing()
			})
		}
	}
}

// What the runbooks look at.

const groupKind = "replicationgroup"

func (r *reader) want(holds bool, format string, args ...any) {
	r.T.Helper()
	if !holds {
		r.T.Fatalf(format, args...)
	}
}

// write changes a key as a client would, and returns the data that the cache then holds.
func (r *reader) write(region, kind, id string) simulator.Data {
	r.T.Helper()
	data, err := r.sim.Write(region, kind, id)
	r.Check(err)
	return data
}

func (r *reader) wantData(id string, data simulator.Data) {
	r.T.Helper()
	r.want(r.sim.Data(acctest.Region, groupKind, id) == data, "%s lacks the data, which is in %v", id, r.sim.Holders(data))
}

// snapshotsOf names those that hold some data.
func (r *reader) snapshotsOf(data simulator.Data) (names []string) {
	for _, holder := range r.sim.Holders(data) {
		if holder.Kind == "snapshot" {
			names = append(names, holder.ID)
		}
	}
	return names
}

// wantLockout checks whether the last step has refused any client that used to get in.
func (r *reader) wantLockout(want bool, kind, id string) {
	r.T.Helper()
	happened, err := r.sim.Happened(acctest.Region, kind, id)
	r.Check(err)
	r.want(slices.Contains(happened.Impacts(), "client-lockout") == want, "want a lockout: %t; what happened: %v", want, happened)
}

func (r *reader) wantNoWrites() {
	r.T.Helper()
	for _, call := range r.sim.Calls() {
		r.want(!call.Write, "the step called %s", call.Action)
	}
}

func (r *reader) inspect(kind, id string) simulator.Hidden {
	r.T.Helper()
	hidden, exists := r.sim.Region(acctest.Region).Inspect(kind, id)
	r.want(exists, "there is no %s %s", kind, id)
	return hidden
}
