//go:build interop

package interop

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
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

// A server is a simulator for real programs to call.
type server struct{ *simulator.Simulator }

func newServer() server {
	return server{simulator.New(simulator.Options{Transition: 200 * time.Millisecond})}
}

// settleEachWrite ends each change at once, so that what a program sends and sees does not depend on the machine's load.
func (s server) settleEachWrite() {
	s.SetHook(func(_ simulator.Call, proceed func() simulator.Call) {
		if proceed().Write {
			s.Settle()
		}
	})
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
	*acctest.Workdir
	tape     *tape
	release  release
	provider string
}

func newWorkspace(t *testing.T, r release, provider, config string) *workspace {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	w := &workspace{server: newServer(), release: r}
	w.tape = &tape{sim: w.Simulator}
	// As overrides they are never hashed, and hashicorp/aws has a gigabyte.
	w.Workdir = acctest.NewWorkdir(t, "terraform", w.tape,
		runner.Provider{Source: ours, Binary: self},
		runner.Provider{Source: theirs, Binary: acctest.Program(t, "terraform-provider-aws-"+string(r))})
	w.Write("main.tf", config)
	w.use(provider)
	return w
}

// setUpdated sets the variable "updated", which each configuration has.
func (w *workspace) setUpdated() { w.Write("terraform.tfvars", "updated = true\n") }

// use hands the configuration and the state to a provider.
func (w *workspace) use(provider string) {
	w.T.Helper()
	settings := "endpoints {\n"
	for _, service := range []string{"cloudwatchlogs", "ec2", "elasticache", "iam", "kms", "sts"} {
		settings += fmt.Sprintf("%s = %q\n", service, w.Endpoint)
	}
	w.Write("providers.tf", requirement(provider)+providerBlocks(settings+"}"))
	if w.provider != "" {
		w.Run("state", "replace-provider", "-auto-approve", w.provider, provider)
	}
	w.provider = provider
}

func (w *workspace) name() string {
	if w.provider == ours {
		return "this provider"
	}
	return "hashicorp/aws " + string(w.release)
}

// allAtOnce lets hashicorp/aws do all its sleeping at one time.
var allAtOnce = tfexec.Parallelism(50)

func (w *workspace) apply(options ...tfexec.ApplyOption) {
	w.T.Helper()
	if output, err := w.TryApply(append(options, allAtOnce)...); err != nil {
		w.T.Fatalf("%s: %v\n%s", w.name(), err, output)
	}
}

// wantNoChanges checks that a plan is empty and writes nothing.
func (w *workspace) wantNoChanges(when string) {
	w.T.Helper()
	w.ResetCalls()
	if output, changes, err := w.TryPlan(allAtOnce); changes || err != nil {
		w.T.Errorf("%s, the plan of %s is not empty: %v\n%s", when, w.name(), err, output)
	}
	if writes := w.writes(); len(writes) > 0 {
		w.T.Errorf("%s, %s wrote %v", when, w.name(), writes)
	}
}

func (w *workspace) statePath() string { return w.Path("terraform.tfstate") }
