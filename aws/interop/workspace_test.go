//go:build interop

package interop

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

// The two providers, by source address.
const (
	theirs = "registry.terraform.io/hashicorp/aws"
	ours   = "terraform.local/local/elasticache"
)

const ourProgram = "terraform-provider-elasticache"

// TestMain lets the test program stand in for the provider's, which saves a second link and turns on strict mode.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != ourProgram {
		os.Exit(m.Run())
	}
	err := tf5server.Serve(ours, func() tfprotov5.ProviderServer { return aws.NewServer(aws.Options{Version: "test", Strict: true}) })
	if err != nil {
		log.New(os.Stderr, "", 0).Fatal(err)
	}
}

// needRelease skips a test unless INTEROP_VERSIONS is empty or lists the release.
func needRelease(t *testing.T, r release) {
	t.Helper()
	acctest.NeedSimulator(t)
	chosen := strings.Fields(strings.ReplaceAll(os.Getenv("INTEROP_VERSIONS"), ",", " "))
	for _, version := range chosen {
		if !slices.Contains(releases, release(version)) {
			t.Fatalf("INTEROP_VERSIONS holds %q, which is not one of %v", version, releases)
		}
	}
	if len(chosen) > 0 && !slices.Contains(chosen, string(r)) {
		t.Skipf("INTEROP_VERSIONS leaves out %s", r)
	}
}

// A server is a simulator on loopback.
type server struct {
	*simulator.Simulator
	url string
}

func newServer(t *testing.T) server {
	sim := simulator.New(simulator.Options{Transition: 200 * time.Millisecond})
	listener := httptest.NewServer(sim)
	t.Cleanup(listener.Close)
	return server{sim, listener.URL}
}

// command prepares a program whose every request goes to the server, which also refuses it as a proxy.
func (s server) command(t *testing.T, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "TF_") })
	command.Env = append(command.Env, "AWS_ENDPOINT_URL="+s.url, "HTTPS_PROXY="+s.url, "HTTP_PROXY="+s.url, "NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1")
	return command
}

// writes returns the calls that changed something, or tried to.
func (s server) writes() []simulator.Call {
	return slices.DeleteFunc(slices.Clone(s.Calls()), func(call simulator.Call) bool { return !call.Write })
}

func (s server) wantNothingLeft(t *testing.T) {
	t.Helper()
	s.Settle()
	for _, region := range []string{"us-east-1", "us-west-2", "eu-west-1"} {
		for _, object := range s.Region(region).Objects() {
			if !strings.HasPrefix(object, "reserved-instance:") {
				t.Errorf("%s is left in %s", object, region)
			}
		}
	}
}

// A workspace is a working directory of the real Terraform, with a simulator of its own. The local name aws stands
// for one provider at a time.
type workspace struct {
	server
	t        *testing.T
	dir      string
	release  release
	provider string
	// updated is the variable of that name.
	updated bool
}

func newWorkspace(t *testing.T, r release, provider, config string) *workspace {
	t.Helper()
	w := &workspace{server: newServer(t), t: t, dir: t.TempDir(), release: r}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// With dev_overrides Terraform neither copies nor hashes a program, and hashicorp/aws has a gigabyte.
	err = errors.Join(
		os.Symlink(self, filepath.Join(w.dir, ourProgram)),
		os.Symlink(acctest.Program(t, "terraform-provider-aws-"+string(r)), filepath.Join(w.dir, "terraform-provider-aws")))
	if err != nil {
		t.Fatal(err)
	}
	w.write("cli.tfrc", fmt.Sprintf("provider_installation {\n  dev_overrides {\n    %q = %q\n    %q = %[2]q\n  }\n}\n", ours, w.dir, theirs))
	w.write("main.tf", config)
	w.use(provider)
	return w
}

func (w *workspace) write(name, content string) {
	w.t.Helper()
	writeFile(w.t, filepath.Join(w.dir, name), []byte(content))
}

// use hands the configuration and the state to a provider.
func (w *workspace) use(provider string) {
	w.t.Helper()
	settings := "endpoints {\n"
	for _, service := range []string{"cloudwatchlogs", "ec2", "elasticache", "iam", "sts"} {
		settings += fmt.Sprintf("%s = %q\n", service, w.url)
	}
	requirement := fmt.Sprintf("terraform {\n  required_providers {\n    aws = { source = %q }\n  }\n}\n", provider)
	w.write("providers.tf", requirement+providerBlocks(settings+"}"))
	if w.provider != "" {
		w.run("state", "replace-provider", "-auto-approve", w.provider, provider)
	}
	w.provider = provider
}

func (w *workspace) try(args ...string) (string, error) {
	w.t.Helper()
	command := w.command(w.t, acctest.Program(w.t, "terraform"), args...)
	command.Dir = w.dir
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(w.dir, "cli.tfrc"), "TF_INPUT=0",
		"GOGC=400", // the schemas of hashicorp/aws keep the collector busy
		fmt.Sprint("TF_VAR_updated=", w.updated))
	started := time.Now()
	output, err := outputOf(command)
	w.t.Logf("%s: terraform %s took %s", w.name(), args[0], time.Since(started).Round(time.Second))
	return output, err
}

func outputOf(command *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(command.Args[1:], " "), err, cmp.Or(stderr.String(), string(output)))
	}
	return string(output), err
}

func (w *workspace) name() string {
	if w.provider == ours {
		return "this provider"
	}
	return "hashicorp/aws " + string(w.release)
}

func (w *workspace) run(args ...string) string {
	w.t.Helper()
	output, err := w.try(args...)
	if err != nil {
		w.t.Fatalf("%s: %v", w.name(), err)
	}
	return output
}

// apply runs everything at once, since hashicorp/aws sleeps in each operation.
func (w *workspace) apply(flags ...string) {
	w.t.Helper()
	w.run(append([]string{"apply", "-no-color", "-auto-approve", "-parallelism=50"}, flags...)...)
}

// wantNoChanges checks that a plan is empty and writes nothing.
func (w *workspace) wantNoChanges(when string) {
	w.t.Helper()
	w.ResetCalls()
	if _, err := w.try("plan", "-no-color", "-parallelism=50", "-detailed-exitcode", "-compact-warnings"); err != nil {
		w.t.Errorf("%s, %s: %v", when, w.name(), err)
	}
	if writes := w.writes(); len(writes) > 0 {
		w.t.Errorf("%s, %s wrote %v", when, w.name(), writes)
	}
}

func (w *workspace) statePath() string { return filepath.Join(w.dir, "terraform.tfstate") }
