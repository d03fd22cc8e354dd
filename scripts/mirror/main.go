// Command mirror adds the archives of one release to a static provider network mirror, and prints the release's
// entry for .terraform.lock.hcl. Run it through `make dist`.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/dirhash"
)

const source = "terraform.local/local/elasticache"

var archiveName = regexp.MustCompile(`^terraform-provider-elasticache_([^_]+)_([a-z0-9]+_[a-z0-9]+)\.zip$`)

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: mirror FOLDER ARCHIVE...")
		os.Exit(2)
	}
	if err := publish(os.Args[1], os.Args[2:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "mirror:", err)
		os.Exit(1)
	}
}

// release is the mirror's page for one version.
type release struct {
	Archives map[string]archive `json:"archives"` // by platform
}

type archive struct {
	URL    string   `json:"url"`
	Hashes []string `json:"hashes"`
}

// index is the mirror's list of versions.
type index struct {
	Versions map[string]struct{} `json:"versions"`
}

func publish(mirror string, archives []string, lockEntry io.Writer) error {
	version, err := versionOf(archives)
	if err != nil {
		return err
	}
	folder := filepath.Join(mirror, source)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, path := range archives {
		if err := add(folder, path); err != nil {
			return err
		}
	}
	versions, page, err := survey(folder, version)
	if err != nil {
		return err
	}
	// The index comes last, so that a mirror in service never lists a version that it cannot give.
	if err := writeJSON(filepath.Join(folder, version+".json"), page); err != nil {
		return err
	}
	if err := writeJSON(filepath.Join(folder, "index.json"), versions); err != nil {
		return err
	}
	_, err = io.WriteString(lockEntry, page.lockEntry(version))
	return err
}

func versionOf(archives []string) (version string, err error) {
	for _, path := range archives {
		match := archiveName.FindStringSubmatch(filepath.Base(path))
		if match == nil {
			return "", fmt.Errorf("%s is not named terraform-provider-elasticache_VERSION_OS_ARCH.zip", path)
		}
		if version != "" && version != match[1] {
			return "", fmt.Errorf("the archives are of both %s and %s: add one release at a time", version, match[1])
		}
		version = match[1]
	}
	return version, nil
}

// add never replaces an archive, since lock files hold its checksum.
func add(folder, path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	target := filepath.Join(folder, filepath.Base(path))
	existing, err := os.ReadFile(target)
	if errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(target, content, 0o644)
	}
	if err == nil && !bytes.Equal(existing, content) {
		return fmt.Errorf("%s is another build of this version, which stacks may have locked: release a new VERSION", target)
	}
	return err
}

// survey lists the versions in the folder, and describes the archives of one.
func survey(folder, version string) (index, release, error) {
	versions := index{Versions: map[string]struct{}{}}
	page := release{Archives: map[string]archive{}}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return versions, page, err
	}
	for _, entry := range entries {
		match := archiveName.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		versions.Versions[match[1]] = struct{}{}
		if match[1] != version {
			continue
		}
		hashes, err := hashesOf(filepath.Join(folder, entry.Name()))
		if err != nil {
			return versions, page, err
		}
		page.Archives[match[2]] = archive{URL: entry.Name(), Hashes: hashes}
	}
	return versions, page, nil
}

// hashesOf gives both kinds: h1 is of the files in an archive, and so also fits an installed folder; zh is of the archive.
func hashesOf(path string) ([]string, error) {
	ofFiles, err := dirhash.HashZip(path, dirhash.Hash1)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	content, err := os.ReadFile(path)
	return []string{ofFiles, fmt.Sprintf("zh:%x", sha256.Sum256(content))}, err
}

func writeJSON[Page release | index](path string, page Page) error {
	encoded, err := json.MarshalIndent(page, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(encoded, '\n'), 0o644)
}

// lockEntry has the layout that the CLIs write, so that init leaves it alone.
func (r release) lockEntry(version string) string {
	var lines []string
	for _, each := range r.Archives {
		for _, hash := range each.Hashes {
			lines = append(lines, fmt.Sprintf("    %q,\n", hash))
		}
	}
	slices.Sort(lines)
	return fmt.Sprintf("provider %q {\n  version = %q\n  hashes = [\n%s  ]\n}\n", source, version, strings.Join(lines, ""))
}
