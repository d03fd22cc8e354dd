package adopt

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheckWritesNothingAndSeesEveryChange(t *testing.T) {
	files := tree{"main.tf": east + cache}
	dir := files.writeTo(t, t.TempDir())
	wantText(t, run(t, exitFailed, "-check", dir), "create "+overrideFile)
	wantTree(t, dir, files)

	run(t, exitOK, dir)
	wantText(t, run(t, exitOK, dir), "already up to date")
	wantText(t, run(t, exitFailed, "-check", "-undo", dir), "remove "+overrideFile)

	tree{"main.tf": west + cache}.writeTo(t, dir)
	wantText(t, run(t, exitFailed, "-check", dir), "update "+overrideFile)
}

func TestACheckoutWithAnotherLayoutIsUpToDate(t *testing.T) {
	for _, lineEnd := range []string{"\r\n", " \t\n"} {
		dir := tree{"main.tf": east + west + cache}.writeTo(t, t.TempDir())
		run(t, exitOK, "-all", "-cli", "tofu", dir)
		for name, content := range snapshot(t, dir) {
			tree{name: "\uFEFF" + strings.ReplaceAll(content, "\n", lineEnd) + "\n"}.writeTo(t, dir)
		}
		run(t, exitOK, "-init", "-check", dir)
	}
}

func TestASpaceInASettingIsADifference(t *testing.T) {
	dir := tree{"main.tf": cache + `provider "aws" { profile = "a b" }`}.writeTo(t, t.TempDir())
	run(t, exitOK, dir)
	tree{"main.tf": cache + `provider "aws" { profile = "ab" }`}.writeTo(t, dir)
	wantText(t, run(t, exitFailed, "-check", dir), "update "+overrideFile)
}

func TestATestThatCannotBeReadIsRefusedInEveryScope(t *testing.T) {
	dir := tree{"main.tf": cache, "a.tftest.hcl": `mock_provider "aws" {`}.writeTo(t, t.TempDir())
	wantText(t, run(t, exitFailed, dir), "a.tftest.hcl:1: Unclosed")
	wantText(t, run(t, exitFailed, "-all", dir), "a.tftest.hcl:1: Unclosed")
}

func TestEditsToAGeneratedFileAreNotLost(t *testing.T) {
	dir := tree{"main.tf": east + cache}.writeTo(t, t.TempDir())
	run(t, exitOK, dir)
	edited := snapshot(t, dir)
	edited[overrideFile] += bucket
	edited.writeTo(t, dir)

	wantText(t, run(t, exitFailed, dir), "was edited")
	wantText(t, run(t, exitFailed, "-undo", dir), "was edited")
	wantTree(t, dir, edited)
}

func TestConfigurationsOutliveTheLastCache(t *testing.T) {
	dir := tree{"main.tf": west + cache}.writeTo(t, t.TempDir())
	run(t, exitOK, dir)
	tree{"main.tf": west}.writeTo(t, dir)
	run(t, exitOK, dir)
	wantText(t, snapshot(t, dir)[overrideFile], "us-west-2", "!resource")
}

func TestUndoFindsModulesThatAreNoLongerCalled(t *testing.T) {
	files := tree{"live/main.tf": `module "m" { source = "../shared" }`, "shared/main.tf": cache}
	dir := files.writeTo(t, t.TempDir())
	live := filepath.Join(dir, "live")
	wantText(t, run(t, exitOK, live), "outside the root", "../shared")

	tree{"live/main.tf": cache}.writeTo(t, dir)
	run(t, exitOK, live)
	files["live/main.tf"] = "no longer { valid"
	files.writeTo(t, dir)
	run(t, exitOK, "-undo", live)
	wantTree(t, dir, files)
}

func TestUndoKeepsTheNameThatTestsUse(t *testing.T) {
	const test, mockAWS = "tests/a.tftest.hcl", "mock_provider \"aws\" {}\n"
	files := tree{"main.tf": cache, test: mockAWS + `mock_provider "elasticache" {}`}
	dir := files.writeTo(t, t.TempDir())
	wantText(t, run(t, exitOK, "-undo", dir), "Nothing to undo")
	run(t, exitOK, dir)
	wantText(t, run(t, exitOK, "-undo", dir), test+":2")
	wantText(t, snapshot(t, dir)[overrideFile], ourSource, "!resource")

	files[test] = mockAWS
	files.writeTo(t, dir)
	run(t, exitOK, "-undo", dir)
	wantTree(t, dir, files)
}

func TestCheckPassesTheFilesOfTheFirstReleaseUntilTheStackChanges(t *testing.T) {
	recorded := snapshot(t, "testdata/0.1.0")
	wantText(t, run(t, exitOK, "-check", recorded.writeTo(t, t.TempDir())), "release 0.1.0")
	for _, edit := range []tree{
		{"m/more.tf": `resource "aws_elasticache_cluster" "more" {}`},
		{"main.tf": strings.Replace(recorded["main.tf"], "us-east-1", "eu-west-1", 1)},
		{"main.tf": strings.Replace(recorded["main.tf"], "./m", "./m/", 1)},
	} {
		run(t, exitFailed, "-check", edit.writeTo(t, recorded.writeTo(t, t.TempDir())))
	}
}

