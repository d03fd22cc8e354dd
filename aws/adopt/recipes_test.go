package adopt_test

import (
	"archive/zip"
	"bytes"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// These tests run the code blocks of the guide to installing, as they stand there.

const thisPlatform = runtime.GOOS + "_" + runtime.GOARCH

func readFromRoot(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(acctest.Root(), name))
	check(t, err)
	return string(content)
}

func releaseVersion(t *testing.T) string {
	return regexp.MustCompile(`VERSION \?= (\S+)`).FindStringSubmatch(readFromRoot(t, "GNUmakefile"))[1]
}

var (
	codeBlock    = regexp.MustCompile("(?s)```\\w+\n(.*?)```")
	nameOfTheCLI = regexp.MustCompile(`(?m)(^|")terraform( [a-z]|")`)
)

// recipe gives the code blocks under a heading, for this CLI and platform.
func (s *liveStack) recipe(heading string) (blocks []string) {
	s.T.Helper()
	_, section, found := strings.Cut(readFromRoot(s.T, "website/docs/guides/installing.html.markdown"), "\n## "+heading+"\n")
	if !found {
		s.T.Fatalf("the guide has no section %q", heading)
	}
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range codeBlock.FindAllStringSubmatch(section, -1) {
		block := nameOfTheCLI.ReplaceAllString(match[1], "${1}"+s.program()+"${2}")
		blocks = append(blocks, strings.ReplaceAll(block, "linux_amd64", thisPlatform))
	}
	return blocks
}

// release is a dist folder whose mirror is served on loopback.
type release struct {
	dist, lockEntry string
	url, authority  string
}

// quickRelease packs the provider under test as `make dist` would. TestDist has the real one.
func quickRelease(t *testing.T) release {
	version, dist := releaseVersion(t), t.TempDir()
	binary, err := os.ReadFile(acctest.BuiltProvider(t).Binary)
	check(t, err)

	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	header := &zip.FileHeader{Name: "terraform-provider-elasticache_v" + version}
	header.SetMode(0o755)
	entry, err := writer.CreateHeader(header)
	check(t, err)
	_, err = io.Copy(entry, bytes.NewReader(binary))
	archive := filepath.Join(dist, "terraform-provider-elasticache_"+version+"_"+thisPlatform+".zip")
	check(t, errors.Join(err, writer.Close(), os.WriteFile(archive, packed.Bytes(), 0o644)))

	mirror := exec.CommandContext(t.Context(), "go", "run", "./scripts/mirror", filepath.Join(dist, "mirror"), archive)
	mirror.Dir, mirror.Stderr = acctest.Root(), os.Stderr
	lockEntry, err := mirror.Output()
	check(t, err)
	return serveRelease(t, dist, string(lockEntry))
}

func serveRelease(t *testing.T, dist, lockEntry string) release {
	server := httptest.NewTLSServer(http.FileServer(http.Dir(filepath.Join(dist, "mirror"))))
	t.Cleanup(server.Close)
	authority := filepath.Join(t.TempDir(), "authority.pem")
	check(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o644))
	return release{dist: dist, lockEntry: lockEntry, url: server.URL, authority: authority}
}

func (r release) fillIn(recipe string) string {
	return strings.NewReplacer("https://mirror.example.com", r.url, "/path/to/dist", r.dist).Replace(recipe)
}

// registries makes a folder from which the CLI takes the stand-in for hashicorp/aws, in place of its registry.
func (s *liveStack) registries(dir string) string {
	for _, registry := range []string{"registry.terraform.io", "registry.opentofu.org"} {
		folder := filepath.Join(dir, registry, hashicorp, "6.46.0", thisPlatform)
		s.Check(os.MkdirAll(folder, 0o755))
		s.Check(os.Symlink(acctest.BuiltProvider(s.T).Binary, filepath.Join(folder, "terraform-provider-aws")))
	}
	return dir
}

// useMirror moves to a machine with an empty home folder, and the guide's CLI settings.
func (s *liveStack) useMirror(r release) *liveStack {
	settings := r.fillIn(s.recipe("A network mirror")[0])
	settings = strings.Replace(settings, "direct {", "filesystem_mirror {\npath = \""+s.registries(s.T.TempDir())+"\"", 1)
	path := filepath.Join(s.T.TempDir(), "cli.tfrc")
	s.Check(os.WriteFile(path, []byte(settings), 0o644))
	s.env = []string{
		"HOME=" + s.T.TempDir(),
		"TF_CLI_CONFIG_FILE=" + path,
		"SSL_CERT_FILE=" + r.authority,
		"CURL_CA_BUNDLE=" + r.authority,
	}
	return s
}

// useHome moves to a machine with no CLI settings.
func (s *liveStack) useHome(home string) *liveStack {
	s.env = []string{"HOME=" + home, "TF_CLI_CONFIG_FILE="}
	return s
}

