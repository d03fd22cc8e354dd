// Package runner runs Terraform or OpenTofu for the tests and the benchmark, through terraform-exec. The CLI gets
// nothing of the user's: its credentials are fake, its endpoint is on this machine, and its providers come from a Home.
package runner

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// Options says what to run, and where.
type Options struct {
	// Program is the path of terraform or tofu.
	Program string
	// Dir is the working directory, which must exist.
	Dir string
	// Endpoint is the loopback URL that takes every AWS call.
	Endpoint string
	// Env holds further variables. They cannot replace those that seal the CLI.
	Env map[string]string
}

// CLI is a program in a working directory. It runs one command at a time, and the end of a command's context is Ctrl-C.
type CLI struct {
	*tfexec.Terraform
	env map[string]string
}

// Open prepares a CLI that uses this home's providers.
func (h Home) Open(options Options) (*CLI, error) {
	if !isLoopback(options.Endpoint) {
		return nil, fmt.Errorf("the endpoint %q is not a URL with a loopback address", options.Endpoint)
	}
	env := map[string]string{
		"PATH":   os.Getenv("PATH"),
		"TMPDIR": os.TempDir(),
	}
	maps.Copy(env, options.Env)
	maps.Copy(env, FakeAccount(options.Endpoint))
	maps.Copy(env, OnlyLoopback(options.Endpoint))
	maps.Copy(env, h.environment())

	terraform, err := tfexec.NewTerraform(options.Dir, options.Program)
	if err != nil {
		return nil, err
	}
	return &CLI{terraform, env}, terraform.SetEnv(env)
}

// Capture returns what a command of terraform-exec prints. What it prints as an error is in the error.
func (c *CLI) Capture(command func() error) (string, error) {
	var output strings.Builder
	c.SetStdout(&output)
	defer c.SetStdout(nil)
	err := command()
	return output.String(), err
}

// Command is for what terraform-exec does not offer: commands such as `state replace-provider` and `apply -invoke`,
// and the process itself, to measure or to kill.
func (c *CLI) Command(ctx context.Context, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, c.ExecPath(), arguments...)
	command.Dir = c.WorkingDir()
	command.Env = append(Environ(c.env), "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color")
	// A killed CLI would leave its providers running.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	return command
}
