//go:build dist

package adopt_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// inBash runs commands with this machine's Go and tools.
func inBash(t *testing.T, dir, script string, env ...string) string {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", script)
	shell.Dir, shell.Env = dir, append(os.Environ(), env...)
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%s\n%v\n%s", script, err, output)
	}
	return string(output)
}

// copyOfCheckout is a clone, with the edits that are not yet committed to its files.
func copyOfCheckout(t *testing.T) string {
	dir := t.TempDir()
	inBash(t, acctest.Root(), `git clone -q . "$DIR" && git diff --binary HEAD | git -C "$DIR" apply --allow-empty`, "DIR="+dir)
	return dir
}

// TEST_OTHER_PLATFORM, such as windows_amd64, adds one to the release. It takes minutes to compile.
func TestDist(t *testing.T) {
	acctest.NeedCLI(t)
	platforms := strings.Fields(thisPlatform + " " + os.Getenv("TEST_OTHER_PLATFORM"))
	env := []string{
		"PLATFORMS=" + strings.Join(platforms, " "),
		"GNUPGHOME=" + t.TempDir(),
		"SIGNING_KEY=test@example.com",
		"TOOLS_DIR=" + filepath.Join(acctest.Program(t, "goreleaser"), "..", "..", ".."),
	}
	released := copyOfCheckout(t)
	inBash(t, released, `trap 'gpgconf --kill gpg-agent' EXIT
		gpg --batch --passphrase '' --quick-generate-key "$SIGNING_KEY" rsa2048 sign
		make dist
		cd dist
		gpg --verify ./*_SHA256SUMS.sig
		sha256sum --check ./*_SHA256SUMS`, env...)
	lockEntry, err := os.ReadFile(filepath.Join(released, "dist", "terraform.lock.hcl"))
	check(t, err)
	if got := strings.Count(string(lockEntry), `"h1:`); got != len(platforms) {
		t.Errorf("the lock entry has %d platforms, want %v:\n%s", got, platforms, lockEntry)
	}
	r := serveRelease(t, filepath.Join(released, "dist"), string(lockEntry))

	home, installed := t.TempDir(), copyOfCheckout(t)
	inBash(t, installed, `export GOCACHE=$(go env GOCACHE) GOMODCACHE=$(go env GOMODCACHE) GOENV=$(go env GOENV)
		HOME=$NEW_HOME GOBIN=$NEW_HOME/bin make install`, "NEW_HOME="+home)
	again := append(env, "SIGNING_KEY=", "FIRST="+released)
	inBash(t, installed, `make dist && diff dist/terraform.lock.hcl "$FIRST/dist/terraform.lock.hcl"`, again...)

	onBothCLIs(t, acctest.BuiltProvider(t).Binary, func(_ *testing.T, s *liveStack) {
		const run = "rm -rf .terraform && $CLI init -lockfile=readonly && $CLI apply -auto-approve"
		s.Write(".terraform.lock.hcl", r.lockEntry)
		s.Write("main.tf", strings.Replace(requiresAWS, hashicorp, ours, 1)+subnetGroup("locked", ""))
		s.useMirror(r).shell(run, "1 added", "!Warning")
		s.useHome(home).shell(run, noChanges, "!Warning")
	})
}
