// Package proof_test holds the provider to its promises under random changes, faults, missing fields and throttling.
//
// By default it runs a seeded slice. PROOF_TRANSITIONS=10000 is the long run: that many random transitions from a new
// seed, and every fault point.
package proof_test

import (
	"flag"
	"os"
	"runtime/debug"
	"strconv"
	"testing"
)

const sliceOfTransitions = 160

func longRun() bool { return os.Getenv("PROOF_TRANSITIONS") != "" }

func transitions() int {
	if longRun() {
		return must(strconv.Atoi(os.Getenv("PROOF_TRANSITIONS")))
	}
	return sliceOfTransitions
}

func TestMain(m *testing.M) {
	flag.Parse()
	debug.SetGCPercent(800) // The heap is small and nearly all garbage.
	if !longRun() {
		setRapidFlag("seed", "1")
	}
	setRapidFlag("nofailfile", "true")
	os.Exit(m.Run())
}

// setRapidFlag sets a flag, unless the command line has.
func setRapidFlag(name, value string) {
	if f := flag.Lookup("rapid." + name); f.Value.String() == f.DefValue {
		check(f.Value.Set(value))
	}
}
