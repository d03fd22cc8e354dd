package adopt

import (
	"path/filepath"
	"slices"
)

// nameOnly is the scope of the one file that may outlast an undo.
const nameOnly scope = "nothing; the tests still name this provider"

// prepareUndo needs no valid configuration, so that it also works on a stack that no longer parses.
func prepareUndo(w *workspace) (outcome, error) {
	wanted := w.generatedFiles()
	wanted = append(wanted, generatedIn(w.root, requiredFile)...)

	var result outcome
	if w.last.adopted || hasGeneratedFiles(w.root) {
		tests, _ := readTestFiles(w) // a test that cannot be read must not block the way back
		result.testMentions = twinMentions(tests)
	}
	if len(result.testMentions) > 0 {
		// Without a source, the name would mean hashicorp/elasticache, and no test would run.
		declaration := generatedFile{
			path:    filepath.Join(w.root, overrideFile),
			content: render(nameOnly, nil, []string{requirementsText(requirementText(localName, nil))}),
			mode:    readableByAll,
		}
		wanted = slices.DeleteFunc(wanted, func(f generatedFile) bool { return f.path == declaration.path })
		wanted = append(wanted, declaration)
	}

	var err error
	result.changes, err = compare(wanted)
	return result, err
}
