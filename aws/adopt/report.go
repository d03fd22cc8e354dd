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

func (j *job) reportFailure(err error) {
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
	if !errors.Is(err, errNotRestored) && !j.ranCLI {
		fmt.Fprintln(j.stderr, "No file was changed.")
	}
	for _, line := range slices.Compact(lines) {
		fmt.Fprintln(j.stderr, "Error:", line)
	}
}

func place(at *hcl.Range) string {
	switch {
	case at == nil:
		return ""
	case at.Start.Line == 0:
		return at.Filename + ": "
	}
	return position(*at) + ": "
}

func position(at hcl.Range) string { return fmt.Sprintf("%s:%d", at.Filename, at.Start.Line) }

func reportFirstRelease(out io.Writer) {
	fmt.Fprintf(out, "Up to date, in the form of release 0.1.0. For more guards, run `%s` and commit %s.\n",
		initCommand, requiredFile)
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

func (j *job) reportAdoption(result outcome) {
	out, p := j.stdout, result.plan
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
		if p.involved[m] && !within(p.root, m.dir) && !p.isInstalled(m.dir) {
			shared = append(shared, p.relative(m.dir))
		}
	}

	remaining := slices.Sorted(maps.Keys(p.remaining))
	if p.scope == cacheTypes {
		remaining = slices.DeleteFunc(remaining, func(use string) bool { return !strings.Contains(use, elastiCachePrefix) })
	}
	reportList(out, "These still need hashicorp/aws:", remaining)
	reportList(out, "These modules are outside the root. Another stack that calls them may need `adopt -init` next:", shared)
	if p.scope == wholeStack {
		fmt.Fprintln(out, "\nNothing is left for hashicorp/aws. It leaves the run at the first init after an apply.")
	}
	if len(p.involved) == 0 {
		return
	}
	if p.awsMajor != 0 && p.awsMajor < 6 {
		fmt.Fprintf(out, "\nThe lock file holds hashicorp/aws %d.x. After an apply, the way back leads to 6.46.0 or later.\n", p.awsMajor)
	}

	if p.last.all && !j.all {
		fmt.Fprintln(out, "\nThe last run had -all. This one has not, so the other types go back to hashicorp/aws.")
	}

	switch {
	case !p.last.inRequiredFile:
		fmt.Fprintf(out, "\nCommit %s, and put *elasticache_adopt*.tf in .gitignore.\n", requiredFile)
	case len(result.changes) == 0:
		fmt.Fprintln(out, "\nThe generated files were already up to date.")
	}
}

func reportUndo(out io.Writer, w *workspace, result outcome) {
	var removed, mentions []string
	for _, c := range result.changes {
		if c.after.content == nil {
			removed = append(removed, w.relative(c.after.path))
		}
	}
	for _, at := range result.testMentions {
		mentions = append(mentions, position(at))
	}
	if len(result.changes)+len(mentions) == 0 {
		fmt.Fprintln(out, "Nothing to undo: the stack holds no generated files.")
	}
	if len(removed) > 0 {
		fmt.Fprintf(out, "Removed:\n  %s\n", strings.Join(removed, "\n  "))
	}
	const title = " now only declares the name " + localName + ", for these tests. Take it out of them, and undo once more:"
	reportList(out, overrideFile+title, mentions)
}

func reportList(out io.Writer, title string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(out, "\n%s\n  %s\n", title, strings.Join(items, "\n  "))
	}
}

func (j *job) reportNextSteps(result outcome) {
	effectOfApply := "records the switch in state"
	if j.undo {
		effectOfApply = "records the way back in state; keep this provider installed until then"
	}
	if !j.switchesProviders(result) {
		return
	}
	where := ""
	if j.dir != "." {
		where = ", in " + j.dir
	}
	program := j.space.cli
	fmt.Fprintf(j.stdout, "\nNext%s:\n", where)
	if !j.init {
		fmt.Fprintf(j.stdout, "  %s init\n", program)
	}
	fmt.Fprintf(j.stdout, "  %[1]s plan    # expect no changes\n  %[1]s apply   # %[2]s\n", program, effectOfApply)
}

// switchesProviders is false for the everyday -init of a stack that was adopted earlier.
func (j *job) switchesProviders(result outcome) bool {
	if j.undo {
		return len(result.changes) > 0
	}
	isRoutine := j.init && j.space.last.adopted && j.all == j.space.last.all
	return len(result.plan.involved) > 0 && !isRoutine
}
