package interop

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-elasticache/aws/runner"
)

// The two providers, by source address.
const (
	theirs = "registry.terraform.io/hashicorp/aws"
	ours   = runner.Source
)

// A release is a version of hashicorp/aws.
type release string

const newest release = "6.46.0"

var releases = []release{"3.24.1", "4.67.0", "5.100.0", newest}

// caches returns the part of testdata/caches that the release accepts.
func (r release) caches(t *testing.T) string {
	t.Helper()
	files := map[release][]string{
		"3.24.1":  {"since_3", "until_4"},
		"4.67.0":  {"since_3", "until_4", "since_4"},
		"5.100.0": {"since_3", "since_4", "since_5"},
		newest:    {"since_3", "since_4", "since_5", "since_6"},
	}
	var config strings.Builder
	for _, name := range files[r] {
		config.Write(readFile(t, filepath.Join("testdata", "caches", name+".tf")))
	}
	return config.String()
}

func network(t *testing.T) string { return string(readFile(t, "testdata/network/main.tf")) }

// cachesAndNetwork leaves out the network's variable and local, which the caches declare too.
func cachesAndNetwork(t *testing.T) string {
	config := network(t)
	return newest.caches(t) + config[strings.Index(config, `data "`):]
}

// recorded names a file that the interop tests recorded from the release.
func (r release) recorded(kind string) string {
	return filepath.Join("testdata", "recorded", string(r)+"."+kind)
}

var clusterModeBlock = regexp.MustCompile(`(?s)  cluster_mode \{\n(.*?)  \}\n`)

// withoutClusterModeBlock is the two-line edit of the switching guide.
func withoutClusterModeBlock(config string) string {
	return clusterModeBlock.ReplaceAllString(config, "$1")
}

// requirement makes the local name aws stand for a provider.
func requirement(source string) string {
	return fmt.Sprintf("terraform {\n  required_providers {\n    aws = { source = %q }\n  }\n}\n", source)
}

// providerBlocks gives the default provider and aws.west, each with the same further settings.
func providerBlocks(settings string) string {
	return fmt.Sprintf(`
provider "aws" {
  region = "us-east-1"
  %[1]s
}

provider "aws" {
  alias  = "west"
  region = "us-west-2"
  %[1]s
}
`, settings)
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o600)); err != nil {
		t.Fatal(err)
	}
}

var record = flag.Bool("record", false, "write testdata/recorded anew")

// wantRecorded holds a file to what a test has just seen. With -record it writes the file.
func wantRecorded(t *testing.T, path, seen string) {
	t.Helper()
	if *record {
		writeFile(t, path, []byte(seen))
	}
	if diff := cmp.Diff(string(readFile(t, path)), seen); diff != "" {
		t.Errorf("%s is stale; run this test with -record:\n%s", path, diff)
	}
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}