func (s *liveStack) lock(r release) {
	s.Write(".terraform.lock.hcl", s.Read(".terraform.lock.hcl")+"\n"+r.lockEntry)
}

func TestCLIRecipes(t *testing.T) {
	acctest.NeedCLI(t)
	r := quickRelease(t)
	for name, test := range map[string]func(*testing.T, *liveStack){
		"saved plan":      r.savedPlan,
		"repository only": r.repositoryOnly,
		"terragrunt":      terragrunt,
	} {
		t.Run(name, func(t *testing.T) { onBothCLIs(t, acctest.BuiltProvider(t).Binary, test) })
	}
}

func (r release) savedPlan(_ *testing.T, s *liveStack) {
	s.useTeamStack(s.gitModule())
	s.lock(r)
	s.useMirror(r).shell(adoptInit)
	s.Write("more.tf", subnetGroup("more", ""))
	s.commit()

	steps := s.recipe("A CI job with a saved plan")
	prepare := r.fillIn(steps[0])
	planner := s.clone().useMirror(r)
	planner.shell(prepare+steps[1], "1 to add, 0 to change, 0 to destroy", "!Warning")

	applier := s.clone().useMirror(r)
	applier.Write("tfplan", planner.Read("tfplan"))
	applier.shell(prepare+steps[2]+"git diff --exit-code", "1 added, 0 changed, 0 destroyed")
	s.wantProviders(ours, hashicorp)

	// The command is not run unless the lock file vouches for it.
	applier.edit(".terraform.lock.hcl", `"zh:`, `"zh:0`)
	applier.shellFails(prepare, "!Switched")
}

func (r release) repositoryOnly(t *testing.T, s *liveStack) {
	onRunner := func(s *liveStack) *liveStack {
		home := t.TempDir()
		s.registries(filepath.Join(home, ".terraform.d", "plugins"))
		return s.useHome(home)
	}
	const run = "$CLI init -lockfile=readonly && $CLI apply -auto-approve"
	s.Write("vendor/cache/main.tf", requiresAWS+subnetGroup("vendored", ""))
	s.useTeamStack("./vendor/cache")
	s.lock(r)
	s.commit()
	prepare := r.fillIn(s.recipe("A runner that can only read the repository")[0]) + "git commit -qam adopt"
	onRunner(s).shell(prepare)
	onRunner(s.clone()).shell(run, noChanges)
	s.wantProviders(ours, hashicorp)

	// A module that the runner installs itself stops the run.
	s.Write("main.tf", s.Read("main.tf")+"\nmodule \"remote\" { source = \""+s.gitModule()+"\" }\n")
	s.shell(prepare)
	onRunner(s.clone()).shellFails(run, stoppedWith("Only a part of this stack"))
}

func terragrunt(t *testing.T, s *liveStack) {
	s.env = []string{
		"TERRAGRUNT=" + acctest.Program(t, "terragrunt"),
		"TG_TF_PATH=" + s.program(),
		"TG_LOG_FORMAT=bare",
		"TG_NO_COLOR=true",
	}
	const unit, inUnit = "live/terragrunt.hcl", "cd live && $TERRAGRUNT "
	common := `remote_state {
		backend  = "local"
		generate = { path = "backend.tf", if_exists = "overwrite" }
		config   = { path = "` + s.Path("terraform.tfstate") + `" }
	}
	generate "providers" {
		path      = "providers.tf"
		if_exists = "overwrite"
		contents  = <<-END` + twoRegions + "END\n}\n"
	const source = "terraform {\n source = \"../modules//app\"\n"
	s.Write(".gitignore", gitignore)
	s.Write("modules/app/main.tf", callWithWest("remote", s.gitModule())+`module "local" { source = "../local" }`)
	s.Write("modules/local/main.tf", subnetGroup("local", ""))
	s.Write(unit, common+source+"}\n")
	s.shell(inUnit + "apply -auto-approve")

	s.Write(unit, common+strings.Replace(s.recipe("Terragrunt")[0], "terraform {\n", source, 1))
	s.shell(inUnit+"init && $TERRAGRUNT apply -auto-approve", noChanges)
	s.wantProviders(ours, "")
	s.commit()

	clone := s.clone()
	clone.shell(inUnit+"plan && "+isClean, noChanges)
	clone.shell(inUnit+"init -upgrade && $TERRAGRUNT plan", "Downloading", noChanges)

	clone = s.clone()
	clone.Write(unit, common+source+"}\n")
	clone.shellFails(inUnit+"plan", stoppedWith(notAdopted))

	clone.shell("rm -r live/elasticache_required.tf live/.terragrunt-cache && "+inUnit+"apply -auto-approve", noChanges)
	s.wantProviders(hashicorp, "")
}
