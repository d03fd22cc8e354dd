package interop

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-exec/tfexec"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/runner"
	"terraform-provider-elasticache/aws/simulator"
)

// An ownRelease is a release of this provider. Its recording has a folder for each step in the life of one stack, with
// the files that the step changed, the calls that it made and the state that it left.
type ownRelease struct{ version, commit string }

var ownReleases = []ownRelease{{"0.1.0", "d0bb044"}}

type ownStep string

const (
	created       ownStep = "1-created"
	updated       ownStep = "2-updated"
	adoptedCaches ownStep = "3-adopted"
	adoptedAll    ownStep = "4-adopted-all"
)

var ownSteps = []ownStep{created, updated, adoptedCaches, adoptedAll}

// adoptOptions holds the options of the steps that run adopt.
var adoptOptions = map[ownStep][]string{adoptedCaches: {}, adoptedAll: {"-all"}}

// The files of a recording that are no part of the stack.
const (
	typesFile = "types.txt"
	callsFile = "calls.txt"
	stateFile = "state.json"
	// driftFile holds the attributes of each object that the release's own refresh would change: one resource can change
	// another's object after Terraform has stored it.
	driftFile = "drift.json"
)

func (r ownRelease) path(names ...string) string {
	return filepath.Join("testdata", "own", r.version, filepath.Join(names...))
}

// withStandIn also offers a build of this provider as hashicorp/aws, for the types that adopt leaves there.
func withStandIn(own runner.Provider) []runner.Provider {
	return []runner.Provider{own, {Source: theirs, Binary: own.Binary, Version: string(newest)}}
}

// open lays out the stack as the release left it after a step, in front of today's provider.
func (r ownRelease) open(t *testing.T, last ownStep) (*acctest.Workdir, *simulator.Simulator) {
	sim := simulator.New(simulator.Options{})
	w := acctest.NewWorkdir(t, "terraform", sim, withStandIn(acctest.BuiltProvider(t))...)
	for _, step := range ownSteps[:slices.Index(ownSteps, last)+1] {
		for name, content := range filesIn(t, r.path(string(step))) {
			w.Write(name, content)
		}
		replay(t, sim, w.Read(callsFile))
	}
	w.Write("terraform.tfstate", w.Read(stateFile))
	w.Init()
	sim.ResetCalls()
	return w, sim
}

// filesIn returns the content of each file under a folder, but for the hidden ones.
func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			files[name] = string(readFile(t, filepath.Join(dir, name)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestOwnReleasesRecordEveryType(t *testing.T) {
	for _, r := range ownReleases {
		for _, step := range ownSteps {
			recorded := typesIn(maps.Keys(readState(t, r.path(string(step), stateFile))))
			for typeName := range strings.FieldsSeq(string(readFile(t, r.path(typesFile)))) {
				if !recorded[typeName] {
					t.Errorf("%s holds no %s", r.path(string(step)), typeName)
				}
			}
		}
	}
}

func TestCLIStateOfOwnReleasesOpensWholeAndPlansNothing(t *testing.T) {
	acctest.NeedCLI(t)
	for _, r := range ownReleases {
		for _, step := range ownSteps {
			t.Run(r.version+"/"+string(step), func(t *testing.T) {
				t.Parallel()
				w, sim := r.open(t, step)
				recorded := readState(t, w.Path(stateFile))

				// An apply with nothing to do stores the state as today's provider has opened it.
				wantNothingLost(t, "opened", recorded, applyNothing(w, tfexec.Refresh(false)))
				wantNothingLost(t, "refreshed", withDrift(t, recorded, w.Read(driftFile)), applyNothing(w))
				for _, call := range sim.Calls() {
					if call.Write {
						t.Errorf("the provider sent %s", call.Action)
					}
				}
				if options, isAdopted := adoptOptions[step]; isAdopted {
					wantAdoptToKnowItsFiles(w, options)
				} else {
					wantTheSameRememberedAnew(w, recorded)
				}
			})
		}
	}
}

func withDrift(t *testing.T, recorded map[string]instance, drift string) map[string]instance {
	refreshed := maps.Clone(recorded)
	for address, attributes := range decode[map[string]json.RawMessage](t, []byte(drift)) {
		object := refreshed[address]
		object.Attributes = attributes
		refreshed[address] = object
	}
	return refreshed
}

func applyNothing(w *acctest.Workdir, options ...tfexec.ApplyOption) map[string]instance {
	w.T.Helper()
	if output := w.Apply(options...); !strings.Contains(output, "No changes.") || strings.Contains(output, "Warning:") {
		w.T.Fatalf("want an empty plan with no warning, got:\n%s", output)
	}
	return readState(w.T, w.Path("terraform.tfstate"))
}

func wantNothingLost(t *testing.T, when string, recorded, now map[string]instance) {
	t.Helper()
	for address, before := range recorded {
		if strings.HasPrefix(address, "data.") {
			continue // each plan reads it anew
		}
		after := now[address]
		values := after.values()
		for name, want := range before.values() {
			got, exists := values[name]
			if slices.Contains(clockValues, name) && exists {
				continue
			}
			if !exists || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %s.%s is %s, and was %s", when, address, name, jsonText(got), jsonText(want))
			}
		}
		if !reflect.DeepEqual(after.Identity, before.Identity) {
			t.Errorf("%s: %s has the identity %v, and had %v", when, address, after.Identity, before.Identity)
		}
		wantRemembered(t, when+": "+address, before, after)
	}
}

// wantRemembered checks that private data still holds each fact, in the same form. It may hold more.
func wantRemembered(t *testing.T, subject string, before, after instance) {
	t.Helper()
	now := after.facts(t)
	for name, want := range before.facts(t) {
		if got, exists := now[name]; !exists || got != want {
			t.Errorf("%s remembers %s as %s, and did as %s", subject, name, got, want)
		}
	}
}

// wantTheSameRememberedAnew tags everything, which has today's provider write the private data. Were a fact written in
// another form than the release's, it would not be read in that form either.
func wantTheSameRememberedAnew(w *acctest.Workdir, recorded map[string]instance) {
	w.T.Helper()
	w.Write("providers.tf", requirement(ours)+providerBlocks(`default_tags { tags = { Release = "today" } }`))
	w.Apply(tfexec.Parallelism(50))
	now := readState(w.T, w.Path("terraform.tfstate"))
	for address, before := range recorded {
		wantRemembered(w.T, "after an update, "+address, before, now[address])
	}
}

// wantAdoptToKnowItsFiles checks that today's adopt finds the release's files up to date, and can remove them.
func wantAdoptToKnowItsFiles(w *acctest.Workdir, options []string) {
	w.T.Helper()
	today := acctest.BuiltProvider(w.T)
	adopt(w, today, append(slices.Clone(options), "-check")...)
	adopt(w, today, "-undo")
	for name := range filesIn(w.T, w.Path(".")) {
		if strings.Contains(name, "elasticache_adopt") {
			w.T.Errorf("adopt -undo left %s", name)
		}
	}
}

func adopt(w *acctest.Workdir, provider runner.Provider, options ...string) {
	w.T.Helper()
	command := exec.CommandContext(w.T.Context(), provider.Binary, slices.Concat([]string{"adopt", w.Path(".")}, options)...)
	if output, err := command.CombinedOutput(); err != nil {
		w.T.Fatalf("adopt %v: %v\n%s", options, err, output)
	}
}
