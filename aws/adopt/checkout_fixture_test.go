package adopt_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const (
	adoptInit  = "terraform-provider-elasticache adopt -init"
	notAdopted = "This checkout is not adopted: run `" + adoptInit + "`"

	// gitignore is the part of the usual one that matters here, and the line that adopt asks for.
	gitignore = ".terraform/\n.terragrunt-cache/\n*.tfstate\n*.tfstate.*\n*_override.tf\n*elasticache_adopt*.tf\n"
)

func (s *liveStack) program() string { return filepath.Base(s.T.Name()) }

// in gives another directory on the same machine.
func (s *liveStack) in(dir string) *liveStack {
	return &liveStack{Workdir: s.In(dir), sim: s.sim, env: s.env}
}

// tryShell runs commands as a user would, in the sealed environment of the CLI. PATH has that CLI and the adopt command.
func (s *liveStack) tryShell(script string) (string, error) {
	s.T.Helper()
	bin := s.T.TempDir()
	s.Check(os.Symlink(s.CLI.ExecPath(), filepath.Join(bin, s.program())))
	s.Check(os.Symlink(acctest.BuiltProvider(s.T).Binary, filepath.Join(bin, "terraform-provider-elasticache")))

	shell := exec.CommandContext(s.T.Context(), "bash", "-euo", "pipefail", "-c", script)
	shell.Dir = s.Path(".")
	shell.Env = append(s.CLI.Command(s.T.Context()).Env,
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"CLI="+s.program(),
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	)
	shell.Env = append(shell.Env, s.env...)
	output, err := shell.CombinedOutput()
	return string(output), err
}

// shell wants the commands to succeed, and to print each fragment. One that starts with ! must be absent.
func (s *liveStack) shell(script string, fragments ...string) {
	s.T.Helper()
	output, err := s.tryShell(script)
	if err != nil {
		s.T.Fatalf("%s\n%v\n%s", script, err, output)
	}
	s.wantText(output, fragments...)
}

func (s *liveStack) shellFails(script string, fragments ...string) {
	s.T.Helper()
	output, err := s.tryShell(script)
	if err == nil {
		s.T.Fatalf("%s\nsucceeded:\n%s", script, output)
	}
	s.wantText(output, fragments...)
}

func (s *liveStack) wantText(output string, fragments ...string) {
	s.T.Helper()
	oneLine := strings.Join(strings.Fields(output), " ")
	for _, fragment := range fragments {
		if bare, absent := strings.CutPrefix(fragment, "!"); strings.Contains(oneLine, bare) == absent {
			s.T.Fatalf("want %s in:\n%s", fragment, output)
		}
	}
}

// stoppedWith is a guard's message as the diagnosis has it. The CLI also quotes the guard's source.
func stoppedWith(message string) string { return `cannot convert "` + message }

func (s *liveStack) commit() {
	s.T.Helper()
	s.shell("git init -q && git add -A && git commit -qm change")
}

func (s *liveStack) clone() *liveStack {
	s.T.Helper()
	clone := s.in("../" + filepath.Base(s.T.TempDir()))
	clone.shell("git clone -q " + s.Path(".") + " .")
	return clone
}

const (
	twoRegions = `
		provider "aws" { region = "us-east-2" }
		provider "aws" {
			alias  = "west"
			region = "us-west-2"
		}
	`
	requiresAWS = `terraform {
		required_providers {
			aws = { source = "hashicorp/aws" }
		}
	}
	`
)

// gitModule makes a repository with one cache object, and gives its source address.
func (s *liveStack) gitModule() string {
	s.T.Helper()
	module := s.in("../git-module")
	module.Write("main.tf", requiresAWS+subnetGroup("remote", ""))
	module.commit()
	return "git::file://" + module.Path(".")
}

func callWithWest(name, source string) string {
	return `module "` + name + `" {
		source    = "` + source + `"
		providers = { aws = aws.west }
	}
	`
}

// sharedBackend keeps the state in this directory, for every clone too.
func (s *liveStack) sharedBackend() string {
	return "terraform {\n backend \"local\" { path = \"" + s.Path("terraform.tfstate") + "\" }\n}\n"
}

// useTeamStack lays out and applies a stack that calls a local module, and one from source.
func (s *liveStack) useTeamStack(source string) {
	s.T.Helper()
	s.Write(".gitignore", gitignore)
	s.Write("backend.tf", s.sharedBackend())
	s.Write("main.tf", twoRegions+callWithWest("other", source)+`module "local" { source = "./modules/local" }`)
	s.Write("modules/local/main.tf", subnetGroup("local", "")+`resource "aws_cloudwatch_log_group" "slow" { name = "slow" }`+"\n")
	s.Init()
	s.Apply()
}
