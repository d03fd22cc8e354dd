package adopt

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// cli is the program that runs the stack. It is empty while that is unknown.
type cli string

const (
	terraform cli = "terraform"
	tofu      cli = "tofu"
)

func (c cli) String() string { return string(cmp.Or(c, terraform)) }

func (c *cli) Set(name string) error {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "terraform":
		*c = terraform
	case "tofu", "opentofu":
		*c = tofu
	default:
		return errors.New("want terraform or tofu")
	}
	return nil
}

// workspace is a root module's directory, with what `init` left there. Its paths are absolute and
// free of symbolic links, so that a directory has one name however it is reached.
type workspace struct {
	argument string // the root as the user typed it
	root     string
	dataDir  string
	cli      cli
	// awsMajor is the major version of hashicorp/aws in the lock file, or 0.
	awsMajor int
	last     memory
}

var (
	lockWriter = regexp.MustCompile(`maintained automatically by "(terraform|tofu) init"`)
	lockedAWS  = regexp.MustCompile(`/hashicorp/aws"\s*\{\s*version\s*=\s*"(\d+)\.`)
)

func openWorkspace(dir string, chosen cli) (*workspace, error) {
	root, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory: name the directory of the root module", dir)
	}
	w := &workspace{argument: dir, root: root, last: recall(root)}
	w.cli = cmp.Or(chosen, w.last.cli)
	w.dataDir = w.resolve(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"))
	if resolved, err := realPath(w.dataDir); err == nil {
		w.dataDir = resolved
	}

	lock, err := os.ReadFile(filepath.Join(root, ".terraform.lock.hcl"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if match := lockWriter.FindSubmatch(lock); match != nil {
		w.cli = cmp.Or(w.cli, cli(match[1]))
	}
	if match := lockedAWS.FindSubmatch(lock); match != nil {
		w.awsMajor, _ = strconv.Atoi(string(match[1]))
	}
	return w, nil
}

func realPath(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	// The working directory may itself have been reached through a link.
	working, err := os.Getwd()
	if err == nil {
		working, err = filepath.EvalSymlinks(working)
	}
	return filepath.Join(working, resolved), err
}

func (w *workspace) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(w.root, path)
}

// relative spells a path as the root module would.
func (w *workspace) relative(path string) string {
	if fromRoot, err := filepath.Rel(w.root, path); err == nil {
		path = fromRoot
	}
	return filepath.ToSlash(path)
}

func within(parent, path string) bool {
	below, err := filepath.Rel(parent, path)
	return err == nil && filepath.IsLocal(below)
}

// installedModules gives the directory of each module that `init` recorded, by dotted call path.
func (w *workspace) installedModules() (map[string]string, error) {
	path := filepath.Join(w.dataDir, "modules", "modules.json")
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var manifest struct{ Modules []struct{ Key, Dir string } }
	if err := json.Unmarshal(content, &manifest); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): delete it and run `%s init`", w.relative(path), err, w.cli)
	}
	dirs := map[string]string{}
	for _, record := range manifest.Modules {
		dirs[record.Key] = w.resolve(record.Dir)
	}
	return dirs, nil
}

// adoptedDirs finds the directories that hold generated files. The root's own record covers modules
// that the stack no longer calls, and the record of `init` a root whose files were deleted. Neither has a
// shared module that only another stack has adopted.
func (w *workspace) adoptedDirs() []string {
	installed, _ := w.installedModules() // a damaged record must not block the way back
	candidates := slices.Concat(slices.Collect(maps.Values(installed)), localDirs(w), w.recordedDirs())

	adopted := map[string]bool{}
	for _, dir := range candidates {
		if resolved, err := realPath(dir); err == nil && hasGeneratedFiles(resolved) {
			adopted[resolved] = true
		}
	}
	return slices.Sorted(maps.Keys(adopted))
}

// recordedDirs gives the directories that the root's override file lists as adopted.
func (w *workspace) recordedDirs() (dirs []string) {
	existing, _ := readExisting(filepath.Join(w.root, overrideFile))
	for _, dir := range headerValues(existing.content, recordPrefix) {
		dirs = append(dirs, w.resolve(dir))
	}
	return dirs
}

func hasGeneratedFiles(dir string) bool { return len(generatedIn(dir, moduleFiles...)) > 0 }

// generatedFiles names all but the committed one, each with no content.
func (w *workspace) generatedFiles() (files []generatedFile) {
	for _, dir := range w.adoptedDirs() {
		files = append(files, generatedIn(dir, moduleFiles...)...)
	}
	return files
}

// isInstalled tells a copy that `init` made, and will replace, from what people edit.
func (w *workspace) isInstalled(path string) bool {
	return within(filepath.Join(w.dataDir, "modules"), path)
}
