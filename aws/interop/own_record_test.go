//go:build interop

package interop

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

var recordOwn = flag.String("record-own", "", "record this `version` of ownReleases in testdata/own")

// TestRecordOwnRelease builds a release from its commit, and takes one stack through ownSteps with it.
func TestRecordOwnRelease(t *testing.T) {
	if *recordOwn == "" {
		t.Skip("-record-own names the release to record")
	}
	acctest.NeedSimulator(t)
	i := slices.IndexFunc(ownReleases, func(r ownRelease) bool { return r.version == *recordOwn })
	if i < 0 {
		t.Fatalf("add %s and its commit to ownReleases", *recordOwn)
	}
	r := ownReleases[i]
	provider := r.build(t)
	calls := &tape{sim: simulator.New(simulator.Options{})}
	if r.version == "0.1.0" {
		// Before it makes a snapshot it looks for one, and takes only this answer to mean that there is none.
		calls.sim.Inject(simulator.Fault{Action: "DescribeSnapshots", Code: "SnapshotNotFoundFault"})
	}
	w := acctest.NewWorkdir(t, "terraform", calls, withStandIn(provider)...)
	w.Check(os.RemoveAll(r.path()))

	saved := map[string]string{}
	applyAndSave := func(step ownStep) {
		w.Init()
		w.Apply(tfexec.Parallelism(50))
		writeFile(t, r.path(string(step), driftFile), driftAfterApply(w))
		writeFile(t, r.path(string(step), callsFile), []byte(calls.take()))
		writeFile(t, r.path(string(step), stateFile), []byte(w.Read("terraform.tfstate")))
		for name, content := range filesIn(t, w.Path(".")) {
			if !strings.HasPrefix(name, "terraform.tfstate") && saved[name] != content {
				saved[name] = content
				writeFile(t, r.path(string(step), name), []byte(content))
			}
		}
	}
	require := func(source string) {
		w.Write("providers.tf", requirement(source)+providerBlocks(""))
		w.Write("modules/shared/providers.tf", requirement(source))
	}

	w.Check(os.CopyFS(w.Path("."), os.DirFS("testdata/own/stack")))
	w.Write("main.tf", cachesAndNetwork(t))
	require(ours)
	applyAndSave(created)
	schemas, err := w.CLI.ProvidersSchema(t.Context())
	w.Check(err)
	types := slices.Sorted(maps.Keys(schemas.Schemas[ours].ResourceSchemas))
	writeFile(t, r.path(typesFile), []byte(strings.Join(types, "\n")+"\n"))

	w.Write("updated.auto.tfvars", "updated = true\n")
	applyAndSave(updated)

	require(theirs)
	w.Run("state", "replace-provider", "-auto-approve", ours, theirs)
	for _, step := range []ownStep{adoptedCaches, adoptedAll} {
		w.Init()
		adopt(w, provider, adoptOptions[step]...)
		applyAndSave(step)
	}
}

// driftAfterApply returns the content of a driftFile. The release's own plan must be empty.
func driftAfterApply(w *acctest.Workdir) []byte {
	w.PlanNothing(tfexec.Out("../plan"))
	plan, err := w.CLI.ShowPlanFile(w.T.Context(), "../plan")
	w.Check(err)
	drift := map[string]any{}
	for _, change := range plan.ResourceDrift {
		drift[change.Address] = change.Change.After
	}
	content, err := json.MarshalIndent(drift, "", "  ")
	w.Check(err)
	return append(content, '\n')
}

func (r ownRelease) build(t *testing.T) runner.Provider {
	source := t.TempDir()
	binary := filepath.Join(source, ourProgram)
	for _, words := range [][]string{
		{"git", "clone", "--quiet", "--no-checkout", acctest.Root(), source},
		{"git", "-C", source, "checkout", "--quiet", r.commit},
		{"go", "build", "-C", source, "-ldflags=-s -w -X main.version=" + r.version, "-o", binary},
	} {
		if output, err := exec.CommandContext(t.Context(), words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}
	return runner.Provider{Source: ours, Binary: binary, Version: r.version}
}
