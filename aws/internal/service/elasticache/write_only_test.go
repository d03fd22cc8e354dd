package elasticache_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const writeOnlyStack = `
terraform {
  required_providers {
    aws = { source = "terraform.local/local/elasticache" }
  }
}

variable "secret" {
  type      = string
  ephemeral = true
}

variable "generation" { type = number }

resource "aws_elasticache_user" "app" {
  user_id              = "app"
  user_name            = "app"
  engine               = "valkey"
  access_string        = "on ~* +@all"
  passwords_wo         = "${var.secret}-first-${var.generation}"
  second_password_wo   = "${var.secret}-second-${var.generation}"
  passwords_wo_version = var.generation
}

resource "aws_elasticache_replication_group" "app" {
  replication_group_id       = "app"
  description                = "app"
  node_type                  = "cache.t4g.small"
  subnet_group_name          = "default"
  transit_encryption_enabled = true
  apply_immediately          = true
  auth_token_wo              = "${var.secret}-token-${var.generation}"
  auth_token_wo_version      = var.generation
}
`

// The provider runs as a program of its own here, so that its log reaches the CLI's as it does for a user.
func TestCLIWriteOnlySecretsAreInNoStatePlanOrLog(t *testing.T) {
	needCLI(t)
	const secret = "Kx7hushhushQ2"
	plugins := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", filepath.Join(plugins, "terraform-provider-elasticache"), acctest.Root()).CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", err, output)
	}
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			dir, sim := t.TempDir(), simulator.New(simulator.Options{})
			server := httptest.NewServer(sim)
			defer server.Close()
			mustSucceed(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(writeOnlyStack), 0o600))
			mustSucceed(t, os.WriteFile(filepath.Join(dir, "cli.tfrc"), fmt.Appendf(nil, "provider_installation {\ndev_overrides { %q = %q }\n}\n", providerSource, plugins), 0o600))

			var seen []byte // all output, and every file after every command
			run := func(generation int, succeeds bool, arguments ...string) {
				t.Helper()
				command := exec.CommandContext(t.Context(), acctest.Program(t, program), arguments...)
				command.Dir, command.Env = dir, append(os.Environ(), "TF_CLI_CONFIG_FILE=cli.tfrc", "AWS_ENDPOINT_URL="+server.URL, "TF_INPUT=0",
					"TF_LOG=TRACE", "TF_LOG_PATH=trace.log", "TF_VAR_secret="+secret, fmt.Sprint("TF_VAR_generation=", generation))
				output, err := command.CombinedOutput()
				if (err == nil) != succeeds {
					t.Fatalf("%v: %v\n%s", arguments, err, output)
				}
				seen = slices.Concat(seen, output, allBytesIn(t, os.DirFS(dir)))
			}
			for generation := 1; generation <= 2; generation++ {
				run(generation, true, "plan", "-out=saved.zip")
				run(generation, true, "apply", "saved.zip")
			}
			sim.Inject(simulator.Fault{Action: "ModifyUser", Message: secret + "-first-3 is refused"})
			sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Message: secret + "-token-3 is refused"})
			run(3, false, "apply", "-auto-approve")

			for kind, want := range map[string]string{"user": secret + "-second-2", "replicationgroup": secret + "-token-2"} {
				if hidden, _ := sim.Region(acctest.Region).Inspect(kind, "app"); !slices.Contains(hidden.Secrets, want) {
					t.Errorf("the %s did not get its secret", kind)
				}
			}
			for _, sign := range []string{"Passwords.member.2=***", "AuthToken=***", `"passwords_wo":`, "is refused"} {
				if !bytes.Contains(seen, []byte(sign)) {
					t.Errorf("%q is missing, so the search covers too little", sign)
				}
			}
			if i := bytes.Index(seen, []byte(secret)); i >= 0 {
				t.Errorf("the secret leaks after: %s", seen[max(0, i-300):i])
			}
		})
	}
}

// allBytesIn joins the files of a folder, with archives unpacked.
func allBytesIn(t *testing.T, folder fs.FS) (all []byte) {
	t.Helper()
	mustSucceed(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, path)
		if err == nil && filepath.Ext(path) == ".zip" {
			var archive *zip.Reader
			if archive, err = zip.NewReader(bytes.NewReader(content), int64(len(content))); err == nil {
				content = allBytesIn(t, archive)
			}
		}
		all = append(all, content...)
		return err
	}))
	return all
}
