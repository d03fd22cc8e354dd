package acctest

import (
	"slices"
)

// An Expectation tells a command what the test expects besides a quiet success. Each names what it excuses: an
// instance, an argument or a sentence.
type Expectation func(*expectations)

type expectations struct {
	fails, mayFail bool
	errors         []string
	// warnings must each be given, and possibleWarnings may be.
	warnings, possibleWarnings []string
	mayWarnOfEdits             bool
	replaces, mayReplace       []string
	beforeChecks               []func()

	// The rest is by address.
	drifts, stillPlans             map[string][]string
	importIDs                      map[string]string
	importDiffers, importMayDiffer map[string][]string
	notImported                    []string
}

func gather(list []Expectation) expectations {
	e := expectations{
		drifts:          map[string][]string{},
		stillPlans:      map[string][]string{},
		importIDs:       map[string]string{},
		importDiffers:   map[string][]string{},
		importMayDiffer: map[string][]string{},
	}
	for _, expectation := range list {
		expectation(&e)
	}
	return e
}

// Fails expects the command to fail, with each fragment in some error. An Apply must get past its plan: use Plan for
// an error that is due at plan time.
func Fails(fragments ...string) Expectation {
	return func(e *expectations) { e.fails, e.errors = true, append(e.errors, fragments...) }
}

// MayFail accepts success and failure alike, in the plan or the apply.
func MayFail() Expectation { return func(e *expectations) { e.mayFail = true } }

// Warns expects each fragment in some warning. It excuses the sentences that hold one, and no others.
func Warns(fragment string, more ...string) Expectation {
	return func(e *expectations) { e.warnings = append(append(e.warnings, fragment), more...) }
}

// MayWarn is Warns for sentences that need not be given.
func MayWarn(fragment string, more ...string) Expectation {
	return func(e *expectations) { e.possibleWarnings = append(append(e.possibleWarnings, fragment), more...) }
}

// MayWarnOfEdits is for a test that cannot list its warnings, since it draws or derives its configurations. It
// excuses a sentence that is about an argument in which the instance differs from its configuration.
func MayWarnOfEdits() Expectation { return func(e *expectations) { e.mayWarnOfEdits = true } }

// Replaces expects exactly these instances to be replaced, each with a warning that names the argument to blame.
// A tainted instance needs no such expectation.
func Replaces(addresses ...string) Expectation {
	return func(e *expectations) { e.replaces = append(e.replaces, addresses...) }
}

// MayReplace is Replaces for instances that need not be replaced.
func MayReplace(addresses ...string) Expectation {
	return func(e *expectations) { e.mayReplace = append(e.mayReplace, addresses...) }
}

func (e expectations) allowsReplacing(address string) bool {
	return slices.Contains(e.replaces, address) || slices.Contains(e.mayReplace, address)
}

// BeforeChecks runs a function between an Apply or a Destroy, failed or not, and the commands that check it. That is
// the time to lift a fault which was meant for the apply.
func BeforeChecks(run func()) Expectation {
	return func(e *expectations) { e.beforeChecks = append(e.beforeChecks, run) }
}

// Drifts expects the refresh after an Apply to find these attributes of an instance changed, and no others.
func Drifts(address, attribute string, more ...string) Expectation {
	return func(e *expectations) { e.drifts[address] = append(append(e.drifts[address], attribute), more...) }
}

// StillPlans expects the plan after an Apply to update these arguments of an instance. Beside them it may only make
// values unknown.
func StillPlans(address, argument string, more ...string) Expectation {
	return func(e *expectations) {
		e.stillPlans[address] = append(append(e.stillPlans[address], argument), more...)
		ImportMayDiffer(address, argument, more...)(e)
	}
}

// ImportID gives the import check an instance's import id, where that is not its id.
func ImportID(address, id string) Expectation {
	return func(e *expectations) { e.importIDs[address] = id }
}

// ImportDiffers expects an import not to show these arguments of an instance as they are configured, in this one case.
// They may plan an in-place update after import.
func ImportDiffers(address, argument string, more ...string) Expectation {
	return func(e *expectations) {
		e.importDiffers[address] = append(append(e.importDiffers[address], argument), more...)
		ImportMayDiffer(address, argument, more...)(e)
	}
}

// ImportMayDiffer is ImportDiffers for a test that draws its configurations, and cannot tell.
func ImportMayDiffer(address, argument string, more ...string) Expectation {
	return func(e *expectations) {
		e.importMayDiffer[address] = append(append(e.importMayDiffer[address], argument), more...)
	}
}

// SkipImport is for an instance that cannot be imported. The checks take it from state, and import the others.
func SkipImport(address string) Expectation {
	return func(e *expectations) { e.notImported = append(e.notImported, address) }
}
