// Package proof_test holds the provider to its promises under random changes, faults, missing fields and throttling.
//
// By default it runs a seeded slice. PROOF_TRANSITIONS=10000 is the long run: that many random transitions from a new
// seed, and every fault point.
package proof_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strconv"
	"testing"
)

const sliceOfTransitions = 160

// seed picks the readings of the fault sweep, and the random sequences.
var seed uint64 = 1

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
	if longRun() {
		seed = uint64(rand.Uint32()) + 1
	}
	setRapidFlag("seed", strconv.FormatUint(seed, 10))
	seed = must(strconv.ParseUint(flag.Lookup("rapid.seed").Value.String(), 10, 64))
	fmt.Printf("-rapid.seed=%d\n", seed)
	setRapidFlag("nofailfile", "true")
	os.Exit(m.Run())
}

// setRapidFlag sets a flag, unless the command line has.
func setRapidFlag(name, value string) {
	if f := flag.Lookup("rapid." + name); f.Value.String() == f.DefValue {
		check(f.Value.Set(value))
	}
}
