// Package adopt is the `adopt` command. It moves a stack from hashicorp/aws to this provider by
// writing generated files beside the user's own, which it never changes.
//
// The work runs in one direction: read the stack (stack.go, module.go), decide what switches
// (plan.go), render the files (generate.go, guard.go), then compare and write them (files.go).
package adopt

import (
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2

	command = "terraform-provider-elasticache adopt"
)

type options struct {
	dir   string
	cli   cli
	all   bool
	check bool
	undo  bool
}

// Run carries out `adopt ARGS` for a provider with the given schema, and returns the exit code.
func Run(schema *tfprotov5.GetProviderSchemaResponse, args []string, stdout, stderr io.Writer) int {
	opts, err := parseArguments(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(stdout, usage)
		return exitOK
	}
	if err != nil {
		fmt.Fprintf(stderr, "%s\n\n%s", err, usage)
		return exitUsage
	}

	switch err := execute(schema, opts, stdout); {
	case errors.Is(err, errOutOfDate):
		return exitFailed
	case err != nil:
		reportFailure(stderr, err)
		return exitFailed
	}
	return exitOK
}

const usage = `Usage: ` + command + ` [options] [DIR]

Switches the aws_elasticache_* blocks of the root module in DIR (default: the current
directory) and of its modules to this provider, by writing generated files beside yours.

  -all       also switch the network, security group and log group types
  -check     write nothing; exit 1 if a run without -check would change a file
  -undo      remove the generated files
  -cli NAME  read the stack as terraform or as tofu (default: the one that wrote the lock file)
`

func parseArguments(args []string) (options, error) {
	opts := options{dir: "."}
	flags := flag.NewFlagSet("adopt", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&opts.all, "all", false, "")
	flags.BoolVar(&opts.check, "check", false, "")
	flags.BoolVar(&opts.undo, "undo", false, "")
	flags.Var(&opts.cli, "cli", "")

	if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
		return opts, err
	}
	// Options may also follow the directory.
	opts.dir = flags.Arg(0)
	if err := flags.Parse(flags.Args()[1:]); err != nil {
		return opts, err
	}
	if flags.NArg() > 0 {
		return opts, fmt.Errorf("adopt takes one directory, but got %q and %q", opts.dir, flags.Arg(0))
	}
	return opts, nil
}

var errOutOfDate = errors.New("the generated files are out of date")

func execute(schema *tfprotov5.GetProviderSchemaResponse, opts options, out io.Writer) error {
	space, err := openWorkspace(opts.dir, opts.cli)
	if err != nil {
		return err
	}
	if opts.undo {
		return undo(space, opts, out)
	}

	stack, err := readStack(space)
	if err != nil {
		return err
	}
	plan, err := newPlan(stack, schema, opts.all)
	if err != nil {
		return err
	}
	wanted, err := plan.generate()
	if err != nil {
		return err
	}
	changes, err := compare(wanted)
	if err != nil {
		return err
	}
	if opts.check {
		return reportCheck(out, space, changes)
	}
	if err := commit(changes); err != nil {
		return err
	}
	reportAdoption(out, plan, changes)
	return nil
}

// undo reads no configuration, so that it also works on a stack that no longer parses.
func undo(space *workspace, opts options, out io.Writer) error {
	var unwanted []generatedFile
	for _, dir := range space.adoptedDirs() {
		unwanted = append(unwanted, generatedIn(dir)...)
	}
	changes, err := compare(unwanted)
	if err != nil {
		return err
	}
	if opts.check {
		return reportCheck(out, space, changes)
	}
	if err := commit(changes); err != nil {
		return err
	}
	reportUndo(out, space, changes)
	return nil
}

// refusal says where adopt cannot be sure of the result, and what to do about it.
func refusal(at hcl.Range, summary, detail string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{Severity: hcl.DiagError, Subject: &at, Summary: summary, Detail: fmt.Sprintf(detail, args...)}
}
