package interop

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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

// recorded names a file that the interop tests recorded from the release.
func (r release) recorded(kind string) string {
	return filepath.Join("testdata", "recorded", string(r)+"."+kind)
}

var clusterModeBlock = regexp.MustCompile(`(?s)  cluster_mode \{\n(.*?)  \}\n`)

// withoutClusterModeBlock is the two-line edit of the switching guide.
func withoutClusterModeBlock(config string) string {
	return clusterModeBlock.ReplaceAllString(config, "$1")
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

// An instance is one resource or data source in a state file.
type instance struct {
	SchemaVersion int64           `json:"schema_version"`
	Attributes    json.RawMessage `json:"attributes"`
}

// readState returns a state file's instances by address. No configuration here uses count or for_each.
func readState(t *testing.T, path string) map[string]instance {
	t.Helper()
	state := decode[struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []instance
		}
	}](t, readFile(t, path))
	instances := map[string]instance{}
	for _, resource := range state.Resources {
		prefix := map[string]string{"data": "data."}[resource.Mode]
		instances[prefix+resource.Type+"."+resource.Name] = resource.Instances[0]
	}
	return instances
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
	if err := os.WriteFile(path, content, 0o600); err != nil {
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
