package adopt

import (
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestGeneratedFiles(t *testing.T) {
	const child = "m/" + overrideFile
	tests := map[string]struct {
		files  tree
		args   []string
		want   map[string][]string // fragments by file; nil means that the file must not exist
		output []string
	}{
		"only cache types switch": {
			files: tree{"main.tf": east + west + cache + bucket + `resource "aws_vpc" "v" {}
				data "aws_elasticache_cluster" "d" { provider = aws.west }
				resource "aws_elasticache_security_group" "old" {}`},
			want: map[string][]string{
				overrideFile: {switchedCache, `data "aws_elasticache_cluster" "d" { provider = elasticache.west }`, "!aws_s3", "!aws_vpc", "!security_group",
					`provider "elasticache" { region = "us-east-1" }`, `provider "elasticache" { alias = "west" region = "us-west-2" }`},
				plainFile: {`provider "elasticache" { alias = "west" }`, "!us-west-2"},
			},
			output: []string{"main.tf:8: aws_elasticache_cluster.c", "still need hashicorp/aws: aws_elasticache_security_group", "terraform init"},
		},
		"nothing to switch": {
			files:  tree{"main.tf": east + bucket},
			want:   map[string][]string{overrideFile: nil, plainFile: nil},
			output: []string{"Nothing to switch", "!init"},
		},
		"a providers map is repeated whole, with twins": {
			files: tree{
				"main.tf": east + west + `module "m" {
					source = "./m"
					providers = { aws = aws.west, "aws.peer" = "aws", random = random.x }
				}
				module "dns" {
					source = "./dns"
					providers = { aws = aws.west }
				}`,
				"m/main.tf":   cache + requiring(`aws = { source = "hashicorp/aws", configuration_aliases = [aws.peer] }`),
				"dns/main.tf": bucket,
			},
			want: map[string][]string{
				overrideFile: {`!module "dns"`,
					`module "m" { providers = { aws = aws.west aws.peer = aws ` +
						`elasticache = elasticache.west elasticache.peer = elasticache random = random.x } }`},
				child:                 {switchedCache, "configuration_aliases = [elasticache.peer]"},
				"dns/" + overrideFile: nil,
			},
		},
		"inheritance stays implicit": {
			files: tree{"main.tf": east + callsChild, "m/main.tf": callsChild, "m/m/main.tf": cache},
			want:  map[string][]string{overrideFile: {"!providers = "}, child: {ourSource}, "m/" + child: {switchedCache}},
		},
		"a child's own provider block is copied there": {
			files: tree{"main.tf": callsChild, "m/main.tf": east + cache},
			want:  map[string][]string{overrideFile: {"!region"}, child: {`provider "elasticache" { region = "us-east-1" }`}},
		},
		"another local name and spelling of the source": {
			files: tree{"main.tf": requiring(`amazon = { source = "Registry.Terraform.io/HashiCorp/AWS" }`) +
				strings.Replace(west, `"aws"`, `"amazon"`, 1) + `resource "aws_elasticache_cluster" "c" { provider = amazon.west }`},
			want: map[string][]string{overrideFile: {"provider = elasticache.west", "us-west-2"}},
		},
		"version constraints stay behind": {
			files: tree{"main.tf": requiring(`aws = "~> 3.0"`) + cache + `provider "aws" { version = "~> 3.0" }`},
			want:  map[string][]string{overrideFile: {switchedCache, "!3.0"}},
		},
		"the user's overrides merge in order": {
			files: tree{
				"main.tf": west + cache + `provider "aws" {
					region = "us-east-1"
					profile = "kept"
					assume_role { role_arn = "first" }
					assume_role { role_arn = "second" }
				}`,
				"a_override.tf":      `provider "aws" { region = "lost" }` + "\n" + `resource "aws_elasticache_cluster" "c" { provider = aws.west }`,
				"b_override.tf.json": `{"provider": {"aws": {"region": "eu-west-1", "assume_role": {"role_arn": "last"}}}}`,
				".hidden.tf":         "not read",
				"main.tf~":           "not read",
			},
			want: map[string][]string{overrideFile: {"provider = elasticache.west",
				`provider "elasticache" { profile = "kept" region = "eu-west-1" assume_role { role_arn = "last" } }`}},
		},
		"chained roles keep their order, with dynamic blocks and heredocs": {
			files: tree{"main.tf": cache + `provider "aws" {
				assume_role { role_arn = "z" }
				dynamic "assume_role" {
					for_each = var.roles
					iterator = r
					content {
						policy = <<-EOT
							${r.value}
						EOT
					}
				}
			}`},
			want: map[string][]string{overrideFile: {
				`assume_role { role_arn = "z" } dynamic "assume_role" { for_each = var.roles iterator = r content { policy = <<-EOT ${r.value} EOT } }`}},
		},
		"JSON": {
			files: tree{
				"main.tf.json": `{"//": "a comment",
					"provider": {"aws": [{"max_retries": 3}, {"alias": "west", "region": "${var.r[\"a\"]}", "//": "note",
						"dynamic": {"default_tags": {"for_each": "${var.t}", "iterator": "i", "content": {"tags": {"a b": "q\"q"}}}}}]},
					"module": {"m": {"source": "./m", "providers": {"aws": "aws.west"}}}}`,
				"m/main.tf.json": `{"terraform": {"required_providers": {"aws": {"source": "hashicorp/aws", "configuration_aliases": ["aws.x"]}}},
					"resource": {"aws_elasticache_cluster": {"c": {"provider": "aws.x"}}}}`,
			},
			want: map[string][]string{
				overrideFile: {"max_retries = 3", `region = "${var.r["a"]}"`,
					`iterator = i content { tags = { "a b" = "q\"q" } }`, "elasticache = elasticache.west"},
				child: {"provider = elasticache.x", "[elasticache.x]"},
			},
		},
		"a byte-order mark and CRLF": {
			files: tree{"main.tf": "\uFEFF" + strings.ReplaceAll(west+cache, "\n", "\r\n")},
			want:  map[string][]string{overrideFile: {switchedCache, `alias = "west" region = "us-west-2"`}},
		},
		"for OpenTofu a .tofu file hides its .tf file": {
			files:  tree{".terraform.lock.hcl": tofuLock, "p.tf": east, "p.tofu": west, "p.tf.json": `{"resource": {"aws_elasticache_cluster": {"c": {}}}}`},
			want:   map[string][]string{overrideFile: {switchedCache, "us-west-2", "!us-east-1"}},
			output: []string{"tofu init"},
		},
		"Terraform ignores .tofu files": {
			files: tree{".terraform.lock.hcl": tofuLock, "p.tf": east + cache, "p.tofu": west},
			args:  []string{"-cli", "terraform"},
			want:  map[string][]string{overrideFile: {"us-east-1", "!us-west-2"}},
		},
		"OpenTofu's provider instances": {
			files: tree{"m/main.tf": cache, "main.tf": `provider "aws" {
					alias = "all"
					for_each = var.regions
					region = each.key
				}
				resource "aws_elasticache_cluster" "c" { provider = aws.all["a.b"] }
				module "m" {
					source = "./m"
					providers = { aws = aws.all[each.key] }
				}`},
			want: map[string][]string{
				plainFile:    {`alias = "all" for_each = var.regions`},
				overrideFile: {`provider = elasticache.all["a.b"]`, "elasticache = elasticache.all[each.key]", "region = each.key"},
			},
		},
		"check blocks, imports and provider_meta": {
			files: tree{"main.tf": cache + `check "up" {
					data "aws_elasticache_cluster" "d" {}
				}
				import { to = aws_elasticache_cluster.c[each.key] }
				terraform {
					provider_meta "aws" { user_agent = ["m/1"] }
				}`},
			want: map[string][]string{
				overrideFile: {`data "aws_elasticache_cluster" "d" { provider = elasticache }`},
				plainFile:    {`provider_meta "elasticache" { user_agent = ["m/1"] }`},
			},
		},
		"installed modules, less those no longer called": {
			files: tree{
				"main.tf": `module "a" { source = "x/y/aws" }`,
				".terraform/modules/modules.json": `{"Modules": [{"Key": "", "Dir": "."}, {"Key": "a", "Dir": ".terraform/modules/a"},
					{"Key": "a.b", "Dir": ".terraform/modules/a.b/sub"}, {"Key": "gone", "Dir": ".terraform/modules/gone"}]}`,
				".terraform/modules/a/main.tf":       `module "b" { source = var.where }`,
				".terraform/modules/a.b/sub/main.tf": cache,
				".terraform/modules/gone/main.tf":    cache,
			},
			want: map[string][]string{
				".terraform/modules/a.b/sub/" + overrideFile: {switchedCache},
				".terraform/modules/a.b/sub/" + plainFile:    nil,
				".terraform/modules/gone/" + overrideFile:    nil,
			},
		},
		"a child's aliased block is copied whole, unless it may hold a key": {
			files: tree{"main.tf": callsChild, "m/main.tf": west + cache + `provider "aws" {
					alias = "referred"
					secret_key = var.key
				}
				provider "aws" {
					alias = "written"
					secret_key = coalesce(var.key, "hunter2")
				}`},
			want: map[string][]string{
				"m/" + plainFile: {`"west" region = "us-west-2"`, "secret_key = var.key", `{ alias = "written" }`, "!hunter2"},
				child:            {"hunter2", "!west"},
			},
		},
		"an older hashicorp/aws": {
			files:  tree{"main.tf": cache, ".terraform.lock.hcl": "provider \"registry.terraform.io/hashicorp/aws\" {\n  version = \"5.100.0\"\n}\n"},
			output: []string{"hashicorp/aws 5.x"},
		},
		"-all lists what is left": {
			files: tree{"main.tf": cache + bucket + `resource "aws_vpc" "v" {}
				ephemeral "aws_ssm_parameter" "p" {}
				import { to = aws_iam_role.new }
				removed { from = module.old }
				# provider::aws::trim_iam_role_path()
				output "o" { value = provider::aws::arn_parse("x") }`},
			args:   []string{"-all"},
			want:   map[string][]string{overrideFile: {switchedCache, `"aws_vpc" "v" { provider = elasticache }`}},
			output: []string{"aws_iam_role aws_s3_bucket ephemeral.aws_ssm_parameter provider::aws::arn_parse() the removed block at main.tf:6", "!trim"},
		},
		"-all with nothing left replaces the source": {
			files: tree{
				"main.tf": west + `resource "random_id" "r" {}
					provider "aws" { version = "~> 5.0" }
					module "m" {
						source = "./m"
						providers = { aws.x = aws.west }
					}
					module "empty" { source = "./empty" }`,
				"m/main.tf":     cache + requiring(`aws = { version = ">= 5.93", configuration_aliases = [aws.x] }`),
				"empty/main.tf": "",
			},
			args: []string{"-all"},
			want: map[string][]string{
				overrideFile:            {`aws = { source = "` + ourSource + `" }`, `provider "aws" { version = ">= 0.0.0" }`, "!us-west-2", "!module "},
				child:                   {`aws = { source = "` + ourSource + `" configuration_aliases = [aws.x] }`, "!resource"},
				"empty/" + overrideFile: {ourSource},
			},
			output: []string{"Nothing is left for hashicorp/aws"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			dir := test.files.writeTo(t, t.TempDir())
			args := append([]string{dir}, test.args...)
			wantText(t, run(t, exitOK, args...), test.output...)

			got := snapshot(t, dir)
			for path, fragments := range test.want {
				if _, exists := got[path]; exists != (fragments != nil) {
					t.Fatalf("%s exists: %t", path, exists)
				}
				wantText(t, got[path], fragments...)
			}
			maps.DeleteFunc(got, func(path, content string) bool { return test.files[path] == content })
			for path, content := range got {
				if _, diags := hclsyntax.ParseConfig([]byte(content), path, hcl.InitialPos); diags.HasErrors() {
					t.Fatalf("%s\n%s", diags, content)
				}
			}

			run(t, exitOK, append(args, "-check")...)
			run(t, exitOK, "-undo", dir)
			wantTree(t, dir, test.files)
		})
	}
}

func TestRefusals(t *testing.T) {
	twoNames := requiring(`amazon = { source = "hashicorp/aws" }`)
	tests := map[string]struct {
		files tree
		want  string
	}{
		"no configuration": {tree{"README": ""}, "holds no configuration files"},
		"bad syntax":       {tree{"main.tf": cache + callsChild, "m/a.tf": "\nresource {"}, "m/a.tf:2: Unclosed"},
		"no init":          {tree{"main.tf": cache + `module "m" { source = "x/y/aws" }`}, "main.tf:2: Module not installed"},
		"missing module":   {tree{"main.tf": cache + callsChild}, "main.tf:2: Module not found"},
		"cycle":            {tree{"main.tf": callsChild, "m/a.tf": `module "up" { source = "../" }`}, "m/a.tf:1: Module calls itself"},
		"damaged manifest": {tree{"main.tf": cache, ".terraform/modules/modules.json": "{"}, "modules.json is damaged"},
		"unknown CLI":      {tree{"main.tf": cache, "x.tofu": ""}, "add -cli tofu"},
		"unknown setting": {tree{"main.tf": cache + "provider \"aws\" {\n secret_key = \"hunter2\"\n s3_force_path_style = true\n}"},
			"main.tf:4: Unsupported argument"},
		"computed alias": {tree{"main.tf": cache + `provider "aws" { alias = var.a }`}, "main.tf:2: Unreadable alias"},
		"odd reference": {tree{"main.tf": `data "aws_elasticache_cluster" "c" { provider = var.a ? aws : aws.b }`},
			"main.tf:1: Unreadable provider reference"},
		"duplicate block": {tree{"main.tf": cache + east + east}, "main.tf:5: Duplicate provider configuration"},
		"two defaults":    {tree{"main.tf": cache + east + twoNames + `provider "amazon" {}`}, "Ambiguous provider configuration"},
		"two passed defaults": {
			tree{"m/a.tf": cache + twoNames, "main.tf": west + "module \"m\" {\n source = \"./m\"\n providers = { aws = aws, amazon = aws.west }\n}"},
			"main.tf:5: Ambiguous providers map"},
		"a fork":     {tree{"main.tf": cache + requiring(`aws = { source = "example.com/corp/aws" }`)}, "uses example.com/corp/aws"},
		"name taken": {tree{"main.tf": cache + requiring(`elasticache = { source = "corp/other" }`)}, "main.tf:4: Local name is taken"},
		"two registries": {
			tree{"main.tf": cache + callsChild, "m/a.tf": requiring(`aws = { source = "registry.opentofu.org/hashicorp/aws" }`)},
			"m/a.tf:3: Two AWS providers"},
		"switched by hand": {tree{"main.tf": cache + requiring(`ec = { source = "`+ourSource+`" }`)}, "main.tf:4: Stack is partly switched"},
		"late override": {tree{"main.tf": cache, "zzz_override.tf": `resource "aws_elasticache_cluster" "c" { provider = aws }`},
			"zzz_override.tf:1: Override file loads too late"},
		"import with a provider": {tree{"main.tf": cache + "import {\n to = aws_elasticache_cluster.c[0]\n provider = aws\n}"},
			"main.tf:2: Import block names a provider"},
		"mocked test":     {tree{"main.tf": cache, "tests/a.tftest.hcl": `mock_provider "aws" {}`}, "tests/a.tftest.hcl:1: Test would reach"},
		"redirected test": {tree{"main.tf": cache, "a.tftest.hcl": `run "r" { providers = { aws = aws.fake } }`}, "a.tftest.hcl:1: Test would reach"},
		"our file name":   {tree{"main.tf": callsChild, "m/a.tf": cache, "m/" + plainFile: ""}, "was not written by adopt"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			dir := test.files.writeTo(t, t.TempDir())
			wantText(t, run(t, exitFailed, dir), test.want, "No file was changed", "!hunter2")
			wantTree(t, dir, test.files)
		})
	}
}
