package adopt_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/adopt"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	ours      = runner.Source
	hashicorp = "hashicorp/aws"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// liveStack is a root module that a real CLI runs against a simulator of its own.
type liveStack struct {
	*acctest.Workdir
	sim *simulator.Simulator
	// env holds further variables for shell.
	env []string
}

// onBothCLIs runs a test on Terraform and on OpenTofu, with this provider and a hashicorp/aws on offer to init.
func onBothCLIs(t *testing.T, awsBinary string, test func(*testing.T, *liveStack)) {
	providers := []runner.Provider{acctest.BuiltProvider(t)}
	for _, registry := range []string{"registry.terraform.io/", "registry.opentofu.org/"} {
		providers = append(providers, runner.Provider{Source: registry + hashicorp, Binary: awsBinary, Version: "6.46.0"})
	}
	for _, program := range []string{"terraform", "tofu"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			sim := simulator.New(simulator.Options{Transition: 50 * time.Millisecond})
			test(t, &liveStack{Workdir: acctest.NewWorkdir(t, program, sim, providers...), sim: sim})
		})
	}
}

func (s *liveStack) edit(name, from, to string) {
	s.T.Helper()
	s.Write(name, strings.Replace(s.Read(name), from, to, 1))
}

// useSample lays out testdata/stack. Its third-party module is an archive, so that init installs copies.
func (s *liveStack) useSample() {
	s.T.Helper()
	s.Check(os.CopyFS(s.Path("."), os.DirFS("testdata/stack")))
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	s.Check(errors.Join(writer.AddFS(os.DirFS("testdata/package")), writer.Close()))
	s.Write("../package.zip", archive.String())
	for _, caller := range []string{"main.tf", "modules/service/main.tf"} {
		s.edit(caller, "PACKAGE", s.Path("../package.zip"))
	}
}

func wantGuardToStop(w *acctest.Workdir, message string) {
	w.T.Helper()
	output, _, err := w.TryPlan()
	if err == nil || !strings.Contains(strings.Join(strings.Fields(err.Error()), " "), stoppedWith(message)) {
		w.T.Fatalf("the plan did not fail with %q: %v\n%s", message, err, output)
	}
}

func (s *liveStack) adopt(args ...string) string {
	s.T.Helper()
	schema, err := aws.NewServer(aws.Options{}).GetProviderSchema(s.T.Context(), &tfprotov5.GetProviderSchemaRequest{})
	s.Check(err)
	var output bytes.Buffer
	if code := adopt.Run(schema, append(args, s.Path(".")), &output, &output); code != 0 {
		s.T.Fatalf("adopt %v exited with %d:\n%s", args, code, &output)
	}
	return output.String()
}

// switchOver follows adopt's advice. The plan must be empty, and nothing may be written to AWS.
func (s *liveStack) switchOver(args ...string) {
	s.T.Helper()
	before := len(s.sim.Calls())
	s.adopt(args...)
	s.Init()
	s.PlanNothing(tfexec.Out("saved"))
	s.Apply(tfexec.DirOrPlan("saved"))
	for _, call := range s.sim.Calls()[before:] {
		if call.Write {
			s.T.Errorf("adopt %v led to %s", args, call.Action)
		}
	}
}
