package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

func (j *job) adoptAndInit(ctx context.Context) error {
	if !isOnPath(j.cli) {
		return fmt.Errorf("%s is not on PATH: install it, or name the other CLI with -cli", j.cli)
	}
	initArgs := j.initArgs
	if !j.undo {
		if err := j.getModules(ctx); err != nil {
			return err
		}
		// With -upgrade, init would install the modules once more, without their generated files.
		initArgs = append([]string{"-get=false"}, initArgs...)
	}
	result, err := j.write()
	if err != nil {
		return err
	}
	fmt.Fprintln(j.stdout)
	if err := j.runCLI(ctx, "init", initArgs); err != nil {
		return err
	}
	j.reportNextSteps(result)
	return nil
}

// getModules runs `get` with the generated files out of the way: the CLI refuses a fresh module whose
// caller has them, and the reverse. Those in the user's own directories come back afterwards, so that a
// failure leaves the guard in place.
func (j *job) getModules(ctx context.Context) error {
	removals, err := compare(j.space.generatedFiles())
	if err != nil {
		return err
	}
	var safeguard []change
	if j.space.last.adopted {
		// Should this process be killed, this file is all that stops a plan with hashicorp/aws.
		if safeguard, err = compare([]generatedFile{j.space.last.file(j.space)}); err != nil {
			return err
		}
	}
	if err := commit(slices.Concat(safeguard, removals)); err != nil {
		return err
	}

	getErr := j.runCLI(ctx, "get", argumentsForGet(j.initArgs))

	var restorations []change
	for _, removal := range removals {
		// An installed module may now be another version, which its old files would not fit.
		if !j.space.isInstalled(removal.before.path) {
			restorations = append(restorations, change{before: removal.after, after: removal.before})
		}
	}
	return errors.Join(getErr, commit(restorations))
}

// argumentsForGet picks those of init's options that bear on modules.
func argumentsForGet(initArgs []string) (args []string) {
	for i := 0; i < len(initArgs); i++ {
		option := strings.Replace(initArgs[i], "--", "-", 1)
		name, value, hasValue := strings.Cut(option, "=")
		switch name {
		case "-upgrade":
			if on, _ := strconv.ParseBool(cmp.Or(value, "true")); on {
				args = append(args, "-update")
			}
		case "-no-color":
			args = append(args, initArgs[i])
		case "-var", "-var-file", "-test-directory":
			args = append(args, initArgs[i])
			if !hasValue && i+1 < len(initArgs) {
				i++
				args = append(args, initArgs[i])
			}
		}
	}
	return args
}

// runCLI leaves the arguments out of its error, since a -backend-config or -var may hold a secret.
func (j *job) runCLI(ctx context.Context, subcommand string, args []string) error {
	process := exec.CommandContext(ctx, j.cli.String(), append([]string{subcommand}, args...)...)
	process.Dir = j.space.root
	process.Stdin = os.Stdin
	process.Stdout = j.stdout
	process.Stderr = j.stderr
	// A killed init could leave the state locked.
	process.Cancel = func() error { return process.Process.Signal(os.Interrupt) }
	j.ranCLI = true
	if err := process.Run(); err != nil {
		return fmt.Errorf("`%s %s` failed: %w", j.cli, subcommand, err)
	}
	return nil
}

func isOnPath(c cli) bool {
	_, err := exec.LookPath(c.String())
	return err == nil
}

// onlyInstalledCLI is empty unless PATH holds just one of the two.
func onlyInstalledCLI() cli {
	installed := slices.DeleteFunc([]cli{terraform, tofu}, func(c cli) bool { return !isOnPath(c) })
	if len(installed) != 1 {
		return ""
	}
	return installed[0]
}
