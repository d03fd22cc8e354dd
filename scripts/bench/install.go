package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"terraform-provider-elasticache/aws/runner"
)

const lockFile = ".terraform.lock.hcl"

// provider is one of the two that are compared.
type provider struct {
	source, version string
	// folder is where init ran. Every working directory shares its data and copies its lock file.
	folder string
	bytes  int64
	// beside is set for this provider in a stack that also loads that one.
	beside *provider
}

func (p *provider) String() string {
	_, name, _ := strings.Cut(p.source, "/")
	return name + " " + p.version
}

func (p *provider) header() string {
	const block = "terraform {\n  required_providers {\n%s  }\n}\n"
	entry := func(name string, p *provider) string {
		return fmt.Sprintf("    %s = { source = %q, version = %q }\n", name, p.source, p.version)
	}
	if p.beside == nil {
		return fmt.Sprintf(block, entry("aws", p))
	}
	return fmt.Sprintf(block, entry("aws", p.beside)+entry("elasticache", p)) + "data \"aws_partition\" \"other\" {}\n"
}

// claim gives the resources of a configuration to the provider, as adopt does.
func (p *provider) claim(config string) string {
	if p.beside == nil {
		return config
	}
	return strings.ReplaceAll(config, "\n count =", "\n provider = elasticache\n count =")
}

// install puts the providers in one home, and runs init for each.
func install(ctx context.Context, scratch, cli string, withTheirs bool) (b *bench, err error) {
	const built = "bin/terraform-provider-elasticache"
	version, err := output(exec.CommandContext(ctx, built, "-version"))
	if err != nil {
		return nil, err
	}
	b = newBench(scratch, version[strings.LastIndex(version, " ")+1:])
	if b.cli, err = tool(ctx, cli); err != nil {
		return nil, err
	}
	binaries := map[*provider]string{b.ours: built}
	if withTheirs {
		if binaries[b.theirs], err = tool(ctx, "terraform-provider-aws-"+b.theirs.version); err != nil {
			return nil, err
		}
	}
	var offered []runner.Provider
	for p, binary := range binaries {
		fmt.Fprintln(os.Stderr, "Installing", p)
		stripped := filepath.Join(scratch, path.Base(p.source))
		if p.bytes, err = strip(ctx, binary, stripped); err != nil {
			return nil, err
		}
		offered = append(offered, runner.Provider{Source: p.source, Binary: stripped, Version: p.version})
	}
	if b.home, err = runner.NewHome(filepath.Join(scratch, "home"), offered...); err != nil {
		return nil, err
	}
	for p := range binaries {
		if err := b.initialise(ctx, p); err != nil {
			return nil, err
		}
	}
	if withTheirs {
		err = b.initialise(ctx, b.both)
	}
	return b, err
}

// strip returns the size of a copy without symbols. Every command checksums the binary, so symbols that a release
// does not carry would count against it.
func strip(ctx context.Context, binary, stripped string) (int64, error) {
	if _, err := output(exec.CommandContext(ctx, "strip", "-o", stripped, binary)); err != nil {
		return 0, err
	}
	info, err := os.Stat(stripped)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (b *bench) initialise(ctx context.Context, p *provider) (err error) {
	if p.folder, err = b.newFolder(map[string]string{"main.tf": p.header()}); err != nil {
		return err
	}
	cli, err := b.open(p, p.folder, runner.Nowhere)
	if err != nil {
		return err
	}
	return cli.Init(ctx)
}

func (b *bench) open(p *provider, folder, endpoint string) (*runner.CLI, error) {
	return b.home.Open(runner.Options{
		Program:  b.cli,
		Dir:      folder,
		Endpoint: endpoint,
		Env:      map[string]string{"TF_DATA_DIR": filepath.Join(p.folder, ".terraform")},
	})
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
