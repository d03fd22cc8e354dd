package acctest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/runner"
)

// Workdir is a working directory of a real CLI, for what terraform-plugin-testing has no step for. A method whose
// name starts with Try returns the error; the others fail the test on one. Commands return what they printed.
type Workdir struct {
	T   *testing.T
	CLI *runner.CLI
	// Endpoint is the simulator's URL.
	Endpoint string

	home runner.Home
}

// NeedCLI starts a parallel test that runs a CLI on the simulator.
func NeedCLI(t *testing.T) {
	t.Helper()
	NeedSimulator(t)
	skipIfShort(t)
	t.Parallel()
}

// NewWorkdir makes an empty one for "terraform" or "tofu", and serves the simulator to it. Its parent folder is the
// test's too.
func NewWorkdir(t *testing.T, program string, sim http.Handler, providers ...runner.Provider) *Workdir {
	t.Helper()
	skipIfShort(t)
	server := httptest.NewServer(sim)
	t.Cleanup(server.Close)
	home, err := runner.NewHome(t.TempDir(), providers...)
	w := &Workdir{T: t, Endpoint: server.URL, home: home}
	w.Check(err)
	return w.open(Program(t, program), filepath.Join(t.TempDir(), "stack"))
}

// NewWorkdirBeside is ready to plan with this provider under the local name elasticache, which both CLIs write into
// the blocks that they generate.
func NewWorkdirBeside(t *testing.T, program string, sim http.Handler) *Workdir {
	t.Helper()
	w := NewWorkdir(t, program, sim, BuiltProvider(t))
	w.Write("provider.tf", `terraform {
		required_providers {
			elasticache = { source = "`+runner.Source+`" }
		}
	}
	provider "elasticache" {}`)
	w.Init()
	return w
}

// In returns another working directory, with the same program, providers and simulator.
func (w *Workdir) In(dir string) *Workdir {
	w.T.Helper()
	return w.open(w.CLI.ExecPath(), w.Path(dir))
}

func (w Workdir) open(program, dir string) *Workdir {
	w.T.Helper()
	w.Check(os.MkdirAll(dir, 0o755))
	var err error
	w.CLI, err = w.home.Open(runner.Options{
		Program:  program,
		Dir:      dir,
		Endpoint: w.Endpoint,
		Env:      map[string]string{"GOGC": "400"}, // large schemas keep the collector busy
	})
	w.Check(err)
	return &w
}

// BuiltProvider is this provider as a program of its own, for init to install.
func BuiltProvider(t *testing.T) runner.Provider {
	t.Helper()
	binary, err := buildProvider()
	if err != nil {
		t.Fatalf("building the provider: %v", err)
	}
	return runner.Provider{Source: runner.Source, Binary: binary, Version: "0.1.0"}
}

// buildProvider puts the program beside the test's own, so that `go test` removes both.
var buildProvider = sync.OnceValues(func() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	binary := filepath.Join(filepath.Dir(self), "provider-under-test")
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, Root()).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return binary, nil
})

// Check fails the test on an error.
func (w *Workdir) Check(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Path returns the absolute path of a file.
func (w *Workdir) Path(name string) string { return filepath.Join(w.CLI.WorkingDir(), name) }

// Write makes or replaces a file, and the folders that it needs.
func (w *Workdir) Write(name, content string) {
	w.T.Helper()
	w.Check(os.MkdirAll(filepath.Dir(w.Path(name)), 0o755))
	w.Check(os.WriteFile(w.Path(name), []byte(content), 0o644))
}

// Read returns a file's content.
func (w *Workdir) Read(name string) string {
	w.T.Helper()
	content, err := os.ReadFile(w.Path(name))
	w.Check(err)
	return string(content)
}

// Init is `terraform init`.
func (w *Workdir) Init() {
	w.T.Helper()
	w.Check(w.CLI.Init(w.T.Context()))
}

// TryPlan is `terraform plan`.
func (w *Workdir) TryPlan(options ...tfexec.PlanOption) (output string, changes bool, err error) {
	output, err = w.CLI.Capture(func() (err error) {
		changes, err = w.CLI.Plan(w.T.Context(), options...)
		return err
	})
	return output, changes, err
}

// Plan is `terraform plan`.
func (w *Workdir) Plan(options ...tfexec.PlanOption) string {
	w.T.Helper()
	output, _, err := w.TryPlan(options...)
	return w.succeeded("plan", output, err)
}

// PlanNothing is a plan that must be empty.
func (w *Workdir) PlanNothing(options ...tfexec.PlanOption) string {
	w.T.Helper()
	output, changes, err := w.TryPlan(options...)
	if changes {
		w.T.Fatalf("the plan is not empty:\n%s", output)
	}
	return w.succeeded("plan", output, err)
}

// TryApply is `terraform apply -auto-approve`.
func (w *Workdir) TryApply(options ...tfexec.ApplyOption) (string, error) {
	return w.CLI.Capture(func() error { return w.CLI.Apply(w.T.Context(), options...) })
}

// Apply is `terraform apply -auto-approve`.
func (w *Workdir) Apply(options ...tfexec.ApplyOption) string {
	w.T.Helper()
	output, err := w.TryApply(options...)
	return w.succeeded("apply", output, err)
}

// TryRun is for a command that terraform-exec lacks. The output includes the errors.
func (w *Workdir) TryRun(arguments ...string) (string, error) {
	output, err := w.CLI.Command(w.T.Context(), arguments...).CombinedOutput()
	return string(output), err
}

// Run is for a command that terraform-exec lacks.
func (w *Workdir) Run(arguments ...string) string {
	w.T.Helper()
	output, err := w.TryRun(arguments...)
	return w.succeeded(arguments[0], output, err)
}

func (w *Workdir) succeeded(command, output string, err error) string {
	w.T.Helper()
	if err != nil {
		w.T.Fatalf("%s: %v\n%s", command, err, output)
	}
	return output
}
