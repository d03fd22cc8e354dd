package adopt

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// tree is a set of files, by slash-separated path.
type tree map[string]string

type failer interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) writeTo(t failer, dir string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

func snapshot(t failer, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		files[filepath.ToSlash(path[len(dir)+1:])] = string(content)
		return err
	}))
	return files
}

func wantTree(t failer, dir string, want tree) {
	t.Helper()
	if diff := cmp.Diff(want, snapshot(t, dir)); diff != "" {
		t.Fatalf("files differ (-want +got):\n%s", diff)
	}
}

func schemaBlock(attributes ...string) *tfprotov5.SchemaBlock {
	block := &tfprotov5.SchemaBlock{}
	for _, name := range attributes {
		block.Attributes = append(block.Attributes, &tfprotov5.SchemaAttribute{Name: name})
	}
	return block
}

func smallSchema() *tfprotov5.GetProviderSchemaResponse {
	provider := schemaBlock("region", "profile", "secret_key", "allowed_account_ids", "max_retries")
	provider.BlockTypes = []*tfprotov5.SchemaNestedBlock{
		{TypeName: "assume_role", Block: schemaBlock("role_arn", "policy")},
		{TypeName: "default_tags", Block: schemaBlock("tags")},
	}
	types := map[string]*tfprotov5.Schema{"aws_elasticache_cluster": {}, "aws_vpc": {}}
	return &tfprotov5.GetProviderSchemaResponse{
		Provider:          &tfprotov5.Schema{Block: provider},
		ProviderMeta:      &tfprotov5.Schema{Block: schemaBlock("user_agent")},
		ResourceSchemas:   types,
		DataSourceSchemas: types,
	}
}

// run runs the command, and gives all its output.
func run(t failer, wantCode int, args ...string) string {
	t.Helper()
	var output bytes.Buffer
	if code := Run(smallSchema(), args, &output, &output); code != wantCode {
		t.Fatalf("adopt %v exited with %d, want %d:\n%s", args, code, wantCode, &output)
	}
	return output.String()
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, rerunHint, "")), " ")
}

// wantText checks that text holds each fragment, whatever the layout. One that starts with ! must be absent.
func wantText(t failer, text string, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		bare, absent := strings.CutPrefix(fragment, "!")
		if strings.Contains(oneLine(text), oneLine(bare)) == absent {
			t.Fatalf("want %s in:\n%s", fragment, text)
		}
	}
}

const (
	cache      = "resource \"aws_elasticache_cluster\" \"c\" {}\n"
	bucket     = "resource \"aws_s3_bucket\" \"b\" {}\n"
	east       = "provider \"aws\" {\n  region = \"us-east-1\"\n}\n"
	west       = "provider \"aws\" {\n  alias = \"west\"\n  region = \"us-west-2\"\n}\n"
	callsChild = "module \"m\" {\n  source = \"./m\"\n}\n"
	tofuLock   = "# This file is maintained automatically by \"tofu init\".\n"

	switchedCache = `resource "aws_elasticache_cluster" "c" { provider = elasticache }`
)

func requiring(entries string) string {
	return "terraform {\n  required_providers {\n" + entries + "\n  }\n}\n"
}

func TestMain(m *testing.M) {
	os.Unsetenv("TF_DATA_DIR")
	os.Exit(m.Run())
}
