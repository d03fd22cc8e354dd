package adopt_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// wantProviders checks which provider state names for the cache types, and which for the others.
func (s *liveStack) wantProviders(forCaches, forOthers string) {
	s.T.Helper()
	var state struct {
		Resources []struct {
			Module, Type, Provider string
			// OpenTofu records a provider with for_each on each instance.
			Instances []struct{ Provider string }
		}
	}
	s.Check(json.Unmarshal([]byte(s.Read("terraform.tfstate")), &state))
	if len(state.Resources) == 0 {
		s.T.Fatal("state is empty")
	}
	for _, resource := range state.Resources {
		want := forOthers
		if strings.HasPrefix(resource.Type, "aws_elasticache_") {
			want = forCaches
		}
		if got := resource.Provider + resource.Instances[0].Provider; !strings.Contains(got, want) {
			s.T.Errorf("%s %s has %s, want %s", resource.Module, resource.Type, got, want)
		}
	}
}

// roundTrip takes the sample stack through every scope and back. Each region has objects of its own,
// so a resource with the wrong configuration would plan a create.
func roundTrip(t *testing.T, s *liveStack) {
	s.useSample()
	s.Init()
	s.Apply(tfexec.Parallelism(20))

	s.switchOver()
	s.wantProviders(ours, hashicorp)
	if formatted, files, err := s.CLI.FormatCheck(t.Context(), tfexec.Recursive(true)); !formatted {
		t.Errorf("fmt would change %v: %v", files, err)
	}

	s.switchOver("-all")
	s.wantProviders(ours, ours)
	s.Init()
	if strings.Contains(s.Read(".terraform.lock.hcl"), hashicorp) {
		t.Error("hashicorp/aws is still in the run")
	}

	s.switchOver("-undo")
	s.wantProviders(hashicorp, hashicorp)
}

// TestCLIAdopt checks what the CLIs make of the generated files. To be quick it has this provider
// stand in for hashicorp/aws; TestInteropAdopt uses the real one.
func TestCLIAdopt(t *testing.T) {
	acctest.NeedCLI(t)
	standIn := acctest.BuiltProvider(t).Binary
	for name, test := range map[string]func(*testing.T, *liveStack){
		"round trip":    roundTrip,
		"guard":         guardStopsStalePlans,
		"forms":         lessCommonForms,
		"fresh clones":  freshClones,
		"shared module": sharedModule,
		"child's alias": childWithItsOwnAlias,
		"mocked tests":  mockedTests,
		"pending moves": pendingMoves,
	} {
		t.Run(name, func(t *testing.T) { onBothCLIs(t, standIn, test) })
	}
}

func subnetGroup(name, more string) string {
	return `resource "aws_elasticache_subnet_group" "` + name + `" {
		name       = "` + name + `"
		subnet_ids = ["subnet-0000000a"]
		` + more + `
	}
	`
}

func guardStopsStalePlans(t *testing.T, s *liveStack) {
	const root = "provider \"aws\" {\n region = \"us-west-2\" # é\n}\nmodule \"m\" { source = \"../shared\" }\n"
	const changed, partial = "Provider settings or module sources have changed", "Only a part of this stack"
	s.Write("main.tf", root)
	s.Write("../shared/main.tf", subnetGroup("shared", ""))
	s.Write("../other/main.tf", root)
	s.adopt()
	s.Init()

	s.Write("main.tf", "\uFEFF"+strings.ReplaceAll(root, "\n", "\r\n\r\n")+`output "unrelated" { value = 1 }`)
	s.Plan()
	s.edit("main.tf", "us-west-2", "eu-west-1")
	wantGuardToStop(s.Workdir, changed)
	s.adopt()
	s.Plan()

	// A new cache would go to hashicorp/aws, in an adopted module and in one that had none.
	const added = "Blocks to switch have been added"
	s.Write("later.tf", `module "later" { source = "./later" }`)
	s.Write("later/main.tf", "")
	s.adopt()
	s.Init()
	for _, name := range []string{"later/cache.tf", "../shared/more.tf"} {
		s.Write(name, subnetGroup("new", ""))
		wantGuardToStop(s.Workdir, added)
		s.adopt()
	}
	s.Plan()

	other := s.In("../other")
	other.Init()
	wantGuardToStop(other, partial)
	check(t, os.Remove(s.Path("../shared/zz_elasticache_adopt_override.tf")))
	wantGuardToStop(s.Workdir, partial)
}

func lessCommonForms(t *testing.T, s *liveStack) {
	s.Write("providers.tf.json", `{"provider": {"aws": {"alias": "json", "region": "lost", "default_tags": {"tags": {"a": "${upper(\"b\")} c"}}}}}`)
	s.Write("override.tf", "provider \"aws\" {\n alias = \"json\"\n region = \"eu-west-1\"\n}\n")
	s.Write("main.tf", subnetGroup("json", "provider = aws.json")+`module "own" { source = "./own" }`)
	s.Write("own/main.tf", `provider "aws" { region = "us-west-1" }`+"\n"+subnetGroup("own", ""))
	s.Write("plain/main.tf", subnetGroup("plain", ""))
	// Each CLI reads one of these two files, with what only it can do.
	s.Write("particular.tf", `action "aws_elasticache_apply_service_update" "patch" {
			provider = aws.json
			config {
				service_update_name  = "elasticache-20260101-001"
				replication_group_id = "some-group"
			}
		}`)
	s.Write("particular.tofu", `variable "regions" { default = { a = "us-east-2", b = "us-west-2" } }
		provider "aws" {
			alias    = "each"
			for_each = var.regions
			region   = each.value
		}
		module "each" {
			source    = "./plain"
			for_each  = toset(keys(var.regions))
			providers = { aws = aws.each[each.key] }
		}
		`+subnetGroup("one", `provider = aws.each["b"]`))
	s.Init()
	s.Apply()

	// An old move, a new import and a check block all meet the switch in one apply.
	s.Check(s.CLI.StateRm(t.Context(), "module.own"))
	s.Write("refactor.tf", `moved {
			from = aws_elasticache_subnet_group.earlier
			to   = aws_elasticache_subnet_group.json
		}
		import {
			to = module.own.aws_elasticache_subnet_group.own
			id = "own"
		}
		check "exists" {
			data "aws_elasticache_subnet_group" "checked" {
				provider = aws.json
				name     = "json"
			}
			assert {
				condition     = strcontains(data.aws_elasticache_subnet_group.checked.arn, "eu-west-1")
				error_message = "Wrong region."
			}
		}`)
	s.adopt()
	s.Init()
	if output := s.Apply(); !strings.Contains(output, "1 imported, 0 added, 0 changed, 0 destroyed") || strings.Contains(output, "Wrong region") {
		t.Fatal(output)
	}
	s.wantProviders(ours, "")
}