func TestACopyIsNoMoreReadableThanItsOriginal(t *testing.T) {
	dir := tree{"main.tf": cache, "keys.tf": `provider "aws" { secret_key = "hunter2" }`}.writeTo(t, t.TempDir())
	run(t, exitOK, dir)
	must(t, os.Chmod(filepath.Join(dir, "keys.tf"), 0o400))
	wantText(t, run(t, exitOK, dir), "!hunter2")

	info, err := os.Stat(filepath.Join(dir, overrideFile))
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
	wantText(t, snapshot(t, dir)[plainFile], "!hunter2")
}

func TestDataDirectoryAndLinks(t *testing.T) {
	dir := tree{
		"envs/live/main.tf":         callsChild + `module "r" { source = "x/y/aws" }`,
		"common/providers.tf":       east,
		"lib/cache/main.tf":         `module "sibling" { source = "../nodes" }`,
		"lib/nodes/main.tf":         cache,
		"data/modules/r/main.tf":    cache,
		"data/modules/modules.json": `{"Modules": [{"Key": "r", "Dir": "../../data/modules/r"}]}`,
	}.writeTo(t, t.TempDir())
	for link, target := range map[string]string{"envs/live/m": "../../lib/cache", "envs/live/p.tf": "../../common/providers.tf", "current": "envs/live"} {
		must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	t.Setenv("TF_DATA_DIR", "../../data")
	t.Chdir(filepath.Join(dir, "current"))
	run(t, exitOK)

	got := snapshot(t, dir)
	wantText(t, got["envs/live/"+overrideFile], "us-east-1")
	wantText(t, got["lib/nodes/"+overrideFile], switchedCache)
	wantText(t, got["data/modules/r/"+overrideFile], switchedCache)
}

func TestAFailedWriteTakesBackTheOthers(t *testing.T) {
	files := tree{"updated": "old", "removed": "old"}
	dir := files.writeTo(t, t.TempDir())
	var changes []change
	for _, step := range []struct {
		name    string
		content []byte
	}{{"updated", []byte("new")}, {"removed", nil}, {"created", []byte("new")}, {"no/such/folder", []byte("new")}} {
		before, err := readExisting(filepath.Join(dir, step.name))
		must(t, err)
		changes = append(changes, change{before, generatedFile{before.path, step.content, readableByAll}})
	}
	if commit(changes) == nil {
		t.Fatal("commit succeeded")
	}
	wantTree(t, dir, files)
}

func TestArguments(t *testing.T) {
	wantText(t, run(t, exitOK, "-h"), "Usage:")
	wantText(t, run(t, exitUsage, "a", "b"), "one directory")
	wantText(t, run(t, exitUsage, "-cli", "pulumi"), "want terraform or tofu")
	wantText(t, run(t, exitFailed, filepath.Join(t.TempDir(), "absent")), "absent")
}

func TestFingerprintCoversProviderSettingsOnly(t *testing.T) {
	const native = `provider "aws" {
		default_tags { tags = { a = "${var.x}-TAG" } }
		region = "REGION"
	}
	resource "aws_elasticache_cluster" "c" {
		provider = aws.ALIAS[each.KEY]
		node_type = "size"
	}
	module "m" {
		source = "./SOURCE"
		providers = { aws = aws.PASSED }
		input = "value"
	}`
	const json = `{"provider": {"aws": [{"region": "REGION"}]}, "module": {"m": {"input": "value", "source": "./SOURCE", "providers": {"aws": "aws.PASSED"}}}}`
	of := func(text string) string {
		return fingerprint(providerSettings(), []*sourceFile{{content: []byte(text)}})
	}
	for _, text := range []string{native, json} {
		for _, word := range []string{"TAG", "REGION", "ALIAS", "KEY", "SOURCE", "PASSED", "size", "value"} {
			counts := word == strings.ToUpper(word) && strings.Contains(text, word)
			if changed := of(text) != of(strings.Replace(text, word, "edited", 1)); changed != counts {
				t.Errorf("editing %s changes the fingerprint: %t", word, changed)
			}
		}
	}
}

func TestTheGuardSeesTheNamesOfBlocksThatSwitch(t *testing.T) {
	pattern := (&plan{schema: smallSchema(), scope: allTypes}).blockHeaderPattern()
	for text, want := range map[string]bool{
		`resource "aws_elasticache_cluster" "é-1" {`:      true,
		`data aws_elasticache_user u{`:                    true,
		`{"resource": {"aws_vpc": {"v": {`:                true,
		`"aws_elasticache_cluster": [{ "c": [`:            true,
		`resource "aws_vpc_endpoint" "v" {`:               false,
		`for k in aws_elasticache_cluster.c : k => {`:     false,
		`depends_on = [aws_elasticache_cluster.c, other]`: false,
	} {
		if pattern.MatchString(text) != want {
			t.Errorf("%s counts: %t", text, !want)
		}
	}
}
