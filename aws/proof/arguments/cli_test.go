package arguments

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/internal/resource"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

// casesPerStack balances the start of a command against its bookkeeping, which grows with the square of the stack.
const casesPerStack = 60

// TestCLIUnknown takes the cases of TestUnknown through Terraform and OpenTofu, which plan again during the apply and
// refuse a final plan that departs from the first. Many cases share a stack, each in regions of its own.
func TestCLIUnknown(t *testing.T) {
	acctest.NeedCLI(t)
	all := concealments(t)
	left := leftAmong(t, all)
	for cases := range slices.Chunk(all, casesPerStack) {
		for _, program := range []string{"terraform", "tofu"} {
			t.Run(program+"/from "+cases[0].sample.name, func(t *testing.T) {
				t.Parallel()
				applyUnknown(acctest.NewWorkdir(t, program, simulator.New(simulator.Options{}), acctest.BuiltProvider(t)), cases, left)
			})
		}
	}
}

// leftAmong finds the cases whose other value a plan leaves for the next one.
func leftAmong(t *testing.T, all []concealment) map[string]bool {
	left := map[string]bool{}
	for _, c := range all {
		if !c.mayBeLeft() {
			continue
		}
		acctest.RunWith(t, options, func(t *testing.T, tf *acctest.Terraform) {
			tr := newTrial(t, tf, c.subject)
			tr.create(tr.first)
			left[c.String()] = tr.leaves(c)
		})
	}
	return left
}

func applyUnknown(w *acctest.Workdir, cases []concealment, left map[string]bool) {
	apply := func(step string, draftOf func(concealment) draft) {
		w.T.Helper()
		w.Write("main.tf", stack(step, cases, draftOf))
		if _, err := w.TryApply(tfexec.Parallelism(100), tfexec.Refresh(false)); err != nil {
			w.T.Fatalf("%s: %v\n%s", step, err, w.Read("main.tf"))
		}
	}
	w.Write("settings.tf", settings)
	w.Init()

	apply("unknown at creation", func(c concealment) draft { return c.of(c.draft()) })
	// The tags make sure of a final plan.
	apply("unknown, then the same", func(c concealment) draft { return c.of(c.retagging(c.draft())) })
	apply("unknown, then different", func(c concealment) draft {
		if left[c.String()] {
			return c.retagging(c.draft()) // by design the apply may stop, and TestUnknown sees to the next plan
		}
		return c.of(c.retagging(c.draft().switched(c.mover)))
	})
}

const settings = `
terraform {
  required_providers {
    aws = { source = "` + runner.Source + `" }
  }
}

provider "aws" {
  skip_region_validation = true
}`

func (c concealment) retagging(d draft) draft {
	if c.path == resource.Tags.Name {
		return d
	}
	return d.retagged()
}

// stack joins the cases. Each step makes a new terraform_data, whose output is unknown in the plan and 0 in the apply.
func stack(step string, all []concealment, draftOf func(concealment) draft) string {
	var text strings.Builder
	fmt.Fprintf(&text, "resource \"terraform_data\" \"step\" {\ninput = 0\ntriggers_replace = %q\n}\n", step)
	for i, c := range all {
		fmt.Fprintf(&text, "\n# %s\n%s", c, isolate(draftOf(c), i))
	}
	return text.String()
}

var label = regexp.MustCompile(`(aws_\w+(?:" "|\.))(\w+)`)

// isolate gives a case addresses and regions that no other has.
func isolate(d draft, number int) string {
	d.forCLI = true
	letters := string([]byte{'a' + byte(number/26), 'a' + byte(number%26)})
	text := strings.NewReplacer(
		"us-east-1", "us-east"+letters+"-1",
		"us-west-2", "us-west"+letters+"-2",
		"use1-", "use"+letters+"1-",
	).Replace(d.String())
	return label.ReplaceAllString(text, "${1}${2}_"+letters)
}
