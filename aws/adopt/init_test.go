package adopt

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeCLIs makes PATH hold only programs that print how they were called, and fail at the subcommand in FAIL.
func fakeCLIs(t *testing.T, names ...string) {
	const script = `#!/bin/sh
		echo "ran: ${0##*/} $*;"
		for file in *elasticache* m/*elasticache*; do [ ! -e "$file" ] || echo "$1 saw $file"; done
		[ "$1" != "$FAIL" ]`
	bin := t.TempDir()
	for _, name := range names {
		must(t, os.WriteFile(filepath.Join(bin, name), []byte(script), 0o755))
	}
	t.Setenv("PATH", bin)
}

// freshCheckout holds only what git would.
func freshCheckout(t *testing.T, dir string) string {
	files := snapshot(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return slices.Contains(moduleFiles, filepath.Base(name)) })
	return files.writeTo(t, t.TempDir())
}

const vpc = "resource \"aws_vpc\" \"v\" {}\n"

func TestInitRemembersAllAndTheCLI(t *testing.T) {
	fakeCLIs(t, "terraform", "tofu")
	first := tree{"main.tf": cache + bucket + vpc}.writeTo(t, t.TempDir())
	run(t, exitOK, "-init", "-all", "-cli", "OpenTofu", first)

	dir := freshCheckout(t, first)
	wantText(t, run(t, exitOK, "-init", dir), "ran: tofu get;", "ran: tofu init -get=false;", "aws_vpc.v")
	wantTree(t, dir, snapshot(t, first))
	wantText(t, run(t, exitOK, "-init", "-check", dir), "Up to date", "!ran:")
	wantText(t, run(t, exitOK, "-init", "-all=false", "-cli", "terraform", dir), "ran: terraform get;", "go back to hashicorp/aws")
	wantText(t, run(t, exitOK, "-init", dir), "ran: terraform get;", "!aws_vpc.v")
}

func TestInitFindsItsCLI(t *testing.T) {
	fresh := func(lock string) string {
		return tree{"main.tf": cache, ".terraform.lock.hcl": lock}.writeTo(t, t.TempDir())
	}
	fakeCLIs(t, "terraform", "tofu")
	wantText(t, run(t, exitOK, "-init", fresh("")), "ran: terraform get")
	wantText(t, run(t, exitOK, "-init", fresh(tofuLock)), "ran: tofu get")
	fakeCLIs(t, "tofu")
	wantText(t, run(t, exitOK, "-init", fresh("")), "ran: tofu get")
	fakeCLIs(t, "terraform")
	wantText(t, run(t, exitFailed, "-init", fresh(tofuLock)), "tofu is not on PATH", "No file was changed")
}

func TestInitPassesOptionsOn(t *testing.T) {
	fakeCLIs(t, "terraform")
	dir := tree{"main.tf": cache}.writeTo(t, t.TempDir())
	for given, forGet := range map[string]string{
		"-upgrade -lockfile=readonly":               " -update",
		"--upgrade=true -no-color":                  " -update -no-color",
		"-upgrade=false -backend-config upgrade":    "",
		"-var a=b -var-file=c -backend-config=d=e":  " -var a=b -var-file=c",
		"-test-directory t -plugin-dir var -var=a=": " -test-directory t -var=a=",
	} {
		args := append([]string{dir, "-init", "--"}, strings.Fields(given)...)
		wantText(t, run(t, exitOK, args...), "ran: terraform get"+forGet+";", "ran: terraform init -get=false "+given+";")
	}
	wantText(t, run(t, exitUsage, dir, "--", "-upgrade"), "add -init")

	t.Setenv("FAIL", "init")
	_, failure, _ := strings.Cut(run(t, exitFailed, dir, "-init", "--", "-backend-config=password=hunter2"), "Error:")
	wantText(t, failure, "`terraform init` failed", "!hunter2")
}

func TestAFailedGetLeavesTheGuardsInPlace(t *testing.T) {
	const installed = ".terraform/modules/r/"
	fakeCLIs(t, "terraform")
	dir := tree{
		"main.tf":                         callsChild + `module "r" { source = "x/y/aws" }`,
		"m/main.tf":                       cache,
		installed + "main.tf":             cache,
		".terraform/modules/modules.json": `{"Modules": [{"Key": "r", "Dir": ".terraform/modules/r"}]}`,
	}.writeTo(t, t.TempDir())
	run(t, exitOK, dir)
	want := snapshot(t, dir)
	delete(want, installed+overrideFile)
	must(t, os.Remove(filepath.Join(dir, requiredFile))) // as 0.1.0 left it

	t.Setenv("FAIL", "get")
	wantText(t, run(t, exitFailed, "-init", dir), "`terraform get` failed", "get saw "+requiredFile,
		"!get saw "+overrideFile, "!get saw m/", "!terraform init", "!No file was changed")
	wantTree(t, dir, want)
}

func TestInitLosesNoEdit(t *testing.T) {
	fakeCLIs(t, "terraform")
	for _, name := range generatedNames {
		dir := tree{"main.tf": cache}.writeTo(t, t.TempDir())
		run(t, exitOK, dir)
		edited := snapshot(t, dir)
		edited[name] += bucket
		edited.writeTo(t, dir)
		wantText(t, run(t, exitFailed, "-init", dir), name+" was edited", "!ran:")
		wantTree(t, dir, edited)
	}
}

func TestTheCommittedFileHoldsNoSetting(t *testing.T) {
	dir := tree{"main.tf": cache + `provider "aws" { secret_key = "hunter2" }`}.writeTo(t, t.TempDir())
	run(t, exitOK, dir)
	before := snapshot(t, dir)[requiredFile]
	tree{"main.tf": east + west + callsChild, "m/main.tf": cache}.writeTo(t, dir)
	run(t, exitOK, dir)
	if after := snapshot(t, dir)[requiredFile]; after != before || before == "" {
		t.Errorf("it went from\n%s\nto\n%s", before, after)
	}
	must(t, os.Remove(filepath.Join(dir, requiredFile)))
	wantText(t, run(t, exitFailed, "-check", dir), "create "+requiredFile)
}
