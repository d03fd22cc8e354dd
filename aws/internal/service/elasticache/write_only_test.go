package elasticache_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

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
	acctest.NeedCLI(t)
	const secret = "Kx7hushhushQ2"
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			sim := simulator.New(simulator.Options{})
			w := acctest.NewWorkdir(t, program, sim, acctest.BuiltProvider(t))
			w.Write("main.tf", writeOnlyStack)
			w.Init()
			w.Check(w.CLI.SetLogPath("trace.log"))
			// The CLI logs its arguments, so the secret goes in a file, outside the folder that is searched.
			variables := func(generation int) *tfexec.VarFileOption {
				w.Write("../secret.tfvars", fmt.Sprintf("secret = %q\ngeneration = %d\n", secret, generation))
				return tfexec.VarFile("../secret.tfvars")
			}

			var seen []byte // all output, and every file after every command
			see := func(output string) { seen = slices.Concat(seen, []byte(output), allBytesIn(t, os.DirFS(w.Path(".")))) }
			for generation := 1; generation <= 2; generation++ {
				see(w.Plan(variables(generation), tfexec.Out("saved.zip")))
				see(w.Apply(variables(generation), tfexec.DirOrPlan("saved.zip")))
			}
			sim.Inject(simulator.Fault{Action: "ModifyUser", Message: secret + "-first-3 is refused"})
			sim.Inject(simulator.Fault{Action: "ModifyReplicationGroup", Message: secret + "-token-3 is refused"})
			output, err := w.TryApply(variables(3))
			if err == nil {
				t.Fatalf("the refused apply succeeded:\n%s", output)
			}
			see(output + err.Error())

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
	acctest.MustSucceed(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() { // init links to the provider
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
