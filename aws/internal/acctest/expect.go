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
	unchecked                  bool

	// These three are by address.
	importIDs     map[string]string
	importDiffers map[string][]string
	notImported   []string
}

func gather(list []Expectation) expectations {
	e := expectations{importIDs: map[string]string{}, importDiffers: map[string][]string{}}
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

// Unchecked runs none of the commands that follow an Apply or a Destroy to check it. It is for a test that counts
// calls, that has a fault in place, or that only sets its scene. Terraform.Check runs them later.
func Unchecked() Expectation { return func(e *expectations) { e.unchecked = true } }

// ImportID gives the import check an instance's import id, where that is not its id.
func ImportID(address, id string) Expectation {
	return func(e *expectations) { e.importIDs[address] = id }
}

// ImportDiffers is for arguments of an instance that AWS does not show as they are configured, in this one case.
// They may plan an in-place update after import.
func ImportDiffers(address, argument string, more ...string) Expectation {
	return func(e *expectations) {
		e.importDiffers[address] = append(append(e.importDiffers[address], argument), more...)
	}
}

// SkipImport is for an instance that cannot be imported. The checks take it from state, and import the others.
func SkipImport(address string) Expectation {
	return func(e *expectations) { e.notImported = append(e.notImported, address) }
}
