package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// The recipes in aws/adopt show that the CLIs accept what this command writes.

func archiveOf(t *testing.T, versionAndPlatform, program string) string {
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	path := filepath.Join(t.TempDir(), "terraform-provider-elasticache_"+versionAndPlatform+".zip")
	files := fstest.MapFS{"program": {Data: []byte(program)}}
	if err := errors.Join(writer.AddFS(files), writer.Close(), os.WriteFile(path, content.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAMirrorKeepsItsEarlierReleases(t *testing.T) {
	mirror := t.TempDir()
	var entry strings.Builder
	second := []string{archiveOf(t, "0.2.0_linux_amd64", "b"), archiveOf(t, "0.2.0_darwin_arm64", "c")}
	err := errors.Join(
		publish(mirror, []string{archiveOf(t, "0.1.0_linux_amd64", "a")}, io.Discard),
		publish(mirror, second, io.Discard),
		publish(mirror, second, &entry),
	)
	if err != nil {
		t.Fatal(err)
	}
	if strings.Count(entry.String(), `"h1:`) != 2 || strings.Count(entry.String(), `"zh:`) != 2 {
		t.Errorf("want the hashes of two platforms in:\n%s", &entry)
	}
	for page, wanted := range map[string][]string{
		"index.json": {`"0.1.0"`, `"0.2.0"`},
		"0.1.0.json": {"0.1.0_linux_amd64.zip"},
		"0.2.0.json": {`"linux_amd64"`, `"darwin_arm64"`},
	} {
		content, err := os.ReadFile(filepath.Join(mirror, source, page))
		for _, want := range wanted {
			if !bytes.Contains(content, []byte(want)) {
				t.Errorf("%s lacks %s: %v\n%s", page, want, err, content)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	mirror := t.TempDir()
	first := archiveOf(t, "0.1.0_linux_amd64", "a")
	if err := publish(mirror, []string{first}, io.Discard); err != nil {
		t.Fatal(err)
	}
	for want, archives := range map[string][]string{
		"another build":         {archiveOf(t, "0.1.0_linux_amd64", "rebuilt")},
		"one release at a time": {first, archiveOf(t, "0.2.0_linux_amd64", "b")},
		"is not named":          {"awssim_0.1.0_linux_amd64.zip"},
	} {
		if err := publish(mirror, archives, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
