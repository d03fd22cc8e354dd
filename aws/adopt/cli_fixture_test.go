package adopt_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/adopt"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	ours      = "terraform.local/local/elasticache"
	hashicorp = "hashicorp/aws"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func buildProvider(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "terraform-provider-elasticache")
	if output, err := exec.Command("go", "build", "-o", binary, acctest.Root()).CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", err, output)
	}
	return binary
}

// liveStack is a root module that a real CLI runs against a simulator of its own.
type liveStack struct {
	t       *testing.T
	dir     string
	program string
	env     []string
	sim     *simulator.Simulator
}

// onBothCLIs runs a test on Terraform and on OpenTofu, with the two binaries on offer to init.
func onBothCLIs(t *testing.T, ourBinary, awsBinary string, test func(*testing.T, *liveStack)) {
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			scratch := t.TempDir()
			for address, binary := range map[string]string{
				ours + "/0.1.0": ourBinary,
				"registry.terraform.io/" + hashicorp + "/6.46.0": awsBinary,
				"registry.opentofu.org/" + hashicorp + "/6.46.0": awsBinary,
			} {
				folder := filepath.Join(scratch, "mirror", address, runtime.GOOS+"_"+runtime.GOARCH)
				check(t, os.MkdirAll(folder, 0o755))
				check(t, os.Symlink(binary, filepath.Join(folder, "terraform-provider-"+strings.Split(address, "/")[2])))
			}
			settings := filepath.Join(scratch, "cli.tfrc")
			check(t, os.WriteFile(settings, fmt.Appendf(nil, "provider_installation {\nfilesystem_mirror { path = %q }\n}\n", scratch+"/mirror"), 0o644))

			sim := simulator.New(simulator.Options{Transition: 50 * time.Millisecond})
			server := httptest.NewServer(sim)
			t.Cleanup(server.Close)
			env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_") })
			test(t, &liveStack{
				t: t, dir: filepath.Join(scratch, "stack"), program: acctest.Program(t, program), sim: sim,
				env: append(env, "TF_CLI_CONFIG_FILE="+settings, "TF_INPUT=0", "TF_CLI_ARGS=-no-color", "AWS_ENDPOINT_URL="+server.URL),
			})
		})
	}
}

func (s *liveStack) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	check(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(s.t, os.WriteFile(path, []byte(content), 0o644))
}

func (s *liveStack) read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	check(s.t, err)
	return string(content)
}

func (s *liveStack) edit(name, from, to string) {
	s.t.Helper()
	s.write(name, strings.Replace(s.read(name), from, to, 1))
}

// useSample lays out testdata/stack. Its third-party module is an archive, so that init installs copies.
func (s *liveStack) useSample() {
	s.t.Helper()
	check(s.t, os.CopyFS(s.dir, os.DirFS("testdata/stack")))
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	check(s.t, errors.Join(writer.AddFS(os.DirFS("testdata/package")), writer.Close()))
	s.write("../package.zip", archive.String())
	for _, caller := range []string{"main.tf", "modules/service/main.tf"} {
		s.edit(caller, "PACKAGE", filepath.Join(s.dir, "../package.zip"))
	}
}

func (s *liveStack) try(args ...string) (string, error) {
	command := exec.Command(s.program, args...)
	command.Dir, command.Env = s.dir, s.env
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s *liveStack) run(args ...string) string {
	s.t.Helper()
	output, err := s.try(args...)
	if err != nil {
		s.t.Fatalf("%v: %s\n%s", args, err, output)
	}
	return output
}

func (s *liveStack) wantFailure(message string, args ...string) {
	s.t.Helper()
	output, err := s.try(args...)
	// The CLI quotes the guard's source, so only the message in the diagnosis counts.
	if err == nil || !strings.Contains(strings.Join(strings.Fields(output), " "), `cannot convert "`+message) {
		s.t.Fatalf("%v did not fail with %q:\n%s", args, message, output)
	}
}

func (s *liveStack) adopt(args ...string) string {
	s.t.Helper()
	schema, err := aws.NewServer(aws.Options{}).GetProviderSchema(s.t.Context(), &tfprotov5.GetProviderSchemaRequest{})
	check(s.t, err)
	var output bytes.Buffer
	if code := adopt.Run(schema, append(args, s.dir), &output, &output); code != 0 {
		s.t.Fatalf("adopt %v exited with %d:\n%s", args, code, &output)
	}
	return output.String()
}

// switchOver follows adopt's advice. The plan must be empty, and nothing may be written to AWS.
func (s *liveStack) switchOver(args ...string) {
	s.t.Helper()
	before := len(s.sim.Calls())
	s.adopt(args...)
	s.run("init")
	s.run("plan", "-detailed-exitcode", "-out=saved")
	s.run("apply", "saved")
	for _, call := range s.sim.Calls()[before:] {
		if call.Write {
			s.t.Errorf("adopt %v led to %s", args, call.Action)
		}
	}
}
