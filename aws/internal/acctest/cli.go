package acctest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	pluginacctest "github.com/hashicorp/terraform-plugin-testing/helper/acctest"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfversion"

	"terraform-provider-elasticache/aws/internal/acctest/core"
	"terraform-provider-elasticache/aws/simulator"
)

// CLI is one run of an acceptance test, on one of the two programs.
type CLI struct {
	*Account
	// Program is "terraform" or "tofu".
	Program string
	// Name is a unique name for the objects that the test makes, by which the sweeper knows them.
	Name string
}

// RunCLI runs an acceptance test on each program, in parallel. The provider's local name is aws, and each
// configuration is given a provider block for the account's region. After each apply, `plan` and
// `plan -refresh-only` must be empty; after the last step everything is destroyed, and must be gone.
func RunCLI(t *testing.T, steps func(cli *CLI) []resource.TestStep) {
	t.Helper()
	onEachProgram(t, openAccount, func(cli *CLI) {
		all := steps(cli)
		if os.Getenv("TEST_CHEAP") == "1" && slices.ContainsFunc(all, makesCache) {
			cli.T.Skip("TEST_CHEAP=1 leaves out the tests that make a cache")
		}
		for i := range all {
			if all[i].Config != "" {
				all[i].Config += fmt.Sprintf("\nprovider \"aws\" {\nregion = %q\n}\n", cli.Region)
			}
		}
		cli.run(all)
	})
}

// RunCLIOnSimulator is RunCLI for steps that must never reach a real account. Its simulator is the usual one, with
// the default readings.
func RunCLIOnSimulator(t *testing.T, steps ...resource.TestStep) {
	t.Helper()
	NeedSimulator(t)
	usual := func(t *testing.T) *Account {
		return &Account{t, Region, &recorder{next: serve(t, simulator.Options{Transition: cliTransition}), pretend: true}}
	}
	onEachProgram(t, usual, func(cli *CLI) { cli.run(slices.Clone(steps)) })
}

func onEachProgram(t *testing.T, open func(*testing.T) *Account, test func(*CLI)) {
	t.Helper()
	skipIfShort(t)
	t.Parallel()
	programs := []string{"terraform", "tofu"}
	if RealAWS() {
		programs = programs[:1] // the second would send the same calls, at twice the cost
	}
	for _, program := range programs {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			test(&CLI{Account: open(t), Program: program, Name: NamePrefix + pluginacctest.RandString(8)})
		})
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that run a CLI")
	}
}

var cacheResource = regexp.MustCompile(`resource\s+"aws_elasticache_(replication_group|cluster|serverless_cache)"`)

func makesCache(step resource.TestStep) bool { return cacheResource.MatchString(step.Config) }

// programChoice guards the variable through which terraform-plugin-testing takes its program. It reads the variable
// after PreCheck and before the version checks, so only that stretch of each test runs alone.
var programChoice sync.Mutex

type versionCheckFunc func()

func (f versionCheckFunc) CheckTerraformVersion(context.Context, tfversion.CheckTerraformVersionRequest, *tfversion.CheckTerraformVersionResponse) {
	f()
}

func (cli *CLI) run(steps []resource.TestStep) {
	path := Program(cli.T, cli.Program)
	for i := range steps {
		step := &steps[i]
		step.ImportStateVerifyIgnore = append(step.ImportStateVerifyIgnore, changeSteps, changeImpacts) // an import knows of no update
		if step.Config != "" && !step.ImportState && !step.ExpectNonEmptyPlan {
			step.ConfigPlanChecks.PostApplyPostRefresh = append(step.ConfigPlanChecks.PostApplyPostRefresh, noDrift{})
		}
	}
	release := func() {}
	defer func() { release() }()
	resource.UnitTest(cli.T, resource.TestCase{
		PreCheck: func() {
			programChoice.Lock()
			release = sync.OnceFunc(programChoice.Unlock)
			os.Setenv("TF_ACC_TERRAFORM_PATH", path)
		},
		TerraformVersionChecks: []tfversion.TerraformVersionCheck{versionCheckFunc(func() { release() })},
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"aws": func() (tfprotov5.ProviderServer, error) { return newServer(cli.wire), nil },
		},
		CheckDestroy: cli.checkGone,
		Steps:        steps,
	})
}

// noDrift fails when `plan -refresh-only` would not be empty. The JSON form of any plan lists all that its refresh found.
type noDrift struct{}

func (noDrift) CheckPlan(_ context.Context, request plancheck.CheckPlanRequest, response *plancheck.CheckPlanResponse) {
	for _, drift := range request.Plan.ResourceDrift {
		before, _ := drift.Change.Before.(map[string]any)
		after, _ := drift.Change.After.(map[string]any)
		if mayBeLearntLater(drift.Type, before, after) {
			continue
		}
		response.Error = errors.Join(response.Error,
			fmt.Errorf("plan -refresh-only is not empty: %s\nin state: %v\nin AWS:   %v", drift.Address, drift.Change.Before, drift.Change.After))
	}
}

// checkGone tries to import each object that was in state before the destroy.
func (cli *CLI) checkGone(before *terraform.State) error {
	var errs []error
	for address, stored := range before.RootModule().Resources {
		attributes := stored.Primary.Attributes
		isOurResource := strings.HasPrefix(stored.Type, "aws_") && !strings.HasPrefix(address, "data.")
		if !isOurResource || outlivesDestroy(stored.Type, stored.Primary.ID, attributes["skip_destroy"] == "true") {
			continue
		}
		tf := newCore(cli.T, func() tfprotov5.ProviderServer { return newServer(cli.wire) })
		source := fmt.Sprintf(`resource %q "gone" {}`, stored.Type)
		diagnostics := tf.Import(cli.T.Context(), source, map[string]string{stored.Type + ".gone": importID(ImportIDOf(stored), attributes["region"])})
		// An importer that reads the object reports its absence itself.
		if !diagnostics.Contain(core.ErrNoSuchObject.Error()) && !diagnostics.Contain(fmt.Sprintf("%q not found in", stored.Primary.ID)) {
			errs = append(errs, fmt.Errorf("%s is not known to be gone\n%s", address, diagnostics))
		}
	}
	return errors.Join(errs...)
}

// Program returns the path of a program that scripts/tool knows, or the one that a variable such as TEST_TOFU or
// TEST_VALKEY_SERVER names. It fails the test if that is missing and cannot be installed.
func Program(t *testing.T, name string) string {
	t.Helper()
	if path := os.Getenv("TEST_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))); path != "" {
		return path
	}
	command := exec.Command(filepath.Join(Root(), "scripts", "tool"), name)
	command.Stderr = os.Stderr
	path, err := command.Output()
	if err != nil {
		t.Fatalf("finding %s: %v", name, err)
	}
	return strings.TrimSpace(string(path))
}

// Root returns the top folder of the checkout.
func Root() string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..", "..")
}
