package adopt_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// wantProviders checks which provider state names for the cache types, and which for the others.
func (s *liveStack) wantProviders(forCaches, forOthers string) {
	s.t.Helper()
	var state struct {
		Resources []struct {
			Module, Type, Provider string
			// OpenTofu records a provider with for_each on each instance.
			Instances []struct{ Provider string }
		}
	}
	check(s.t, json.Unmarshal([]byte(s.read("terraform.tfstate")), &state))
	if len(state.Resources) == 0 {
		s.t.Fatal("state is empty")
	}
	for _, resource := range state.Resources {
		want := forOthers
		if strings.HasPrefix(resource.Type, "aws_elasticache_") {
			want = forCaches
		}
		if got := resource.Provider + resource.Instances[0].Provider; !strings.Contains(got, want) {
			s.t.Errorf("%s %s has %s, want %s", resource.Module, resource.Type, got, want)
		}
	}
}

// roundTrip takes the sample stack through every scope and back. Each region has objects of its own,
// so a resource with the wrong configuration would plan a create.
func roundTrip(t *testing.T, s *liveStack) {
	s.useSample()
	s.run("init")
	s.run("apply", "-auto-approve", "-parallelism=20")

	s.switchOver()
	s.wantProviders(ours, hashicorp)
	s.run("fmt", "-check", "-recursive")

	s.switchOver("-all")
	s.wantProviders(ours, ours)
	s.run("init")
	if strings.Contains(s.read(".terraform.lock.hcl"), hashicorp) {
		t.Error("hashicorp/aws is still in the run")
	}

	s.switchOver("-undo")
	s.wantProviders(hashicorp, hashicorp)
}

// TestCLIAdopt checks what the CLIs make of the generated files. To be quick it has this provider
// stand in for hashicorp/aws; TestInteropAdopt uses the real one.
func TestCLIAdopt(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out the tests that run a CLI")
	}
	acctest.NeedSimulator(t)
	binary := buildProvider(t)
	for name, test := range map[string]func(*testing.T, *liveStack){"round trip": roundTrip, "guard": guardStopsStalePlans, "forms": lessCommonForms} {
		t.Run(name, func(t *testing.T) { onBothCLIs(t, binary, binary, test) })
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
	s.write("main.tf", root)
	s.write("../shared/main.tf", subnetGroup("shared", ""))
	s.write("../other/main.tf", root)
	s.adopt()
	s.run("init")

	s.write("main.tf", "\uFEFF"+strings.ReplaceAll(root, "\n", "\r\n\r\n")+`output "unrelated" { value = 1 }`)
	s.run("plan")
	s.edit("main.tf", "us-west-2", "eu-west-1")
	s.wantFailure(changed, "plan")
	s.adopt()
	s.run("plan")

	s.run("-chdir=../other", "init")
	s.wantFailure(partial, "-chdir=../other", "plan")
	check(t, os.Remove(filepath.Join(s.dir, "../shared/zz_elasticache_adopt_override.tf")))
	s.wantFailure(partial, "plan")
}

func lessCommonForms(t *testing.T, s *liveStack) {
	s.write("providers.tf.json", `{"provider": {"aws": {"alias": "json", "region": "lost", "default_tags": {"tags": {"a": "${upper(\"b\")} c"}}}}}`)
	s.write("override.tf", "provider \"aws\" {\n alias = \"json\"\n region = \"eu-west-1\"\n}\n")
	s.write("main.tf", subnetGroup("json", "provider = aws.json")+`module "own" { source = "./own" }`)
	s.write("own/main.tf", `provider "aws" { region = "us-west-1" }`+"\n"+subnetGroup("own", ""))
	s.write("plain/main.tf", subnetGroup("plain", ""))
	// Each CLI reads one of these two files, with what only it can do.
	s.write("particular.tf", `action "aws_elasticache_apply_service_update" "patch" {
			provider = aws.json
			config {
				service_update_name  = "elasticache-20260101-001"
				replication_group_id = "some-group"
			}
		}`)
	s.write("particular.tofu", `variable "regions" { default = { a = "us-east-2", b = "us-west-2" } }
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
	s.run("init")
	s.run("apply", "-auto-approve")

	// An old move, a new import and a check block all meet the switch in one apply.
	s.run("state", "rm", "module.own")
	s.write("refactor.tf", `moved {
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
	s.run("init")
	if output := s.run("apply", "-auto-approve"); !strings.Contains(output, "1 imported, 0 added, 0 changed, 0 destroyed") || strings.Contains(output, "Wrong region") {
		t.Fatal(output)
	}
	s.wantProviders(ours, "")
}
