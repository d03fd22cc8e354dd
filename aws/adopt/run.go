// Package adopt is the `adopt` command. It moves a stack from hashicorp/aws to this provider by
// writing generated files beside the user's own, which it never changes.
//
// The work runs in one direction: read the stack (stack.go, module.go), decide what switches
// (plan.go), render the files (generate.go, guard.go, required.go), then compare and write them
// (files.go). With -init the CLI runs before and after that (init.go).
package adopt

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os/signal"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2

	command = "terraform-provider-elasticache adopt"
	// initCommand is the advice wherever the generated files do not fit: it works from any state of a checkout.
	initCommand = command + " -init"
)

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

	j := &job{options: opts, schema: schema, stdout: stdout, stderr: stderr}
	switch err := j.execute(); {
	case errors.Is(err, errOutOfDate):
		return exitFailed
	case err != nil:
		j.reportFailure(err)
		return exitFailed
	}
	return exitOK
}

var errOutOfDate = errors.New("the generated files are out of date")

// job is one run of the command.
type job struct {
	options
	schema         *tfprotov5.GetProviderSchemaResponse
	space          *workspace
	stdout, stderr io.Writer
	// ranCLI is set once the CLI has started, and so may have changed files.
	ranCLI bool
}

func (j *job) execute() (err error) {
	if j.space, err = openWorkspace(j.dir, j.cli); err != nil {
		return err
	}
	j.recallOptions()
	if j.check {
		return j.onlyCheck()
	}
	if j.init {
		// An interrupt ends the CLI, and leaves the time to put files back.
		ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
		defer stop()
		return j.adoptAndInit(ctx)
	}
	result, err := j.write()
	if err != nil {
		return err
	}
	j.reportNextSteps(result)
	return nil
}

// recallOptions fills in what the command line leaves out.
func (j *job) recallOptions() {
	j.cli = cmp.Or(j.cli, j.space.last.cli)
	if !j.init {
		return
	}
	if !j.allGiven {
		j.all = j.space.last.all
	}
	j.space.cli = cmp.Or(j.space.cli, onlyInstalledCLI())
	j.cli = cmp.Or(j.space.cli, terraform)
}

// outcome is what a run leads to.
type outcome struct {
	changes []change
	// plan is nil for -undo.
	plan *plan
	// testMentions is for -undo: the places where tests still name this provider.
	testMentions []hcl.Range
}

func (j *job) prepare() (outcome, error) {
	if j.undo {
		return prepareUndo(j.space)
	}
	stack, err := readStack(j.space)
	if err != nil {
		return outcome{}, err
	}
	plan, err := newPlan(stack, j.schema, j.all)
	if err != nil {
		return outcome{}, err
	}
	plan.splitsEveryAlias = j.check && isFromFirstRelease(j.space)
	wanted, err := plan.generate()
	if err != nil {
		return outcome{}, err
	}
	if len(wanted) > 0 {
		wanted = append(wanted, plan.memory(j.cli).file(j.space))
	}
	changes, err := compare(wanted)
	return outcome{changes: changes, plan: plan}, err
}

func (j *job) onlyCheck() error {
	result, err := j.prepare()
	if err != nil {
		return err
	}
	if !j.undo && isFromFirstRelease(j.space) && onlyModernise(result.changes) {
		reportFirstRelease(j.stdout)
		return nil
	}
	return reportCheck(j.stdout, j.space, result.changes)
}

func (j *job) write() (outcome, error) {
	result, err := j.prepare()
	if err != nil {
		return result, err
	}
	if err := commit(result.changes); err != nil {
		return result, err
	}
	if j.undo {
		reportUndo(j.stdout, j.space, result)
	} else {
		j.reportAdoption(result)
	}
	return result, nil
}

// refusal says where adopt cannot be sure of the result, and what to do about it.
func refusal(at hcl.Range, summary, detail string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{Severity: hcl.DiagError, Subject: &at, Summary: summary, Detail: fmt.Sprintf(detail, args...)}
}
