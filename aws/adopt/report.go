package adopt

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/hcl/v2"
)

func reportFailure(out io.Writer, err error) {
	var diags hcl.Diagnostics
	var several *multierror.Error
	var lines []string
	switch {
	case errors.As(err, &diags):
		// Only places are shown, never source text, which may hold keys.
		for _, diag := range diags {
			lines = append(lines, fmt.Sprintf("%s%s. %s", place(diag.Subject), diag.Summary, diag.Detail))
		}
	case errors.As(err, &several):
		for _, each := range several.Errors {
			lines = append(lines, each.Error())
		}
	default:
		lines = []string{err.Error()}
	}
	if !errors.Is(err, errNotRestored) {
		fmt.Fprintln(out, "No file was changed.")
	}
	for _, line := range slices.Compact(lines) {
		fmt.Fprintln(out, "Error:", line)
	}
}

func place(at *hcl.Range) string {
	switch {
	case at == nil:
		return ""
	case at.Start.Line == 0:
		return at.Filename + ": "
	}
	return fmt.Sprintf("%s:%d: ", at.Filename, at.Start.Line)
}

func reportCheck(out io.Writer, w *workspace, changes []change) error {
	if len(changes) == 0 {
		fmt.Fprintln(out, "Up to date: adopt would change no file.")
		return nil
	}
	fmt.Fprintln(out, "Out of date. Without -check, adopt would:")
	for _, c := range changes {
		verb := "update"
		if c.before.content == nil {
			verb = "create"
		} else if c.after.content == nil {
			verb = "remove"
		}
		fmt.Fprintf(out, "  %s %s\n", verb, w.relative(c.after.path))
	}
	return errOutOfDate
}

func reportAdoption(out io.Writer, p *plan, changes []change) {
	if len(p.switched) == 0 {
		fmt.Fprintln(out, "Nothing to switch: no block of a type that adopt covers uses hashicorp/aws.")
	} else {
		fmt.Fprintf(out, "Switched to %s:\n", ourSource)
	}
	var shared []string
	for _, m := range p.modules {
		for _, o := range p.switched[m] {
			fmt.Fprintf(out, "  %s%s\n", place(&o.at), o.address())
		}
		if p.involved[m] && !within(p.root, m.dir) && !p.isInstalled(m) {
			shared = append(shared, p.relative(m.dir))
		}
	}

	remaining := slices.Sorted(maps.Keys(p.remaining))
	if p.scope == cacheTypes {
		remaining = slices.DeleteFunc(remaining, func(use string) bool { return !strings.Contains(use, elastiCachePrefix) })
	}
	reportList(out, "These still need hashicorp/aws:", remaining)
	reportList(out, "These modules are outside the root. Another stack that calls them will not plan until it is adopted too:", shared)
	if p.scope == wholeStack {
		fmt.Fprintln(out, "\nNothing is left for hashicorp/aws. It leaves the run at the first init after the apply below.")
	}
	if len(p.involved) == 0 {
		return
	}
	if p.awsMajor != 0 && p.awsMajor < 6 {
		fmt.Fprintf(out, "\nThe lock file holds hashicorp/aws %d.x. After an apply, the way back leads to 6.46.0 or later.\n", p.awsMajor)
	}

	if len(changes) == 0 {
		fmt.Fprintln(out, "\nThe generated files were already up to date.")
	} else {
		fmt.Fprintf(out, "\nGenerated files changed: %d. To keep them out of git, ignore *elasticache_adopt*.tf\n", len(changes))
	}
	reportNextSteps(out, p.workspace, "records the switch in state")
	fmt.Fprintf(out, "\nRun `%s` again after you change provider settings or add a cache.\n", p.commandLine())
	fmt.Fprintf(out, "To install or upgrade modules, first run `adopt -undo` and `%s get -update`.\n", p.cli)
}

func reportUndo(out io.Writer, w *workspace, changes []change) {
	if len(changes) == 0 {
		fmt.Fprintln(out, "Nothing to undo: the stack holds no generated files.")
		return
	}
	fmt.Fprintln(out, "Removed:")
	for _, c := range changes {
		fmt.Fprintf(out, "  %s\n", w.relative(c.after.path))
	}
	reportNextSteps(out, w, "records the way back in state; keep this provider installed until then")
}

func reportList(out io.Writer, title string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(out, "\n%s\n  %s\n", title, strings.Join(items, "\n  "))
	}
}

func reportNextSteps(out io.Writer, w *workspace, effectOfApply string) {
	where := ""
	if w.argument != "." {
		where = ", in " + w.argument
	}
	fmt.Fprintf(out, "\nNext%s:\n  %[2]s init\n  %[2]s plan    # expect no changes\n  %[2]s apply   # %[3]s\n", where, w.cli, effectOfApply)
}
