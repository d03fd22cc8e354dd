package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

const lockFile = ".terraform.lock.hcl"

// provider is one of the two that are compared.
type provider struct {
	source, version string
	// folder is where init ran. Every working directory shares its data and copies its lock file.
	folder string
	bytes  int64
}

func (p *provider) String() string {
	_, name, _ := strings.Cut(p.source, "/")
	return name + " " + p.version
}

func (p *provider) header() string {
	return fmt.Sprintf("terraform {\n  required_providers {\n    aws = { source = %q, version = %q }\n  }\n}\n", p.source, p.version)
}

// install puts the providers in one filesystem mirror, and runs init for each.
func install(ctx context.Context, scratch, cli string, withTheirs bool) (*bench, error) {
	b := newBench(scratch)
	var err error
	if b.cli, err = tool(ctx, cli); err != nil {
		return nil, err
	}
	config := fmt.Sprintf("provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", filepath.Join(scratch, "mirror"))
	if err := os.WriteFile(filepath.Join(scratch, "cli.tfrc"), []byte(config), 0o600); err != nil {
		return nil, err
	}
	if err := b.installProvider(ctx, b.ours, "bin/terraform-provider-elasticache"); err != nil || !withTheirs {
		return b, err
	}
	binary, err := tool(ctx, "terraform-provider-aws-"+b.theirs.version)
	if err != nil {
		return nil, err
	}
	return b, b.installProvider(ctx, b.theirs, binary)
}

func (b *bench) installProvider(ctx context.Context, p *provider, binary string) error {
	fmt.Fprintln(os.Stderr, "Installing", p)
	platform := filepath.Join(b.scratch, "mirror", p.source, p.version, runtime.GOOS+"_"+runtime.GOARCH)
	installed := filepath.Join(platform, "terraform-provider-"+path.Base(p.source)+"_v"+p.version)
	if err := os.MkdirAll(platform, 0o700); err != nil {
		return err
	}
	// Every command checksums the binary, so symbols that a release does not carry would count against it.
	if _, err := output(exec.CommandContext(ctx, "strip", "-o", installed, binary)); err != nil {
		return err
	}
	info, err := os.Stat(installed)
	if err != nil {
		return err
	}
	p.bytes = info.Size()
	if p.folder, err = b.newFolder(map[string]string{"main.tf": p.header()}); err != nil {
		return err
	}
	_, err = measure(b.command(ctx, p, p.folder, "http://127.0.0.1:0", "init"))
	return err
}

// command prepares the CLI with none of the user's environment, so that it sees no account but the simulator's.
func (b *bench) command(ctx context.Context, p *provider, folder, endpoint string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.cli, append(arguments, "-no-color")...)
	cmd.Dir = folder
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // a killed CLI would leave its provider running
	cmd.Env = []string{
		"HOME=" + b.scratch, "PATH=" + os.Getenv("PATH"), "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0",
		"TF_CLI_CONFIG_FILE=" + filepath.Join(b.scratch, "cli.tfrc"), "TF_DATA_DIR=" + filepath.Join(p.folder, ".terraform"),
		"AWS_ACCESS_KEY_ID=simulated", "AWS_SECRET_ACCESS_KEY=simulated", "AWS_REGION=" + region,
		"AWS_EC2_METADATA_DISABLED=true", "AWS_ENDPOINT_URL=" + endpoint,
	}
	return cmd
}

func (b *bench) newFolder(files map[string]string) (string, error) {
	folder, err := os.MkdirTemp(b.scratch, "stack-")
	for name, text := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)
		}
	}
	return folder, err
}

func tool(ctx context.Context, name string) (string, error) {
	return output(exec.CommandContext(ctx, "scripts/tool", name))
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out)), nil
}
