package adopt

import (
	"bytes"
	"path/filepath"
	"regexp"
)

// A stack may have committed the files of 0.1.0, and run -check on them in CI. They still work, so they pass.

var (
	// laterAdditions matches the comments and guards, in which the files of 0.1.0 differ from today's.
	laterAdditions = regexp.MustCompile(
		checksumPrefix + `\w+|# (if init fails|after an error) here.*|(?s:# These values stop a plan.*)`)
	settingsDigest = regexp.MustCompile(`elasticache_adopt_current .*"(\w{64})"`)
)

func isFromFirstRelease(w *workspace) bool {
	guard, _ := readExisting(filepath.Join(w.root, plainFile))
	return guard.content != nil && !bytes.Contains(guard.content, []byte(initCommand))
}

// onlyModernise tells whether the changes would leave every block and setting as it is.
func onlyModernise(changes []change) bool {
	for _, c := range changes {
		addsRequiredFile := filepath.Base(c.after.path) == requiredFile && c.before.content == nil
		if !addsRequiredFile && !essence(c.before).satisfies(essence(c.after)) {
			return false
		}
	}
	return true
}

func essence(f generatedFile) generatedFile {
	kept := laterAdditions.ReplaceAll(f.content, nil)
	if match := settingsDigest.FindSubmatch(f.content); match != nil {
		kept = append(kept, match[1]...)
	}
	f.content = []byte(digest(string(kept)))
	return f
}
