package elasticache_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	provider "terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const providerSource = "terraform.local/local/elasticache"

// workdir runs the commands that terraform-plugin-testing has no step for.
type workdir struct {
	t                       *testing.T
	program, dir, providers string
}

// newWorkdir serves the provider in process, in front of a simulator. Its local
// name is elasticache, which both CLIs write into the blocks that they generate.
func newWorkdir(t *testing.T, program string, sim *simulator.Simulator) *workdir {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	served, closed := make(chan *plugin.ReattachConfig), make(chan struct{})
	go func() {
		err := tf5server.Serve(providerSource, func() tfprotov5.ProviderServer {
			return provider.NewServer(provider.Options{Version: "test", Transport: sim.Transport(), Strict: true})
		}, tf5server.WithDebug(ctx, served, closed), tf5server.WithGoPluginLogger(hclog.NewNullLogger()), tf5server.WithLoggingSink(t), tf5server.WithoutLogStderrOverride())
		if err != nil {
			t.Error(err)
		}
	}()
	server := <-served
	t.Cleanup(func() { stop(); <-closed })
	providers, err := json.Marshal(map[string]any{providerSource: map[string]any{
		"Protocol": server.Protocol, "ProtocolVersion": server.ProtocolVersion, "Pid": server.Pid, "Test": true,
		"Addr": map[string]string{"Network": server.Addr.Network(), "String": server.Addr.String()},
	}})
	mustSucceed(t, err)
	w := &workdir{t: t, program: acctest.Program(t, program), dir: t.TempDir(), providers: string(providers)}
	w.write("provider.tf", "terraform {\nrequired_providers {\nelasticache = { source = \""+providerSource+"\" }\n}\n}\nprovider \"elasticache\" {}\n")
	return w
}

// needCLI starts a parallel test that runs a CLI on the simulator.
func needCLI(t *testing.T) {
	t.Helper()
	acctest.NeedSimulator(t)
	if testing.Short() {
		t.Skip("-short leaves out the tests that run a CLI")
	}
	t.Parallel()
}

func (w *workdir) write(name, text string) {
	w.t.Helper()
	mustSucceed(w.t, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
}

func (w *workdir) read(name string) string {
	w.t.Helper()
	text, err := os.ReadFile(filepath.Join(w.dir, name))
	mustSucceed(w.t, err)
	return string(text)
}

func (w *workdir) try(subcommand string, arguments ...string) (string, error) {
	command := exec.CommandContext(w.t.Context(), w.program, slices.Concat([]string{subcommand, "-no-color"}, arguments)...)
	command.Dir, command.Env = w.dir, append(os.Environ(), "TF_REATTACH_PROVIDERS="+w.providers, "TF_INPUT=0")
	output, err := command.CombinedOutput()
	return string(output), err
}

func (w *workdir) run(subcommand string, arguments ...string) string {
	w.t.Helper()
	output, err := w.try(subcommand, arguments...)
	if err != nil {
		w.t.Fatalf("%s %v: %v\n%s", subcommand, arguments, err, output)
	}
	return output
}
