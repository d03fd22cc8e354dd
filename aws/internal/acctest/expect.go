package acctest

import "slices"

// An Expectation tells a command what the test expects besides a quiet success.
type Expectation func(*expectations)

type expectations struct {
	fails, mayFail bool
	errors         []string
	warns, mayWarn bool
	warnings       []string
	mayWarnOf      []string
	replaces       []string
	mayReplace     []string
	unchecked      bool

	importIDs     map[string]string
	importDiffers []string
	skipImport    bool
}

func gather(list []Expectation) expectations {
	e := expectations{importIDs: map[string]string{}}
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

// Warns expects a warning, with each fragment in some warning.
func Warns(fragments ...string) Expectation {
	return func(e *expectations) { e.warns, e.warnings = true, append(e.warnings, fragments...) }
}

// MayWarn accepts the sentences of a warning that hold one of the fragments. With none, it accepts any warning.
func MayWarn(fragments ...string) Expectation {
	return func(e *expectations) {
		e.mayWarn = e.mayWarn || len(fragments) == 0
		e.mayWarnOf = append(e.mayWarnOf, fragments...)
	}
}

// Replaces expects exactly these instances to be replaced, each with a warning that names the argument to blame.
// A tainted instance needs no such expectation.
func Replaces(addresses ...string) Expectation {
	return func(e *expectations) { e.replaces = append(e.replaces, addresses...) }
}

// MayReplace is Replaces for instances that need not be replaced.
func MayReplace(addresses ...string) Expectation {
	return func(e *expectations) { e.mayReplace = append(e.mayReplace, addresses...) }
}

// Unchecked leaves out the commands that follow an Apply or a Destroy to check it, for when a fault would spoil them.
func Unchecked() Expectation { return func(e *expectations) { e.unchecked = true } }

func (e expectations) allowsReplacing(address string) bool {
	return slices.Contains(e.replaces, address) || slices.Contains(e.mayReplace, address)
}

// ImportID gives the import check an instance's import id, where that is not its id.
func ImportID(address, id string) Expectation {
	return func(e *expectations) { e.importIDs[address] = id }
}

// ImportDiffers lets these arguments plan an in-place update after import: AWS cannot tell what was configured.
func ImportDiffers(arguments ...string) Expectation {
	return func(e *expectations) { e.importDiffers = append(e.importDiffers, arguments...) }
}

// SkipImport leaves out the import check.
func SkipImport() Expectation { return func(e *expectations) { e.skipImport = true } }
